import { idf } from '../../index/bm25';
import type { PassageIndex } from '../../index/passageIndex';
import { keysOfWord } from '../../index/wordKeys';
import { MAX_QUERY_PIECES, type MatchQuery } from '../../model/matcher';
import { textVector } from '../../model/textVector';
import type { Mark } from '../../text/marks';
import { isStopWord, stem } from '../../text/terms';
import { fold, words } from '../../text/words';
import { codePriorOf } from '../rank/priors';
import { compoundsOf } from './compounds';
import { exactKeysOf, soleName, unknownNames } from './exactTerms';
import { intentOf, type Intent } from './intent';
import { withoutLogNoise } from './logNoise';
import { marksOfQuery } from './queryMarks';
import { respell, type Respelling } from './spelling';
import type { RankWeights } from '../rank/weights';

/** A query's text, read against one index. */
export interface Query {
  /** Empty if it was not typed, and so quotes nothing. */
  text: string;
  intent: Intent;
  /** It is an identifier, and asks nothing else. */
  isName: boolean;
  /** What every symbol and message gains or loses in this workspace. */
  codePrior: number;
  keywords: Keyword[];
  /** Index keys whose passages go first. */
  exact: string[];
  /** Its identifiers that the workspace lacks. */
  unknownNames: string[];
  /** What the matcher reads; undefined when it can read nothing. */
  match?: MatchQuery;
  /** For each position of `match`, the word or identifier part that it spells some of. Pieces of one part share it. */
  parts: QueryPart[];
  /** The model's mean embedding of it. */
  plainVector: Float32Array;
  /** The same, with each word piece also weighted by its rarity in this index. */
  vector: Float32Array;
  /** The share of the words that the model can read, from 0 to 1. */
  readable: number;
  notes: string[];
}

export interface Keyword {
  term: string;
  /** Its idf, or less for a guess. A term that no passage has still counts as a part of the query. */
  weight: number;
  /** The passages that have it. */
  count: number;
  /** The word as the user typed it. */
  typed: string;
  guessed: boolean;
}

export interface QueryPart {
  text: string;
  typed: string;
  ids: number[];
}

export interface Reading {
  /** The last word may be unfinished. */
  typing?: boolean;
  /** The text was not typed, so it has no typos and stresses no identifier. */
  verbatim?: boolean;
}

interface QueryWord {
  text: string;
  typed: string;
  flag: boolean;
}

/** Looking for typos takes time, and a long text is found by its other words. */
const MOST_WORDS_RESPELLED = 24;

/** Erlang and Elixir write a function as `Log.close_drive/1`. */
const ARITY = /(?<=[a-z][._][a-z_]{2,40}[?!]?)\/\d(?![\w./])/g;

export function readQuery(index: PassageIndex, whole: string, weights: RankWeights, reading: Reading = {}): Query {
  const text = reading.verbatim ? whole : withoutLogNoise(whole).replace(ARITY, '');
  const written = words(text);
  const typedKeywords = written.filter((word) => isKeyword(word.text));
  const keywordCount = typedKeywords.length;
  const isShort = !reading.verbatim && keywordCount <= weights.longestExactQuery;
  const marks = isShort ? marksOfQuery(index, text, typedKeywords) : [];
  const read: QueryWord[] = [];
  const guesses: QueryWord[] = [];
  const notes = new Set<string>();

  for (const word of written) {
    const { text: typed, start } = word;
    const flag = text.endsWith('--', start);
    const as = (text: string): QueryWord => ({ text, typed, flag });
    // An identifier that is still being typed may end in its separator.
    const rest = word === written.at(-1) ? text.slice(start + typed.length).replace(/^_/, '') : '.';
    const setting = { last: !rest.trim(), alone: keywordCount === 1, typing: Boolean(reading.typing) && !rest };
    const isKnownFlag = marks.some(
      (mark) => mark.kind === 'flag' && mark.start + mark.text.length === start + typed.length,
    );
    const other =
      reading.verbatim || isKnownFlag || keywordCount > MOST_WORDS_RESPELLED
        ? undefined
        : respell(index, typed, setting);
    if (other?.use !== 'instead') read.push(as(typed));
    if (!other) continue;
    if (other.use !== 'keyword') read.push(as(other.guesses[0]));
    guesses.push(...other.guesses.map(as));
    if (isWorthANote(other, reading)) notes.add(noteOn(typed, other));
  }

  if (isShort) for (const compound of compoundsOf(index, written)) read.push({ ...compound, flag: false });

  const allParts = read.flatMap((word) => partsOf(index, word));
  const readable = readableShare(index, read);
  const kept = mostInformative(index, allParts);
  const ids = kept.flatMap((part) => part.ids);
  const allIds = allParts.flatMap((part) => part.ids);
  const idfOf = (id: number): number => index.pieceIdf(id);
  const significant = read.filter((word) => isKeyword(word.text));
  const stressedMarks = new Set(marks.filter(({ stressed }) => stressed).map(({ key }) => key));
  const unguessed = significant.filter(({ typed }) => !guesses.some((guess) => guess.typed === typed));
  return {
    text: reading.verbatim ? '' : text,
    intent: intentOf(reading.verbatim ? '' : whole),
    isName: !reading.verbatim && soleName(significant) !== undefined,
    codePrior: codePriorOf(index, weights),
    keywords: keywordsOf(index, read, guesses, marks, weights),
    exact: reading.verbatim ? [] : [...exactKeysOf(index, significant, weights), ...stressedMarks],
    unknownNames: reading.verbatim ? [] : unknownNames(index, unguessed, weights),
    match: readable ? { ids, idf: ids.map(idfOf) } : undefined,
    parts: kept.flatMap((part) => part.ids.map(() => part)),
    plainVector: textVector(index.model, allIds),
    vector: textVector(index.model, allIds, allIds.map(idfOf)),
    readable,
    notes: [...notes],
  };
}

