import { anyOf, wordSet } from '../../../text/patterns';
import type { Document, Mark } from '../blocks';
import { bracketMatcher } from '../markup/rewriteRules';
import { accented, BlockWriter } from './blockWriter';

export default function readLatex(text: string): Document {
  return new LatexReader(new BlockWriter(text)).read();
}

const TOKEN = anyOf(
  [
    /\\(?<accent>[`'^~"]|[cv](?=\{))(?:\{\\?(?<braced>[a-zA-Z])\}|(?<letter>[a-zA-Z]))/,
    /\\(?<side>begin|end) ?\{(?<environment>[\w@]{1,40})\*?\}/,
    /\\(?<command>[a-zA-Z@]+)\*?/,
    /\\[^]|%.*|\n[ \t]*\n|\$\$?|[{}~&]|``|''|(?<= )--(?= )|---/,
  ],
  'g',
);

const HEADINGS = 'title part chapter section subsection subsubsection paragraph subparagraph frametitle'.split(' ');
const STYLES = new Map<string, Mark['style']>([
  ...['texttt', 'code', 'cs', 'file', 'lstinline', 'mintinline'].map((name) => [name, 'code'] as const),
  ...['emph', 'textit', 'textsl'].map((name) => [name, 'emphasis'] as const),
  ['textbf', 'strong'],
]);
/** The page shows nothing of their arguments that is worth finding. */
const SILENT = wordSet(`label index ref eqref pageref autoref cref Cref cite citep citet nocite parencite autocite input
  include includegraphics usepackage documentclass bibliography bibliographystyle addbibresource vspace hspace setlength
  addtolength setcounter addcontentsline pagestyle thispagestyle hypersetup lstset lstinputlisting inputminted color
  definecolor rowcolor cellcolor fontsize rule cline cmidrule newenvironment renewenvironment newtheorem author date`);
/** How many arguments come before the one that is shown. */
const SETTINGS_FIRST = new Map(
  Object.entries({
    href: 1,
    mintinline: 1,
    textcolor: 1,
    colorbox: 1,
    parbox: 1,
    raisebox: 1,
    scalebox: 1,
    resizebox: 2,
    multicolumn: 2,
    multirow: 2,
    hyperlink: 1,
    hypertarget: 1,
  }),
);
const DEFINING = wordSet('newcommand renewcommand providecommand DeclareRobustCommand def');
const SYMBOLS = {
  LaTeX: 'LaTeX',
  TeX: 'TeX',
  ldots: '…',
  dots: '…',
  textbackslash: '\\',
  textasciitilde: '~',
  ss: 'ß',
  newline: ' ',
  quad: ' ',
};

const CODE = wordSet('verbatim Verbatim lstlisting minted alltt equation align gather multline eqnarray displaymath');
/** Documents define environments of their own for code. */
const NAMED_AS_CODE = /code|verbatim|listing|console|shell/i;
const HIDDEN = wordSet('comment tikzpicture picture filecontents thebibliography');
const LISTS = wordSet('itemize enumerate description');
const TABLES = wordSet('tabular tabularx tabulary longtable');

/** Reads the words of a LaTeX document. An unknown command is passed over, and its arguments are read as text. */
class LatexReader {
  private readonly text: string;
  private readonly closerOf: (open: number) => number | undefined;
  private readonly values = new Map(Object.entries(SYMBOLS));
  /** What to do at the `}` of each open group. */
  private readonly groups: ((() => void) | undefined)[] = [];
  private readonly lists: string[] = [];
  private readonly missing = new Set<string>();
  private tables = 0;
  private cursor = 0;
  /** Of the text before this offset, only the title is shown. */
  private readonly bodyStart: number;

  constructor(private readonly out: BlockWriter) {
    this.text = out.text;
    this.closerOf = bracketMatcher(this.text.replace(/\\[^a-zA-Z]|%.*/g, (hidden) => ' '.repeat(hidden.length)));
    this.bodyStart = this.text.search(/^[ \t]*\\begin\{document\}/m);
  }

  read(): Document {
    const { text, out } = this;
    while (this.cursor < text.length) {
      TOKEN.lastIndex = this.cursor;
      const token = TOKEN.exec(text);
      const start = token?.index ?? text.length;
      if (this.isShown) out.copy(this.cursor, start);
      this.cursor = start + (token?.[0].length ?? 0);
      if (token) this.readToken(token);
    }
    return out.finish();
  }

  private get isShown(): boolean {
    return this.cursor >= this.bodyStart || this.out.kind === 'heading';
  }

  private readToken({ 0: token, index, groups }: RegExpExecArray): void {
    const { out } = this;
    const { accent, braced, letter, side, environment, command } = groups!;
    if (command) return this.readCommand(command, index);
    if (token === '{') return void this.groups.push(undefined);
    if (token === '}') return this.groups.pop()?.();
    if (token[0] === '%') return out.addComment(index, this.cursor);
    if (!this.isShown) return;
    if (accent) out.put(accented(accent, braced ?? letter), index);
    else if (side === 'begin') this.beginEnvironment(environment, token);
    else if (side) this.endEnvironment(environment);
    else if (token[0] === '\n' && !this.tables) out.start();
    else if (token === '$$' || token === '\\[') this.readCode(token === '$$' ? token : '\\]');
    else if (token === '&' && this.tables) out.endCell();
    else if (token === '\\\\') this.breakLine(index);
    else if (/^\\[%&$#_{}]/.test(token)) out.copy(index + 1, index + 2);
    else if (token[0] === '-') out.put('—', index);
    else if (token === '``' || token === "''") out.put('"', index);
    else if (!/^(?:\$|\\[-/@()])$/.test(token)) out.put(' ', index);
  }

  private breakLine(offset: number): void {
    this.skipArguments(0);
    if (this.tables) this.out.start('row');
    else this.out.put(' ', offset);
  }

  private readCommand(name: string, offset: number): void {
    const { out, text } = this;
    if (DEFINING.has(name)) return this.readDefinition();
    if (SILENT.has(name)) return this.skipArguments(Infinity);
    if (!this.isShown && name !== 'title') return;
    if (name === 'item') return this.readItem();
    if (
      name === 'verb' ||
      name === 'url' ||
      text[this.cursor] === '|' ||
      (name === 'lstinline' && text[this.cursor] !== '{')
    )
      return this.readVerbatim();
    if (this.values.has(name)) return out.put(this.values.get(name)!, offset);
    this.skipArguments(SETTINGS_FIRST.get(name) ?? 0);
    if (text[this.cursor] !== '{') return;
    this.cursor++;
    if (HEADINGS.includes(name) || name === 'caption') {
      out.start(name === 'caption' ? 'paragraph' : 'heading', Math.max(0, HEADINGS.indexOf(name)));
      this.groups.push(() => out.start());
    } else {
      if (name === 'footnote') out.put(' ', offset);
      out.beginStyle(STYLES.get(name));
      this.groups.push(() => {
        out.endStyle();
        if (text[this.cursor] === '{') out.put(' ', this.cursor);
      });
    }
  }

  /** Passes over any arguments in square brackets, and up to `count` in braces. */
  private skipArguments(count: number): void {
    for (;;) {
      const opener = this.text[this.cursor];
      const end = (opener === '[' || (opener === '{' && count-- > 0)) && this.closerOf(this.cursor);
      if (
        !end ||
        (opener === '[' && /\n[ \t]*\n/.test(this.text.slice(this.cursor, Math.min(end, this.cursor + 1000))))
      )
        return;
      this.cursor = end;
    }
  }

  /** Notes the words of a command that takes no arguments, such as a product's name. */
  private readDefinition(): void {
    const head = /\s*\{?\\([a-zA-Z@]+)\}?((?:\[[^\]\n]*\]|#\d)*)\s*(?=\{)/y;
    head.lastIndex = this.cursor;
    const [, name, parameters] = head.exec(this.text) ?? [];
    const end = name && this.closerOf(head.lastIndex);
    if (!end) return;
    const body = this.text.slice(head.lastIndex, Math.min(end, head.lastIndex + 300));
    const words = body
      .replace(/\\([a-zA-Z]+)|[{}$\\]/g, (_, inner) => this.values.get(inner) ?? '')
      .replace(/[~\s]+/g, ' ');
    if (!parameters && !HEADINGS.includes(name) && name !== 'item') this.values.set(name, words.slice(0, 300));
    this.cursor = end;
  }

  private readVerbatim(): void {
    const start = this.cursor + 1;
    const closer = this.text[this.cursor] === '{' ? '}' : this.text[this.cursor];
    const length = this.text
      .slice(start, start + 500)
      .split('\n', 1)[0]
      .indexOf(closer);
    if (length < 0) return;
    this.out.beginStyle('code');
    this.out.copy(start, start + length);
    this.out.endStyle();
    this.cursor = start + length + 1;
  }

  private readItem(): void {
    const { out } = this;
    const label = /[ \t]*\[([^\]\n]{1,300})\]/y;
    label.lastIndex = this.cursor;
    if (!label.test(this.text)) return out.startItem(this.lists.at(-1) === 'enumerate' ? 'number' : 'bullet');
    const end = label.lastIndex;
    out.start('term');
    for (const { 1: words, index } of this.text.slice(this.cursor, end).matchAll(/\\[a-zA-Z]+|([^{}[\]\\$]+)/g)) {
      if (words) out.copy(this.cursor + index, this.cursor + index + words.length);
    }
    out.start();
    this.cursor = end;
  }

  private beginEnvironment(name: string, token: string): void {
    const closing = token.replace('begin', 'end');
    if (HIDDEN.has(name)) return void (this.cursor = this.find(closing) ?? this.cursor);
    this.skipArguments(TABLES.has(name) || /^(?:minted|minipage|wrapfigure|multicols|subfigure)$/.test(name) ? 2 : 0);
    if (CODE.has(name) || NAMED_AS_CODE.test(name)) return this.readCode(closing);
    if (LISTS.has(name)) this.lists.push(name);
    if (TABLES.has(name)) this.tables++;
    this.out.nest(Number(LISTS.has(name)));
    if (this.tables) this.out.start('row');
  }

  private endEnvironment(name: string): void {
    if (name === 'document') this.cursor = this.text.length;
    if (TABLES.has(name)) this.tables = Math.max(0, this.tables - 1);
    this.out.nest(LISTS.has(name) && this.lists.pop() ? -1 : 0);
  }

  private readCode(closing: string): void {
    const end = this.find(closing);
    if (end === undefined) return;
    this.out.start('code');
    this.out.copy(this.cursor, end);
    this.out.start();
    this.cursor = end + closing.length;
  }

  private find(closing: string): number | undefined {
    const at = this.missing.has(closing) ? -1 : this.text.indexOf(closing, this.cursor);
    if (at < 0) this.missing.add(closing);
    return at < 0 ? undefined : at;
  }
}
