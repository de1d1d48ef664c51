import type { Model } from '../../model/model';
import type { FaqHit } from '../../protocol/faq';
import type { Place } from '../../protocol/search';
import { highlightsOf } from '../results/highlights';
import type { Query } from '../query/query';
import type { PreparedEntry } from './entry';
import type { Fit } from './ranking';

const BETWEEN_PASSAGES = '\n';

/** An entry as it is listed. Its text is the prose of its whole answer. */
export function entryHit(entry: PreparedEntry): FaqHit {
  const { question, language, trail, answer, startLine } = entry.source;
  return {
    ...placeOf(entry),
    kind: 'faq',
    language,
    title: question,
    trail,
    text: entry.passages.map((passage) => passage.read().text).join(BETWEEN_PASSAGES),
    score: 0,
    matches: [],
    alsoAt: [],
    blocks: answer,
    bestLine: answer[0]?.startLine ?? startLine,
  };
}

/** An entry as a query found it, with the matched words of its best passage. */
export function fitHit(model: Model, query: Query, { entry, score, best }: Fit, copies: PreparedEntry[]): FaqHit {
  const hit = { ...entryHit(entry), score, alsoAt: copies.map(placeOf) };
  if (!best) return hit;
  const passage = best.passage.read();
  const offset = entry.passages
    .filter(({ position }) => position < best.passage.position)
    .reduce((sum, before) => sum + before.read().text.length + BETWEEN_PASSAGES.length, 0);
  const matches = highlightsOf(model, query, entry.file.path, passage, best.match).map((match) => ({
    ...match,
    start: match.start + offset,
    end: match.end + offset,
  }));
  return { ...hit, matches, bestLine: Math.max(hit.bestLine, passage.startLine) };
}

function placeOf({ root, file, source: { cell, startLine, endLine } }: PreparedEntry): Place {
  return { root, path: file.path, ...(cell === undefined ? {} : { cell }), startLine, endLine };
}
