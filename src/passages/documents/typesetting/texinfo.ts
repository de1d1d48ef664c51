import { anyOf, wordSet } from '../../../text/patterns';
import type { Document, Mark } from '../blocks';
import { accented, BlockWriter } from './blockWriter';

export default function readTexinfo(text: string): Document {
  return new TexinfoReader(new BlockWriter(text)).read();
}

const HEADING =
  /^(?:settitle|top|chapter|unnumbered|appendix|majorheading|chapheading|(?:unnumbered|appendix)?(?:sub){0,2}(?:sec(?:tion)?|heading))$/;
const CODE = wordSet('example smallexample lisp smalllisp verbatim display smalldisplay');
const HIDDEN = wordSet('menu detailmenu direntry ignore macro rmacro tex html xml docbook titlepage copying iftex');
const LISTS = wordSet('itemize enumerate table ftable vtable multitable');
/** After these, the rest of the line is text. */
const LEADING = wordSet('noindent indent center exdent quotation tab');
/** A category and perhaps a type stand before the name that these define. */
const DEFINITION = /^def(?:un|mac|spec|var|opt|(?<typed>typefun|typevar|fn|vr|tp)|(?<both>typefn|typevr|op|cv))x?$/;

const INLINE = anyOf(
  [/@(?<accent>[`'^~",])\{?(?<letter>[a-zA-Z])\}?/, /@(?<command>[a-zA-Z]+)(?<brace>\{)?/, /@[^]?|[{},]|``|''/],
  'g',
);
const CODE_STYLE = wordSet('code samp kbd key file env command option verb t');
const STYLES = new Map<string, Mark['style']>(
  Object.entries({ strong: 'strong', b: 'strong', emph: 'emphasis', i: 'emphasis', dfn: 'emphasis' }),
);
const SYMBOLS = new Map(
  Object.entries({
    dots: '…',
    enddots: '…',
    TeX: 'TeX',
    LaTeX: 'LaTeX',
    copyright: '©',
    result: '⇒',
    minus: '-',
    tie: ' ',
    comma: ',',
    xref: 'See ',
    pxref: 'see ',
  }),
);
/** These show one of their arguments, which commas separate. */
const SHOWN_ARGUMENT = new Map(
  Object.entries({
    xref: 0,
    pxref: 0,
    ref: 0,
    uref: -1,
    url: -1,
    email: 0,
    acronym: 0,
    abbr: 0,
    anchor: 9,
    image: 9,
    inlinefmt: 9,
    inlineraw: 9,
  }),
);

class TexinfoReader {
  private readonly values = new Map<string, string>();
  private readonly lists: string[] = [];
  /** The commands whose braces are open. `shown` counts down the commas before the argument that the page shows. */
  private groups: { shown?: number }[] = [];
  private hiddenGroups = 0;
  private isHeaderRow = false;
  /** Where each `@end name` stands last, so that a block which is never closed is known at once. */
  private readonly lastEnds = new Map<string, number>();
  /** The name of the open block of code, or of one that is passed over. */
  private block?: string;

  constructor(private readonly out: BlockWriter) {
    for (const { 1: name, index } of out.text.matchAll(/^[ \t]*@end +(\w+)/gm)) this.lastEnds.set(name, index);
  }

  read(): Document {
    const { out } = this;
    for (const { 0: line, index } of out.text.matchAll(/.*\n?/g)) {
      const [head = '', command] = /^[ \t]*@([a-zA-Z]+)(?:[ \t]+|$)/m.exec(line) ?? [];
      const [start, end] = [index + head.length, index + line.length];
      if (command === 'end' && line.slice(head.length).trim() === this.block) this.endBlock();
      else if (this.block === 'verbatim') out.copy(index, end);
      else if (this.block && HIDDEN.has(this.block)) continue;
      else if (command === 'bye') break;
      else if (command && !this.block) this.readCommand(command, start, end);
      else if (command || line.startsWith('\\input')) continue;
      else if (line.trim() || this.block) this.readText(index, end);
      else if (out.kind !== 'row') this.endBlock();
    }
    return out.finish();
  }

  private endBlock(): void {
    this.out.start();
    [this.block, this.groups, this.hiddenGroups] = [undefined, [], 0];
  }

  private readCommand(name: string, start: number, end: number): void {
    const { out } = this;
    const argument = out.text.slice(start, end).trim();
    if (name === 'c' || name === 'comment') out.addComment(start, end);
    else if (name === 'set') this.values.set(argument.split(' ', 1)[0], wordsOf(argument.replace(/^\S+ */, '')));
    else if (HEADING.test(name)) this.readLine('heading', start, end, rankOf(name));
    else if (DEFINITION.test(name)) this.readDefinition(name, start, end);
    else if (/^(?:head)?itemx?$/.test(name)) this.readItem(name, start, end);
    else if (LISTS.has(name)) out.nest(Number(this.lists.push(name) > 0));
    else if (name === 'end' && (LISTS.has(argument) || DEFINITION.test(argument))) out.nest(this.lists.pop() ? -1 : 0);
    else if (LEADING.has(name)) this.readText(name === 'tab' ? out.text.lastIndexOf('@', start - 1) : start, end);
    else if ((CODE.has(name) || HIDDEN.has(name)) && this.lastEnds.get(name)! > start) {
      out.start(CODE.has(name) ? 'code' : 'paragraph');
      this.block = name;
    }
  }

  private readLine(kind: 'heading' | 'term' | 'signature', start: number, end: number, level = 0): void {
    this.out.start(kind, level);
    this.readText(start, end);
    this.endBlock();
  }

  private readDefinition(command: string, start: number, end: number): void {
    const { typed, both } = DEFINITION.exec(command)!.groups!;
    const words = Array.from(this.out.text.slice(start, end).matchAll(/\{[^{}]*\}|\S+/g));
    const name = words[both ? 2 : typed ? 1 : 0];
    if (!command.endsWith('x')) this.out.nest(Number(this.lists.push(command) > 0));
    if (name) this.readLine('signature', start + name.index, start + name.index + name[0].length);
  }

  private readItem(command: string, start: number, end: number): void {
    const { out } = this;
    const list = this.lists.at(-1) ?? '';
    if (list !== 'multitable' && list.endsWith('table')) return this.readLine('term', start, end);
    if (this.isHeaderRow) out.dropLabels();
    this.isHeaderRow = command === 'headitem';
    if (list === 'multitable') out.start('row');
    else out.startItem(list === 'enumerate' ? 'number' : 'bullet');
    this.readText(start, end);
  }

  private readText(start: number, end: number): void {
    const { out } = this;
    const text = out.text.slice(start, end);
    let cursor = 0;
    for (INLINE.lastIndex = 0; cursor < text.length; INLINE.lastIndex = cursor) {
      const token = INLINE.exec(text);
      if (!this.hiddenGroups) out.copy(start + cursor, start + (token?.index ?? text.length));
      if (!token || /^c(?:omment)?$/.test(token.groups!.command ?? '')) return;
      cursor = token.index + this.readToken(token, start + token.index);
    }
  }

  /** Returns how much of the text it took. */
  private readToken({ 0: token, groups }: RegExpExecArray, offset: number): number {
    const { out } = this;
    const { accent, letter, command, brace } = groups!;
    const group = this.groups.at(-1);
    if (command === 'value') {
      const [whole, name] = /^@value\{([^{}]*)\}/.exec(out.text.slice(offset, offset + 100)) ?? [token, ''];
      if (!this.hiddenGroups) out.put(this.values.get(name) ?? name, offset);
      return whole.length;
    }
    if (command === 'tab') out.endCell();
    else if (brace || token === '{') this.openGroup(command ?? '', offset, offset + token.length);
    else if (token === '}') this.closeGroup();
    else if (token === ',' && group?.shown !== undefined)
      this.hiddenGroups += Number(group.shown === 0) - Number(--group.shown === 0);
    else if (this.hiddenGroups || command) return token.length;
    else if (accent) out.put(accented(accent, letter), offset);
    else if (token === ',' || /^@[@{}.!?&]/.test(token)) out.copy(offset + token.length - 1, offset + token.length);
    else if (token[0] !== '@') out.put('"', offset);
    else if (!'@:@-@/'.includes(token)) out.put(' ', offset);
    return token.length - Number(Boolean(accent) && token.endsWith('}') && !token.includes('{'));
  }

  private openGroup(command: string, offset: number, inside: number): void {
    const { out } = this;
    if (!this.hiddenGroups) out.put(command === 'footnote' ? ' ' : (SYMBOLS.get(command) ?? ''), offset);
    let shown = SHOWN_ARGUMENT.get(command);
    // A link shows its address only if it has no text.
    if (shown === -1) shown = Number(/^[^{},]*,\s*[^\s,}]/.test(out.text.slice(inside, inside + 500)));
    this.groups.push({ shown });
    if (shown) this.hiddenGroups++;
    out.beginStyle(CODE_STYLE.has(command) ? 'code' : STYLES.get(command));
  }

  private closeGroup(): void {
    if (this.groups.pop()?.shown) this.hiddenGroups--;
    this.out.endStyle();
  }
}

function rankOf(command: string): number {
  if (command === 'settitle' || command === 'top') return 0;
  return /sec|^(?:sub)*heading/.test(command) ? command.split('sub').length + 1 : 1;
}

/** A value without its commands. */
function wordsOf(value: string): string {
  const accents = /@([`'^~",])\{?([a-zA-Z])\}?/g;
  return value
    .slice(0, 300)
    .replace(accents, (_, accent, letter) => accented(accent, letter))
    .replace(/@\w+\{|^@|\}/g, '');
}
