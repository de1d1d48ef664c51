import { MAX_QUERY_PIECES, type MatchQuery } from '../../../model/matcher';
import type { Model } from '../../../model/model';
import { withSearcher } from '../../training/fineTune/withSearcher';
import { BENCH_ROOT } from '../../data/benchSet';

/** One query and the few texts to rank for it, in a random order. At least one is right. */
export interface TextCase {
  query: string;
  candidates: { text: string; right: boolean }[];
}

/** A case in one model's word pieces. */
export interface Case {
  query: MatchQuery;
  candidates: { ids: number[]; right: boolean; bm25: number }[];
}

/** BM25 and the idf are taken over all the cases' candidates. */
export function casesFor(model: Model, cases: TextCase[]): Case[] {
  const texts = [...new Set(cases.flatMap(({ candidates }) => candidates.map(({ text }) => text)))];
  return withSearcher(model, texts, (searcher) => {
    const passages = new Map(searcher.index.passagesOf(BENCH_ROOT, '').map((passage, at) => [texts[at], passage]));
    return cases.map(({ query, candidates }) => {
      const ids = model.pieces.ids(query, MAX_QUERY_PIECES);
      const signals = searcher.signals(
        query,
        candidates.map(({ text }) => passages.get(text)!),
      );
      return {
        query: { ids, idf: ids.map((id) => searcher.index.pieceIdf(id)) },
        candidates: signals.map(({ passage, bm25 }, at) => ({
          ids: [...passage.ids()],
          right: candidates[at].right,
          bm25,
        })),
      };
    });
  });
}
