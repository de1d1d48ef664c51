import { indexSet, readyMadeFiles } from '../../bench/sets/benchSet';
import { GraphMatcher } from '../../model/graph/graphMatcher';
import type { Model } from '../../model/model';
import { Searcher } from '../../search/searcher';
import { fusedLstm } from '../learn/fusedLstm';
import '../learn/tensorflow';

/** Searches the texts as the product would, but on the backend that training uses. A passage's id is its text's index. */
export function withSearcher<T>(model: Model, texts: string[], use: (searcher: Searcher) => T): T {
  const index = indexSet({ files: readyMadeFiles(texts.map((text) => ({ text }))) }, model);
  const matcher = new GraphMatcher(model, 'tfjs-node', fusedLstm);
  try {
    return use(new Searcher(index, model, matcher));
  } finally {
    matcher.dispose();
  }
}
