import type { Selection } from '../../index/selection';
import { placeOf } from '../../passages/prose/prose';
import type { AffectedHit } from '../../protocol/affected';
import type { FileRef } from '../../protocol/engine';
import type { Passage } from '../../protocol/passage';
import type { Match, Place } from '../../protocol/search';
import { namesOf, wordTexts } from '../../text/words';
import { phraseOf } from '../query/phrase';
import { hitWithoutMatches } from '../results/plainHit';
import { isProductCode, ownLines, type Surroundings } from './changedFile';
import { isDistinctive, type Removal } from './removals';

/** A passage that may name a removal. It is decoded at once, since the index may change while files are read. */
interface Mention {
  removal: Removal;
  place: Place;
  passage: Passage;
}

/** A name that more passages have is a common word. */
const MOST_MENTIONS = 300;
/** Values that nearly any text may have. They count only where it speaks of a default. */
const COMMON_VALUE = /^(?:[012]|[a-z]+)$/i;

/** The passages that still name what the changes took out of the code, or still give a value that they changed. */
export async function outdatedHits(
  removals: Removal[],
  prose: Selection,
  around: Surroundings,
): Promise<AffectedHit[]> {
  const candidates = removals.flatMap((removal) => candidatesFor(removal, prose));
  const files = new Map<string, string[]>();
  const mentions: Mention[] = [];
  for (const mention of candidates) {
    const key = `${mention.place.root}\0${mention.place.path}`;
    if (!files.has(key)) files.set(key, (await around.textOf(mention.place)).split(/\r\n?|\n/));
    const { startLine, endLine } = ownLines(mention.passage);
    // A notebook's lines count within a cell.
    const written =
      mention.place.cell === undefined
        ? files
            .get(key)!
            .slice(startLine - 1, endLine)
            .join('\n')
        : '';
    if (names(mention, written)) mentions.push(mention);
  }
  const stillInCode = await remainingInCode(new Set(mentions.map(({ removal }) => removal)), around);
  return mentions
    .filter(({ removal }) => !stillInCode.has(removal))
    .sort((a, b) => Number(a.passage.kind === 'comment') - Number(b.passage.kind === 'comment'))
    .map(({ removal, place, passage }) => ({
      ...hitWithoutMatches(place, passage, 1),
      matches: matchesOf(removal, passage),
      sort: 'outdated',
      change: removal.change,
    }));
}

function candidatesFor(removal: Removal, prose: Selection): Mention[] {
  const spellings =
    removal.kind === 'value' ? removal.names.map(spaced) : [removal.kind === 'name' ? removal.name : removal.wording];
  const found = spellings.flatMap((spelling) => {
    const { terms } = phraseOf(spelling);
    return terms.length > 0 ? [...prose.withTerms(terms)] : [];
  });
  if (found.length > MOST_MENTIONS && removal.kind === 'name' && !isDistinctive(removal.name)) return [];
  return found.map((ref) => ({ removal, place: ref.place(), passage: ref.read() }));
}

/** `written` is the passage as its file has it, with its markup and its example. */
function names({ removal, passage }: Mention, written: string): boolean {
  const all = `${passage.kind === 'comment' ? '' : passage.title}\n${passage.text}\n${written}`;
  if (removal.kind === 'message') return phraseOf(removal.wording).isIn({ ...passage, keywords: written });
  if (removal.kind === 'name') {
    const asCode = new RegExp(`\`(?:[\\w.]*[.#:])?${escaped(removal.name)}(?:[(=][^\`]*)?\``);
    return (
      (isDistinctive(removal.name) ? wholeName(removal.name) : asCode).test(all) &&
      !TELLS_OF_THE_PAST.test(passage.text)
    );
  }
  const speaksOfDefault = /default/i.test(all);
  const isNamed = removal.names.some(
    (name) => (isDistinctive(name) || speaksOfDefault) && anySpelling(name).test(`${passage.title}\n${all}`),
  );
  const gives = (value: string): boolean => wholeValue(value).test(all.replace(/(?<=\d),(?=\d{3})/g, ''));
  return isNamed && gives(removal.was) && !gives(removal.is) && (speaksOfDefault || !COMMON_VALUE.test(removal.was));
}

