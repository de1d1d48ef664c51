import { textOfBlock } from '../../common/answers';
import type { Model } from '../../model/model';
import type { FaqHit } from '../../protocol/faq';
import type { AnswerBlock, Passage } from '../../protocol/passage';
import { terms } from '../../text/terms';
import type { Place } from '../../protocol/search';
import { highlightsOf } from '../results/highlights';
import type { Query } from '../query/query';
import type { PreparedEntry } from './entry';
import type { Fit } from './ranking';

const BETWEEN_PASSAGES = '\n';

/** An entry as it is listed. Its text is the prose of its whole answer. */
export function entryHit(entry: PreparedEntry): FaqHit {
  const { question, language, trail, answer } = entry.source;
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
    ...openingAt(answer[0] ?? entry.source),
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
  return { ...hit, matches, ...openingAt(bestBlockOf(entry, query, passage) ?? passage) };
}

/**
 * The block with the most of the query's words that the question lacks. Without one that stands out, it is the first of
 * the best passage, which may hold several paragraphs.
 */
function bestBlockOf({ source, question }: PreparedEntry, query: Query, best: Passage): AnswerBlock | undefined {
  const sought = query.keywords.filter(({ term, guessed }) => !guessed && !question.terms.has(term));
  // Who asks no more than the question wants the answer from its start.
  if (sought.length === 0) return source.answer[0];
  const isInBest = ({ cell, startLine, endLine }: AnswerBlock): boolean =>
    cell === best.cell && endLine >= best.startLine && startLine <= best.endLine;
  const weighed = source.answer.map((block) => {
    const found = new Set(terms(textOfBlock(block)).map(({ text }) => text));
    return { block, weight: sought.reduce((sum, { term, weight }) => sum + (found.has(term) ? weight : 0), 0) };
  });
  return weighed.sort((a, b) => b.weight - a.weight || Number(isInBest(b.block)) - Number(isInBest(a.block)))[0]?.block;
}

function openingAt({ startLine, cell }: { startLine: number; cell?: number }): Pick<FaqHit, 'bestLine' | 'bestCell'> {
  return { bestLine: startLine, ...(cell !== undefined && { bestCell: cell }) };
}

function placeOf({ root, file, source: { cell, startLine, endLine } }: PreparedEntry): Place {
  return { root, path: file.path, ...(cell === undefined ? {} : { cell }), startLine, endLine };
}
