import { oneOf, oneWordOf, raw } from '../patterns';

/** Whether lines that stand together in a comment are code or a drawing rather than words for a reader. */
export function isMostlyCode(lines: string[]): boolean {
  if (lines.length > 1 && isDrawing(lines)) return true;
  let code = 0;
  for (const line of lines) {
    if (readsAsProse(line)) return false;
    if (looksLikeCode(line)) code++;
  }
  return code * 2 >= lines.length;
}

const BOX_OR_ARROW = /[-=]{3}[+>|]|[+<|][-=]{3}|\+-\+|[─-╿]|\| {3,40}\|/;

function isDrawing(lines: string[]): boolean {
  const drawn = lines.filter((line) => BOX_OR_ARROW.test(line) && !readsAsProse(line));
  return drawn.length * 2 >= lines.length;
}

/** So plainly code that it can be taken out from between lines of prose. */
export function isStatement(line: string): boolean {
  return line.length < LONGEST_LINE && /[;{}]\s*$/.test(line) && STATEMENT.test(line.trim()) && !readsAsProse(line);
}

/** Four plain words in a row outside quotes, or a script that code is not written in. */
export function readsAsProse(line: string): boolean {
  const unquoted = line.slice(0, LONGEST_LINE).replace(/(?<![\p{L}\p{N}])(?:"[^"]*"|'[^']*')|\s(?:\/\/|#) .*/gu, '"');
  if (/[\u0370-\u1fff\u3040-\ud7af]{3}/.test(unquoted)) return true;
  let run = 0;
  for (const word of unquoted.split(' ')) {
    if (!PLAIN_WORD.test(word)) run = 0;
    else if (!KEYWORD.test(word) && ++run >= 4) return true;
  }
  return false;
}

function looksLikeCode(line: string): boolean {
  const trimmed = line
    .slice(0, LONGEST_LINE)
    .replace(/\s(?:\/\/|#) .*/, '')
    .trim();
  return STATEMENT.test(trimmed) || EXPRESSION.test(trimmed);
}

/** Enough to judge by, and it bounds the time that the patterns take. */
const LONGEST_LINE = 240;
const PLAIN_WORD = /^\(?\p{L}[\p{Ll}\p{M}'’-]*[,.;:)]?$/u;
const KEYWORD = new RegExp(
  `^${oneWordOf(`public private protected static final const unsigned int long void struct class extends implements
    async await function export default import new pub fn impl let mut var`)}$`,
);

const CLOSING_BRACKETS = raw`[)\]}]+[;,]?$`;
const OPENS_BRANCH = raw`\}? ?(?:else|try|finally|do) ?\{$`;
const STATEMENT_KEYWORD = oneWordOf(
  'return break continue throw import use using package goto let var const int char bool',
);
const KEYWORD_STATEMENT = raw`${STATEMENT_KEYWORD}\b[^.]{0,200};$`;
const NO_CLAUSE = raw`(?![A-Z][a-z]+ [^=]*\w;$)`;
const SIGN_OF_CODE = raw`(?:\w\(|=|\) |\b(?:class|struct|interface|enum|impl|if|for|switch) )`;
const ENDED_AS_CODE = raw`${NO_CLAUSE}[^@{}]{0,200}${SIGN_OF_CODE}[^@]{0,200}(?:[^\s.];|\{)$`;
/** A line of a language with braces and semicolons. */
const STATEMENT = new RegExp(`^${oneOf(CLOSING_BRACKETS, OPENS_BRANCH, KEYWORD_STATEMENT, ENDED_AS_CODE)}`);

const TARGET = raw`(?:(?:const|let|var|val|local|export|my|mut) )*[$@*]?[\w.[\]'">-]+(?:, \w+)*(?:: [\w<>[\]]+)?`;
const ASSIGNMENT = raw`${TARGET} ?(?:[-+*|:?]?=|<-) ?(?!\w+ \w+ \w)[^=\s].*(?<!\.)$`;
const CALL = raw`(?:(?:return|await|defer|go|new|raise|throw|yield|assert) )*[$.]?[\w.:>$-]+!?\((?:.*[(){[,;]|)$`;
const OPENS_SUITE = raw`(?:if|elif|for|while|with|except) (?=.*[=(.[<>]).*:$|(?:else|try|finally):$`;
const DEFINITION = raw`(?:def|class|func|fn|function) \w+ ?[(:{]`;
const IMPORT = raw`import (?:[\w.]+(?: as \w+)?$|.*["'])|from [\w.]+ import `;
const MACRO_OR_ATTRIBUTE = raw`#\s*(?:include\s*[<"]|define [A-Z_]|ifn?def |endif)|#!?\[\w.*\]$`;
const COMMAND = raw`(?:print|echo|puts|require) ["'$]|return(?: \S+(?:, \S+)*)?$|(?:end|fi|done|pass)$`;
const DATA = raw`["']?[\w-]+["']?: (?:["'[{].*|\S+,|true|false|\d+)$|["'].*["'],$`;
const TAG = raw`<\/?[A-Za-z][^<>]*>(?:.*>)?$`;
/** A line of code that need not end in a semicolon or a brace. */
const EXPRESSION = new RegExp(
  `^${oneOf(ASSIGNMENT, CALL, OPENS_SUITE, DEFINITION, IMPORT, MACRO_OR_ATTRIBUTE, COMMAND, DATA, TAG)}`,
);
