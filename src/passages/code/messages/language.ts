// Tells the strings that people wrote for people from SQL, markup, paths, class names and data.
import { wordSet } from '../../../text/patterns';
import { readsAsProse } from '../comments/codeLike';
import { oneOf, oneWordOf, raw } from '../patterns';
import { BLANK } from './wording';

/** What the code before a string says of it. */
export type Audience = 'people' | 'machine' | 'unknown';

const SPEAKS =
  oneWordOf(`err(?:or)?[fs]?x? exception panic fatal[fx]? warn(?:ing)?[fx]? info[f]? debug[f]? trace log[f]? print(?:f|ln)?
  raise throw fail abort die bail expect echo puts message msg usage help description label title placeholder tooltip text
  alert confirm toast notice flash summary hint reason gettext wrapf? context`);
const TRANSLATES = raw`(?<![a-z])(?:_{1,2}|\$?t|tr|i18n\w*)\(`;
/** The lexer leaves a string's prefix, such as Python's `f`, outside it. */
export const STRING_PREFIX = '[fFrRbuLs$@]{0,2}';
const FOR_PEOPLE = new RegExp(raw`(?:${SPEAKS}(?![a-z])[^"'\x60\n;]{0,40}|${TRANSLATES})\s*${STRING_PREFIX}$`, 'i');
const STYLES = oneWordOf(
  raw`class(?:es|Names?|List\.\w+)? \w+Class(?:es|Name)? cn clsx cva tw twMerge style rel sizes d`,
);
const RUNS = oneWordOf(
  raw`querySelector(?:All)? \$ exec(?:Sync|ute)? system popen require import from RegExp compile MustCompile`,
);
const QUERIES = oneWordOf('where joins having order pluck [sS]ql[Qq]uery rawQuery [wW]hereRaw');
const FOR_MACHINE = new RegExp(
  raw`(?<![\w$-])(?:${STYLES}["']?\s*(?:[=:(]|=>)[\s{([]*|${RUNS}[( ]\s*r?|${QUERIES}\(\s*|[=!]= ?)$`,
);

export function audienceAfter(code: string): Audience {
  return FOR_MACHINE.test(code) ? 'machine' : FOR_PEOPLE.test(code) ? 'people' : 'unknown';
}

const SQL_KEYWORD = oneOf(
  oneWordOf('SELECT FROM WHERE JOIN VALUES PRAGMA HAVING RETURNING UNION COALESCE'),
  '(?:ORDER|GROUP) BY|INSERT (?:OR|INTO)|DELETE FROM|IS (?:NOT )?NULL|NOT NULL|(?:PRIMARY|FOREIGN) KEY',
  raw`(?:CREATE|ALTER|DROP|TRUNCATE) [A-Z]{4,}|UPDATE \S+ SET|ON (?:CONFLICT|DELETE)`,
);
/** A sentence may speak of SQL, and then starts with a word of its own. */
const UPPER_CASE_SQL = new RegExp(raw`^(?![A-Z]?[a-z]+:? [a-z]+ ).*\b${SQL_KEYWORD}\b|^\W*(?:AND|OR|SET|WITH) `);
const SQL_STATEMENT = oneOf(
  raw`select\b.*\bfrom\b|insert (?:\w+ ){0,2}into|update \S+ set|delete from|with \S+ as`,
  '(?:create|alter|drop) (?:table|index|view|unique)',
);
const SQL_SIGN = raw`(?:[=*(_;]|\w\.\w|\bwhere\b|\bi?like …)`;
const LOWER_CASE_SQL = new RegExp(raw`^\W*(?=.*${SQL_SIGN})${SQL_STATEMENT}|^select \S+(?:, \S+)* from \S+$`);
const SQL_WORD = oneWordOf('select where and or as join on between i?like by null desc limit');
const ENGLISH_WORD = oneWordOf(raw`an? the to of for with was has must should cannot unable \w+ed(?!_)`);
/** A piece of a query: the signs and words of SQL, and none that only a sentence has. */
const SQL_PIECE = new RegExp(raw`^(?![A-Z][a-z])(?=.*${SQL_SIGN})(?=.*\b${SQL_WORD}\b)(?!.*\b${ENGLISH_WORD}\b)`);
const MARKUP = /^<[!?/a-z][^<>]*>|<\/\w+>|^[[{]\s*"/i;
const PROGRAM = oneWordOf('git npm npx yarn pip docker kubectl sudo curl cargo apt-get rm mkdir chmod ssh');
const COMMAND = new RegExp(raw`^${PROGRAM} (?!.*\b(?:is|not|failed|the|to)\b)|^#!|^use (?:strict|client|server)$`);
/** Enough to judge by, and it bounds the time that the patterns take. */
const LONGEST_JUDGED = 600;

const PLAIN_WORD = /^[("'“‘[¿¡]*\p{L}[\p{Ll}\p{M}'’]*[.,:;!?…)"'”’\]]*$/u;
/** Neither speaks for nor against: a blank, an acronym, a number, a dash. */
const NEUTRAL_WORD = /^[^\p{L}\d_]*(?:[A-Z]{2,}s?|\d+\w{0,2})?[^\p{L}\d_={}<>|]*$/u;
const UNSPACED_TEXT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{4}/u;
const FUNCTION_WORDS = wordSet(`a an the is are was be been has have to of in on for with from by at as or and not no
  can cannot can't could must should will may if when this that it you your too than only already invalid unknown`);

/** `text` comes from `wordingOf`. */
export function readsAsLanguage(whole: string, audience: Audience): boolean {
  const text = whole.slice(0, LONGEST_JUDGED);
  if (audience === 'machine' || MARKUP.test(text) || UPPER_CASE_SQL.test(text) || LOWER_CASE_SQL.test(text))
    return false;
  if (UNSPACED_TEXT.test(text)) return true;
  const words = text.split(' ').filter((word) => !NEUTRAL_WORD.test(word));
  const plain = words.filter((word) => PLAIN_WORD.test(word));
  const letters = plain.join('').length;
  if (audience === 'people') return plain.length * 2 >= words.length && letters >= 4 && countWords(text) >= 2;
  if (plain.length < 2 || plain.length * 5 < words.length * 3 || letters < 7) return false;
  if (COMMAND.test(text) || SQL_PIECE.test(text)) return false;
  const hasGrammar = plain.some(
    (word) => FUNCTION_WORDS.has(word.toLowerCase()) || /\w{3}(?:ed|ing)\b|[^ -~…]/.test(word),
  );
  // Capitals alone make a name, such as a font's or a country's.
  return hasGrammar || (/^\W*\p{Lu}/u.test(text) && plain.some((word) => /^\p{Ll}{3}/u.test(word)));
}

const FEWEST_STATEMENTS = 3;

/** Whether a string, as it stands in the file, holds a shader, a script, or declarations for a foreign library. */
export function holdsProgram(written: string): boolean {
  const lines = written.slice(0, 4 * LONGEST_JUDGED).split('\n');
  const statements = lines.filter((line) => /[;{]$/.test(line.trimEnd()) && !readsAsProse(line.trim()));
  return statements.length >= Math.max(FEWEST_STATEMENTS, lines.length / 4);
}

function countWords(text: string): number {
  return text
    .replaceAll(BLANK, ' ')
    .split(' ')
    .filter((word) => /\p{L}{2}/u.test(word)).length;
}
