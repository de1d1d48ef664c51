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

function isDrawing(lines: string[]): boolean {
  return (
    lines.filter((line) => /[-=]{3}[+>|]|[+<|][-=]{3}|\+-\+|[─-╿]|\| {3,40}\|/.test(line) && !readsAsProse(line))
      .length *
      2 >=
    lines.length
  );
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
const KEYWORD =
  /^(?:public|private|protected|static|final|const|unsigned|int|long|void|struct|class|extends|implements|async|await|function|export|default|import|new|pub|fn|impl|let|mut|var)$/;

const STATEMENT =
  /^(?:[)\]}]+[;,]?$|\}? ?(?:else|try|finally|do) ?\{$|(?:return|break|continue|throw|import|use|using|package|goto|let|var|const|int|char|bool)\b[^.]{0,200};$|(?![A-Z][a-z]+ [^=]*\w;$)[^@{}]{0,200}(?:\w\(|=|\) |\b(?:class|struct|interface|enum|impl|if|for|switch) )[^@]{0,200}(?:[^\s.];|\{)$)/;
const EXPRESSION = new RegExp(
  '^(?:' +
    [
      String.raw`(?:(?:const|let|var|val|local|export|my|mut) )*[$@*]?[\w.[\]'">-]+(?:, \w+)*(?:: [\w<>[\]]+)? ?(?:[-+*|:?]?=|<-) ?(?!\w+ \w+ \w)[^=\s].*(?<!\.)$`,
      String.raw`(?:(?:return|await|defer|go|new|raise|throw|yield|assert) )*[$.]?[\w.:>$-]+!?\((?:.*[(){[,;]|)$`,
      String.raw`(?:if|elif|for|while|with|except) (?=.*[=(.[<>]).*:$|(?:else|try|finally):$|(?:def|class|func|fn|function) \w+ ?[(:{]`,
      String.raw`import (?:[\w.]+(?: as \w+)?$|.*["'])|from [\w.]+ import |#\s*(?:include\s*[<"]|define [A-Z_]|ifn?def |endif)|#!?\[\w.*\]$|(?:print|echo|puts|require) ["'$]`,
      String.raw`return(?: \S+(?:, \S+)*)?$|(?:end|fi|done|pass)$|["']?[\w-]+["']?: (?:["'[{].*|\S+,|true|false|\d+)$|<\/?[A-Za-z][^<>]*>(?:.*>)?$|["'].*["'],$`,
    ].join('|') +
    ')',
);
