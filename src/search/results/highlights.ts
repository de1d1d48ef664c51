import { MAX_PASSAGE_PIECES, type MatchResult } from '../../model/matcher';
import type { Model } from '../../model/model';
import { placeOf } from '../../passages/prose/prose';
import type { Passage } from '../../protocol/passage';
import type { Match } from '../../protocol/search';
import { marks } from '../../text/marks';
import { passageText } from '../../text/passageText';
import { isStopWord, termsOfWord } from '../../text/terms';
import { fold, isUnspaced, namesOf, words, type Word } from '../../text/words';
import type { Query } from '../query/query';

type Span = Pick<Match, 'start' | 'end' | 'queryWord' | 'strength'>;

/** Pooling keeps cells for every query word, matched or not. Below this they are only the least bad. */
export const WEAKEST_CELL = 0.4;
/** A hit without a better word still shows its best one, down to this. */
const FAINTEST_CELL = 0.2;
/** A runner-up is shown only if it is nearly as good as its query word's best cell. */
const SHARE_OF_BEST = 0.8;

/** The whole words of a passage's text that answered the query: the model's pooled cells, and keyword matches. */
export function highlightsOf(model: Model, query: Query, path: string, passage: Passage, match?: MatchResult): Match[] {
  const written = words(passage.text);
  const keywords = keywordSpans(query, written);
  const pooled = match ? pooledSpans(model, query, path, passage, match) : [];
  const strong = pooled.filter((span) => span.strong);
  // A hit with nothing marked would not show why it is there.
  const shown = keywords.length || strong.length ? strong : pooled.sort((a, b) => b.strength - a.strength).slice(0, 1);
  return merged([
    ...markSpans(query, passage.text),
    ...[...keywords, ...shown].map((span) => wholeWord(span, written)),
  ]).map(({ start, end, queryWord, strength }) => ({
    start,
    end,
    ...placeOf(passage, start),
    queryWord,
    strength: Math.round(Math.min(1, strength) * 1000) / 1000,
  }));
}

function keywordSpans({ keywords }: Query, written: Word[]): Span[] {
  const byTerm = new Map(keywords.map((keyword) => [keyword.term, keyword]));
  return written.flatMap((word) =>
    termsOfWord(word.text).flatMap(({ text, start, end }) => {
      const keyword = byTerm.get(text);
      // The v of v2.1.0 and the 2 of any version are terms, and say nothing to a reader.
      if (!keyword || (text.length === 1 && !isUnspaced(text) && keyword.typed.length > 1)) return [];
      return {
        start: word.start + start,
        end: word.start + end,
        queryWord: keyword.typed,
        strength: keyword.guessed ? 0.7 : 1,
      };
    }),
  );
}

function markSpans({ keywords }: Query, text: string): Span[] {
  return marks(text).flatMap(({ key, start, text: { length } }) => {
    const keyword = keywords.find(({ term }) => term === key);
    return keyword ? { start, end: start + length, queryWord: keyword.typed, strength: 1 } : [];
  });
}

function pooledSpans(
  model: Model,
  query: Query,
  path: string,
  passage: Passage,
  match: MatchResult,
): (Span & { strong: boolean })[] {
  const { text, bodyStart } = passageText(path, passage.title, passage.text);
  const pieces = model.pieces.pieces(text, MAX_PASSAGE_PIECES);
  const bestOf = new Float32Array(query.parts.length);
  for (const { queryPosition, value } of match.pooled) bestOf[queryPosition] = Math.max(bestOf[queryPosition], value);

  return match.pooled.flatMap(({ queryPosition, passagePosition, value }) => {
    const part = query.parts[queryPosition];
    const { start, end } = pieces[passagePosition];
    if (start < bodyStart || value < FAINTEST_CELL || isNoise(part.text) || isNoise(text.slice(start, end))) return [];
    // One shared syllable does not make two long words alike, so a word counts by the mean of its pieces.
    const first = query.parts.indexOf(part);
    const wordValue = bestOf.subarray(first, first + part.ids.length).reduce((a, b) => a + b) / part.ids.length;
    const strength = Math.min(value, wordValue);
    const strong = strength >= WEAKEST_CELL && value >= SHARE_OF_BEST * bestOf[queryPosition];
    return { start: start - bodyStart, end: end - bodyStart, queryWord: part.typed, strength, strong };
  });
}

export function isNoise(part: string): boolean {
  return part.length < 2 || isStopWord(fold(part));
}

/** Widens a part of an identifier to the identifier. An unspaced script has no word edges to widen to. */
function wholeWord(span: Span, written: Word[]): Span {
  const word = written.findLast(({ start }) => start <= span.start);
  if (!word || isUnspaced(word.text)) return span;
  const touched = namesOf(word.text)
    .map((name) => ({ start: word.start + name[0].start, end: word.start + name[name.length - 1].end }))
    .filter(({ start, end }) => start < span.end && end > span.start);
  return { ...span, start: touched[0]?.start ?? span.start, end: touched.at(-1)?.end ?? span.end };
}

/** In order and without overlaps, each named for the strongest span in it. */
function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start || b.strength - a.strength)) {
    const last = result.at(-1);
    if (!last || span.start >= last.end) result.push({ ...span });
    else
      Object.assign(last, span.strength > last.strength ? span : {}, {
        start: last.start,
        end: Math.max(last.end, span.end),
      });
  }
  return result;
}
