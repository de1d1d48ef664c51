import { linesOf, sliceLine } from '../../prose/prose';
import { DocumentBuilder, type Document, type Mark } from '../blocks';
import { inlineReader, type InlineRule } from '../markup/inlineRules';
import { after, codeLines, indentedLines, type IndentedLine } from '../markup/lines';
import { LinedText, type Rewrite } from '../markup/rewrite';
import { applyRules } from '../markup/rewriteRules';

export default function readOrg(text: string): Document {
  const rewrite = withMacros(new LinedText(text));
  const reader = new OrgReader(indentedLines(linesOf(rewrite.text)));
  reader.read();
  return rewrite.restore(reader.document);
}

/** `{{{name(a, b)}}}` stands for what `#+MACRO: name` defines, with `$1` and `$2` filled in. */
function withMacros(file: LinedText): Rewrite {
  const definitions = file.text.matchAll(/^#\+(?:macro: +([\w-]+)|(title|author):) +(.{1,500})/gim);
  const macros = new Map(
    Array.from(definitions, ([, name, keyword, value]) => [(name ?? keyword).toLowerCase(), value]),
  );
  const write = ({ groups, index }: RegExpExecArray, out: Rewrite): void => {
    const values = (groups!.values ?? '').split(',');
    const template = macros.get(groups!.name.toLowerCase()) ?? '$1';
    const value = template.startsWith('(eval') ? '$1' : template;
    out.substitute(
      value.replace(/\$(\d)/g, (_, at) => values[at - 1]?.trim() ?? ''),
      index,
    );
  };
  return applyRules(file, [{ pattern: /\{\{\{(?<name>[\w-]{1,80})(?:\((?<values>[^{}\n]{0,300})\))?\}\}\}/, write }]);
}

function emphasis(sign: string, style: Mark['style']): InlineRule {
  const [before, behind] = [String.raw`(?<![^\s('"{[-])`, String.raw`(?![^\s.,;:!?'")}\]-])`];
  const inside = String.raw`[^\s${sign}](?:[^${sign}]{0,300}[^\s${sign}])?`;
  const code = String.raw`\S(?:.{0,200}?\S)??`;
  return {
    pattern: new RegExp(`${before}[${sign}](?<text>${style === 'code' ? code : inside})[${sign}]${behind}`),
    style,
  };
}

const readInline = inlineReader(/[[*/_=~+<@\\]/, [
  { pattern: /\[\[(?<href>[^[\]]{1,500})\]\[(?<text>[^[\]]{1,500})\]\]/ },
  { pattern: /\[\[[^[\]]{1,500}\.(?:png|jpe?g|gif|svg)\]\]/ },
  { pattern: /\[\[(?<href>(?:[*#]|file:)?(?<text>[^[\]]{1,500}))\]\]/ },
  { pattern: /\[fn:[\w-]{0,40}(?::(?<text>[^[\]]{1,500}))?\]|<<[^<>]{1,200}>>|@@\w+:[^@]{0,500}@@|\\\\(?=\n|$)/ },
  emphasis('=', 'code'),
  emphasis('~', 'code'),
  emphasis('*', 'strong'),
  emphasis('/', 'emphasis'),
  emphasis('_', undefined),
  emphasis('+', undefined),
]);

const HEADING = /^(\*+) +(?:(?:TODO|DONE|NEXT|WAITING|CANCELL?ED) +)?(?:\[#\w\] +)?(?=\S)/;
const TAGS_AND_PROGRESS = /(?: \[\d*[/%]\d*\])?(?:(?<=\S)\s+(?<tags>:[\w@#%:]+:))?$/;
const ITEM = /^(?:[-+*]|(\d{1,3}[.)])) +(?:\[[ Xx-]\] +)?/;
const KEYWORD = /^#\+([\w-]+)(?:\[.*\])?:\s*/;
const BLOCK = /^#\+(begin|end)_(\w+)/i;
const PLANNING = /^(?:SCHEDULED|DEADLINE|CLOSED|CLOCK): [<[]/;
const FIXED_WIDTH = /^:(?: |$)/;
const DRAWER = /^:[\w-]+:$/;

class OrgReader {
  readonly document = new DocumentBuilder();
  private readonly keywords: string[] = [];
  /** The closing lines that the rest of the file has been found to lack. */
  private readonly missing = new Set<string>();

  constructor(private readonly lines: IndentedLine[]) {}

  read(): void {
    for (let at = 0; at < this.lines.length;) at = this.lines[at].text ? this.readBlock(at) : at + 1;
    this.document.keywords = this.keywords.join('\n') || undefined;
  }

  /** Each `read` method returns the next line to read. */
  private readBlock(at: number): number {
    const { lines, document } = this;
    const line = lines[at];
    const heading = !line.indent && HEADING.exec(line.text);
    const keyword = KEYWORD.exec(line.text);
    if (heading) {
      const title = after(line, heading[0].length);
      document.add(
        'heading',
        readInline([sliceLine(title, 0, TAGS_AND_PROGRESS.exec(title.text)!.index)]),
        0,
        heading[1].length,
      );
    } else if (keyword) {
      this.readKeyword(keyword[1].toLowerCase(), after(line, keyword[0].length));
    } else if (BLOCK.test(line.text)) {
      return this.readDelimited(at);
    } else if (/^:(?:PROPERTIES|LOGBOOK):$/i.test(line.text)) {
      return (this.find(':end:', at) ?? at) + 1;
    } else if (FIXED_WIDTH.test(line.text)) {
      const end = this.endOf(at, ({ text }) => FIXED_WIDTH.test(text));
      document.addCode(
        lines.slice(at, end).map((each) => sliceLine(each, 2)),
        line.indent + 1,
      );
      return end;
    } else if (line.text.startsWith('|')) {
      this.readRow(at);
    } else if (/^#(?:\s|$)/.test(line.text)) {
      document.addComment(line.text, line.line);
    } else if (/^-{5,}$/.test(line.text)) {
      document.addRule(line.line, line.indent);
    } else if (!PLANNING.test(line.text) && !DRAWER.test(line.text)) {
      return this.readParagraph(at);
    }
    return at + 1;
  }

  private readKeyword(name: string, value: IndentedLine): void {
    if (name === 'title') this.document.add('heading', readInline([value]), 0, 0);
    else if (/^(?:subtitle|description|caption)$/.test(name)) this.document.add('paragraph', readInline([value]), 0);
    else if (/^(?:keywords|filetags|roam_alias(?:es)?)$/.test(name)) this.keywords.push(value.text);
  }

  /** The lines around a quote or a note are passed over, and so is one that is never closed. */
  private readDelimited(at: number): number {
    const { lines } = this;
    const [, side, name] = BLOCK.exec(lines[at].text.toLowerCase())!;
    const isCode = name === 'src' || name === 'example';
    const end =
      side === 'begin' && (isCode || name === 'comment' || name === 'export') && this.find(`#+end_${name}`, at);
    if (!end) return at + 1;
    const range = { startLine: lines[at].line, endLine: lines[end].line };
    if (isCode) this.document.addCode(codeLines(lines.slice(at + 1, end)), lines[at].indent + 1, range);
    return end + 1;
  }

  private readRow(at: number): void {
    const line = this.lines[at];
    if (line.text.startsWith('|-')) return;
    const bars = Array.from(line.text.matchAll(/\|/g), ({ index }) => index);
    const cells = bars.map((bar, cell) => readInline([sliceLine(line, bar + 1, bars[cell + 1])]));
    const isFirst = this.document.blocks.at(-1)?.kind !== 'row' || !this.lines[at - 1].text.startsWith('|');
    const isHeader = isFirst && this.lines[at + 1]?.text.startsWith('|-') && this.lines[at + 2]?.text.startsWith('|');
    this.document.addRow(cells, line.indent, isHeader);
  }

  private readParagraph(start: number): number {
    const { lines, document } = this;
    const item = ITEM.exec(lines[start].text);
    const end = this.endOf(start, ({ text }) => text !== '' && !/^(?:#[+\s]|[|:]|\*+ )/.test(text) && !ITEM.test(text));
    const body = lines.slice(start, end);
    const { indent } = body[0];
    body[0] = after(body[0], item?.[0].length ?? 0);
    const term = item && / ::(?: |$)/.exec(body[0].text);
    if (term) {
      document.add('term', readInline([sliceLine(body[0], 0, term.index)]), indent);
      body[0] = after(body[0], term.index + term[0].length);
    } else if (item) {
      document.startItem(item[1] ? 'number' : 'bullet', indent, item[1]);
    }
    document.add('paragraph', readInline(body), term ? indent + 1 : indent);
    document.endItem();
    return end;
  }

  private endOf(start: number, goesOn: (line: IndentedLine) => boolean): number {
    let end = start + 1;
    while (end < this.lines.length && goesOn(this.lines[end])) end++;
    return end;
  }

  private find(closing: string, start: number): number | undefined {
    if (this.missing.has(closing)) return undefined;
    const end = this.endOf(start, ({ text }) => text.toLowerCase() !== closing);
    if (end < this.lines.length) return end;
    this.missing.add(closing);
    return undefined;
  }
}