/** A guide to upgrading names the old thing rightly. */
const TELLS_OF_THE_PAST =
  /\b(?:(?:was|were|been) (?:removed|renamed|replaced|dropped)|no longer|formerly|used to be)\b/i;

/** The removals that were only moved, or had a twin: the product's code has them outside its comments. */
async function remainingInCode(removals: Set<Removal>, around: Surroundings): Promise<Set<Removal>> {
  const sought = new Map(
    [...removals].flatMap((removal) => (removal.kind === 'value' ? [] : [[removal, inCode(removal)]])),
  );
  const remaining = new Set<Removal>();
  for (const file of sought.size > 0 ? around.codeFiles().filter(isProductCode) : []) {
    const text = await around.textOf(file);
    for (const [removal, pattern] of sought) {
      const count = countOf(pattern, text);
      if (count === 0 || count <= countOf(pattern, commentsOf(file, text, around))) continue;
      remaining.add(removal);
      sought.delete(removal);
    }
    if (sought.size === 0) break;
  }
  return remaining;
}

/** A flag is often defined without its dashes, or made from a name that has underscores or capitals in their place. */
function inCode(removal: Removal & { kind: 'name' | 'message' }): RegExp {
  if (removal.kind === 'message') return new RegExp(wordTexts(removal.wording).map(escaped).join('\\W+'), 'gi');
  const bare = removal.name.replace(/^--/, '');
  if (bare.includes('-'))
    return new RegExp(`(?<!\\w|\\w-)${bare.split('-').map(escaped).join('[-_]?')}(?!\\w|-\\w)`, 'gi');
  const quoted = bare === removal.name ? '' : `|["']${bare}["']`;
  return new RegExp(wholeName(removal.name).source + quoted, 'g');
}

/** As they are written, since a comment's text lacks its tags and examples. Code before a comment on its line is cut off. */
function commentsOf({ root, path }: FileRef, text: string, { searcher }: Surroundings): string {
  const lines = text.split(/\r\n?|\n/);
  const comments = new Map<number, string>();
  for (const { kind, startLine, endLine, anchors } of searcher.index.passagesOf(root, path).map((ref) => ref.read())) {
    if (kind !== 'comment') continue;
    for (let line = startLine; line <= endLine; line++) comments.set(line, lines[line - 1] ?? '');
    comments.set(anchors[1], lines[anchors[1] - 1]?.slice(anchors[2] - 1) ?? '');
  }
  return [...comments.values()].join('\n');
}

function matchesOf(removal: Removal, passage: Passage): Match[] {
  const pattern =
    removal.kind === 'value'
      ? wholeValue(removal.was)
      : removal.kind === 'name'
        ? wholeName(removal.name)
        : inCode(removal);
  return [...passage.text.matchAll(new RegExp(pattern.source, pattern.ignoreCase ? 'gi' : 'g'))].map(
    ({ 0: word, index }) => ({
      start: index,
      end: index + word.length,
      ...placeOf(passage, index),
      queryWord: word,
      strength: 1,
    }),
  );
}

function wholeName(name: string): RegExp {
  return new RegExp(`(?<!\\w|\\w-)${escaped(name)}(?!\\w|-\\w)`);
}

/** A number may have its unit after it. */
function wholeValue(value: string): RegExp {
  return new RegExp(`(?<![\\w.])${escaped(value)}(?!${/\d$/.test(value) ? '\\d|\\.\\d' : '\\w'})`, 'i');
}

/** `keepAlive`, `keep_alive`, `--keep-alive` and "keep alive" are one setting. */
function anySpelling(name: string): RegExp {
  return new RegExp(`(?<![a-z\\d])${spaced(name).split(' ').map(escaped).join('[\\s._-]?')}(?![a-z\\d])`, 'i');
}

function spaced(name: string): string {
  return wordTexts(name)
    .flatMap((word) => namesOf(word).flat())
    .map(({ text }) => text)
    .join(' ');
}

function countOf(pattern: RegExp, text: string): number {
  return text.match(pattern)?.length ?? 0;
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
