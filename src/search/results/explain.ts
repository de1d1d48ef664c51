import { liesInAnswer } from '../../common/results';
import type { PassageRef } from '../../index/passageRef';
import { MAX_PASSAGE_PIECES, type Matcher } from '../../model/matcher';
import type { Model } from '../../model/model';
import type { FaqHit } from '../../protocol/faq';
import type { Explanation, Interactions, Place } from '../../protocol/search';
import { passageText } from '../../text/passageText';
import type { Query } from '../query/query';
import type { Ranked, Ranking } from '../rank/scoreRound';
import { meetingsOf } from './meetings';
import { scorePartsOf } from './scoreParts';

/** A hit or the FAQ's answer, as it was shown. */
export type ShownHit = Place & { text: string } & Partial<Pick<FaqHit, 'blocks' | 'bestLine' | 'bestCell' | 'alsoAt'>>;

/** Finds a hit again, though its lines may have moved. The FAQ's answer stands for its passage that matches best. */
export function rankedAs(shown: ShownHit, hits: Ranked[]): Ranked | undefined {
  const { root, path, text, blocks, alsoAt = [], bestLine = shown.startLine, bestCell = shown.cell } = shown;
  const isPart = (passage: PassageRef): boolean =>
    blocks
      ? [shown, ...alsoAt].some((entry) => liesInAnswer(passage.place(), entry))
      : passage.path === path && passage.root === root && passage.read().text === text;
  const distance = ({ passage }: Ranked): number => {
    const { cell, startLine, endLine } = passage.place();
    return cell === bestCell ? Math.max(0, startLine - bestLine, bestLine - endLine) : Number.MAX_SAFE_INTEGER;
  };
  return hits
    .filter(({ passage, copies = [] }) => [passage, ...copies].some(isPart))
    .sort((a, b) => distance(a) - distance(b))[0];
}

export function explainHit(model: Model, matcher: Matcher, ranking: Ranking, hit: Ranked): Explanation {
  const { query } = ranking;
  const { likeness, ...interactions } = interactionsOf(model, matcher, query, hit.passage);
  return {
    meetings: meetingsOf(query, hit.passage, likeness),
    scoreParts: scorePartsOf(ranking, hit),
    ...interactions,
  };
}

/** For a word as it was typed, how like it each word is that the model read. */
export type Likeness = (typed: string) => { word: string; value: number }[];

/**
 * The interaction matrix by words: a cell is the largest of its word pieces' cells. The passage's words start with its
 * file's name and its title, as the model reads it. Empty where the model can read nothing of either text.
 */
function interactionsOf(
  model: Model,
  matcher: Matcher,
  query: Query,
  passage: PassageRef,
): Interactions & { likeness: Likeness } {
  const ids = passage.ids();
  if (!query.match || !ids.length)
    return { queryWords: [], passageWords: [], similarities: [], pooled: [], weights: [], likeness: () => [] };
  const { title, text: body } = passage.read();
  const { text } = passageText(passage.path, title, body);
  const pieces = model.pieces.pieces(text, MAX_PASSAGE_PIECES);
  const rows = grouped(query.parts, (a, b) => a === b);
  const columns = grouped(pieces, (a, b) => a.start === b.start);

  const interactions = matcher.interactions(query.match, ids);
  const [match] = matcher.match(query.match, [ids]);
  const similarities = rows.groups.map(() => columns.groups.map(() => -Infinity));
  const weights = rows.groups.map(() => 0);
  rows.groupOf.forEach((row, queryPosition) => {
    weights[row] += match.weights[queryPosition];
    columns.groupOf.forEach((column, position) => {
      similarities[row][column] = Math.max(
        similarities[row][column],
        interactions[queryPosition * ids.length + position],
      );
    });
  });
  const cells = match.pooled.map((cell) => ({
    row: rows.groupOf[cell.queryPosition],
    column: columns.groupOf[cell.passagePosition],
  }));
  const distinct = new Map(cells.map((cell) => [`${cell.row} ${cell.column}`, cell]));
  const passageWords = columns.groups.map(({ start, end }) => text.slice(start, end));
  // One shared syllable does not make two long words alike, so a word counts by the mean of its pieces.
  const likeness: Likeness = (typed) => {
    const positions = query.parts.flatMap((part, position) => (part.typed === typed ? position : []));
    const best = passageWords.map(() => positions.map(() => -1));
    columns.groupOf.forEach((column, at) =>
      positions.forEach((position, piece) => {
        best[column][piece] = Math.max(best[column][piece], interactions[position * ids.length + at]);
      }),
    );
    return best.map((values, at) => ({
      word: passageWords[at],
      value: values.reduce((sum, value) => sum + value / values.length, 0),
    }));
  };

  return {
    likeness,
    queryWords: rows.groups.map((part) => part.text),
    passageWords,
    similarities: similarities.map((row) => row.map((value) => Math.round(value * 1000) / 1000)),
    pooled: [...distinct.values()].sort((a, b) => a.row - b.row || a.column - b.column),
    weights,
  };
}

/** The first of each run of items that belong together, and for each item its run. */
function grouped<T>(items: T[], together: (a: T, b: T) => boolean): { groups: T[]; groupOf: number[] } {
  const groups: T[] = [];
  const groupOf = items.map(
    (item, at) => (at && together(items[at - 1], item) ? groups.length : groups.push(item)) - 1,
  );
  return { groups, groupOf };
}