function isKeyword(word: string): boolean {
  return keysOfWord(word).terms.length > 0;
}

function isWorthANote({ use, reason }: Respelling, { typing }: Reading): boolean {
  return use !== 'keyword' && !(typing && reason === 'unfinished');
}

function noteOn(typed: string, { guesses, use }: Respelling): string {
  return `Searched for "${guesses[0]}" ${use === 'instead' ? 'in place of' : 'as well as'} "${typed}".`;
}

function keywordsOf(
  index: PassageIndex,
  read: QueryWord[],
  guesses: QueryWord[],
  marks: Mark[],
  weights: RankWeights,
): Keyword[] {
  const byTerm = new Map<string, Keyword>();
  const add = (term: string, typed: string, guessed: boolean, most = Infinity): Keyword => {
    if (byTerm.has(term)) return byTerm.get(term)!;
    const count = index.passagesWith(term);
    const weight = Math.min(idf(count, index.passageCount), most) * (guessed ? weights.guess : 1);
    const keyword = { term, weight, count, typed, guessed };
    byTerm.set(term, keyword);
    return keyword;
  };
  for (const { text, typed } of read) for (const term of keysOfWord(text).terms) add(term, typed, false);
  for (const { key, text } of marks) add(key, text, false);

  // A rare guess is an unlikely one, so its rarity must not lift it over the likeliest, or over the word as typed.
  const ceilings = new Map([...byTerm.values()].map(({ typed, weight }) => [typed, weight]));
  for (const { text, typed } of guesses) {
    const { weight, guessed } = add(keysOfWord(text).terms.at(-1)!, typed, true, ceilings.get(typed));
    ceilings.set(typed, guessed ? weight / weights.guess || 0 : weight);
  }
  return [...byTerm.values()];
}

function partsOf(index: PassageIndex, { text, typed }: QueryWord): QueryPart[] {
  const parts = new Map<number, QueryPart>();
  for (const { id, start, end } of index.model.pieces.piecesOfWord(text)) {
    if (!parts.has(start)) parts.set(start, { text: text.slice(start, end), typed, ids: [] });
    parts.get(start)!.ids.push(id);
  }
  return [...parts.values()];
}

/** An unreadable word that no passage has cannot change the order, so it does not count. */
function readableShare(index: PassageIndex, read: QueryWord[]): number {
  const canRead = ({ text }: QueryWord): boolean => index.model.pieces.piecesOfWord(text).length > 0;
  const keywords = read.filter((word) => isKeyword(word.text));
  if (!keywords.length) return Number(read.some(canRead));
  const readable = keywords.filter(canRead).length;
  const unreadable = keywords
    .filter((word) => !canRead(word))
    .map((word) => keysOfWord(word.text))
    .reduce((sum, { terms, size }) => sum + (terms.some((term) => index.passagesWith(term)) ? size : 0), 0);
  return readable && readable / (readable + unreadable);
}

/** As many parts as the matcher takes, in their order: of a long query, those that the workspace has and has seldom. */
function mostInformative(index: PassageIndex, parts: QueryPart[]): QueryPart[] {
  if (parts.reduce((sum, part) => sum + part.ids.length, 0) <= MAX_QUERY_PIECES) return parts;
  const distinct = new Map<string, { part: QueryPart; repeats: number }>();
  for (const part of parts) {
    const folded = fold(part.text);
    if (!distinct.has(folded)) distinct.set(folded, { part, repeats: 0 });
    distinct.get(folded)!.repeats++;
  }
  const valued = Array.from(distinct, ([folded, { part, repeats }]) => {
    const count = index.passagesWith(stem(folded));
    // An unknown word may be a paraphrase, but one of many pieces is more likely a name or a hash.
    const rarity = isStopWord(folded) ? 0 : count ? idf(count, index.passageCount) : 1 / part.ids.length;
    return { part, value: rarity * (1 + Math.log(repeats)) * (/^\d/.test(folded) ? 0.1 : 1) };
  });
  const kept = new Set<QueryPart>();
  let room = MAX_QUERY_PIECES;
  for (const { part } of valued.sort((a, b) => b.value - a.value)) {
    if (part.ids.length > room) continue;
    room -= part.ids.length;
    kept.add(part);
  }
  return parts.filter((part) => kept.has(part));
}
