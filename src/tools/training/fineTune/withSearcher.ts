import { indexSet, readyMadeFiles } from '../../data/benchSet';
import { GraphMatcher } from '../../../model/graph/graphMatcher';
import { kernelRuns } from '../../../model/kernel/kernel';
import { KernelMatcher } from '../../../model/kernel/kernelMatcher';
import type { Model } from '../../../model/model';
import { Searcher } from '../../../search/searcher';
import { fusedLstm } from '../learn/fusedLstm';
import '../learn/tensorflow';

/** Searches the texts as the product would, on the kernel or else on training's backend. A passage's id is its text's index. */
export function withSearcher<T>(model: Model, texts: string[], use: (searcher: Searcher) => T): T {
  const index = indexSet({ files: readyMadeFiles(texts.map((text) => ({ text }))) }, model);
  const matcher = kernelRuns(model.config) ? new KernelMatcher(model) : new GraphMatcher(model, 'tfjs-node', fusedLstm);
  try {
    return use(new Searcher(index, model, matcher));
  } finally {
    matcher.dispose();
  }
}
