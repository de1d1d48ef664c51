import type { Passage } from '../../../protocol/passage';
import { wordSet } from '../../../text/patterns';
import { SpanCursor, type Span } from '../outline/outline';
import type { Scope } from '../outline/scopes';
import type { OutlinedFile } from '../outlinedFile';

/**
 * Adds the distinct names in each declaration to the keywords of its passage. A word counts for the innermost
 * declaration that has a passage, and not at all if it is in one of `taken`, which have passages of their own.
 */
export function addBodyWords({ source, scopes }: OutlinedFile, owners: Map<Scope, Passage>, taken: Span[]): void {
  const holes = new SpanCursor(taken);
  const open: { end: number; passage: Passage; words: Set<string> }[] = [];
  let at = 0;

  const readUpTo = (end: number): void => {
    const words = open.at(-1)?.words;
    while (words && at < end && words.size < MOST_WORDS) {
      const hole = holes.from(at);
      const stop = Math.min(end, hole?.start ?? end);
      if (stop > at) addWords(source.text.slice(at, stop), words);
      at = stop < end ? hole!.end : end;
    }
    at = Math.max(at, end);
  };
  const closeUpTo = (offset: number): void => {
    while (open.length && open[open.length - 1].end <= offset) {
      readUpTo(open[open.length - 1].end);
      const { passage, words } = open.pop()!;
      for (const own of passage.text.match(WORD) ?? []) words.delete(own);
      words.delete(passage.title);
      addKeywords(passage, [...words]);
    }
  };

  for (const scope of scopes.all) {
    const passage = owners.get(scope);
    if (!passage) continue;
    const { start, end } = scope.declaration;
    closeUpTo(start);
    readUpTo(start);
    open.push({ end, passage, words: new Set() });
  }
  closeUpTo(Infinity);
}

export function addKeywords(passage: Passage, words: string[]): void {
  if (words.length) passage.keywords = (passage.keywords ? `${passage.keywords}\n` : '') + words.join(' ');
}

/** Each costs time to index, and the last words of a long body say little of what it is for. */
const MOST_WORDS = 80;
/** Longer runs are data. Letters after a backslash or a digit belong to an escape or a number. */
const WORD = /(?<![\w\\\u00c0-\u052f])[A-Za-z_\u00c0-\u052f][\w\u00c0-\u052f]{2,63}(?![\w\u00c0-\u052f])/g;

/** The keywords and commonest names of all languages, which would find every body alike. */
const SYNTAX_WORDS = wordSet(`and args async await begin bool boolean break byte case catch char class const continue
  ctx def defer double elif else elsif end enum err error esac except export extends false False final finally float for
  foreach from fun func function impl implements import instanceof int int32 int64 interface internal len let local long
  match mut new nil None not null NULL nullptr override private protected pub public raise range readonly return self
  Self sizeof Some static str string String struct super switch the then this throw throws true True try typeof uint32
  uint64 undefined unless unsigned unwrap use using usize val var void when where while with yield Override`);

export function addWords(code: string, words: Set<string>): void {
  WORD.lastIndex = 0;
  for (let match = WORD.exec(code); match && words.size < MOST_WORDS; match = WORD.exec(code)) {
    if (!SYNTAX_WORDS.has(match[0])) words.add(match[0]);
  }
}
