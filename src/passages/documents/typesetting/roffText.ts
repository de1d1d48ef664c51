import { anyOf } from '../../../text/patterns';
import { accented, type BlockWriter } from './blockWriter';

const NAME = /\((?<pair>..)|\[(?<long>[^\]\n]{0,80})\]/.source;
const ESCAPE = anyOf(
  [
    /\\["#].*/,
    new RegExp(String.raw`\\(?<kind>[f*nmkF]?)(?:${NAME})`),
    /\\(?<shortKind>[f*nmkF])(?<single>.)/,
    /\\s[-+]?(?:\(\d\d|\[[^\]\n]{0,20}\]|\d)|\\[hvwlLDXNoZb]'[^'\n]{0,200}'/,
    /\\(?<sign>.?)/,
  ],
  'g',
);
const GLYPHS = new Map(
  Object.entries({
    ...{
      aq: "'",
      Aq: "'",
      cq: '’',
      oq: '‘',
      dq: '"',
      lq: '“',
      rq: '”',
      Lq: '“',
      Rq: '”',
      'L"': '“',
      'R"': '”',
      ga: '`',
    },
    ...{
      em: '—',
      '--': '—',
      en: '–',
      hy: '-',
      mi: '-',
      bu: '•',
      co: '©',
      rg: '®',
      ti: '~',
      ha: '^',
      rs: '\\',
      ba: '|',
    },
    ...{
      lB: '[',
      rB: ']',
      lC: '{',
      rC: '}',
      la: '<',
      ra: '>',
      Lt: '<',
      Gt: '>',
      '->': '→',
      '<=': '≤',
      '>=': '≥',
      mu: '×',
    },
  }),
);
const SIGNS = new Map(Object.entries({ e: '\\', ' ': ' ', '~': ' ', '0': ' ', t: ' ' }));

/** Writes the text of roff, whose escapes change the font, name a sign, or stand for a string that `.ds` defined. */
export class RoffText {
  readonly strings = new Map<string, string>();
  private isStyled = false;

  constructor(private readonly out: BlockWriter) {}

  write(start: number, end: number): void {
    const { out } = this;
    let cursor = start;
    for (const { 0: escape, index, groups } of out.text.slice(start, end).matchAll(ESCAPE)) {
      const { kind = groups!.shortKind, pair, long, single, sign } = groups!;
      const [at, name] = [start + index, pair ?? long ?? single];
      out.copy(cursor, at);
      cursor = at + escape.length;
      if (kind === 'f') this.setFont(name);
      else if (kind === '' || kind === '*') out.put(GLYPHS.get(name) ?? this.strings.get(name) ?? glyphOf(name), at);
      else if (sign && "-.\\'`_".includes(sign)) out.copy(at + 1, cursor);
      else if (sign) out.put(SIGNS.get(sign) ?? '', at);
    }
    out.copy(cursor, end);
  }

  private setFont(font: string): void {
    if (this.isStyled) this.out.endStyle();
    this.isStyled = /[BIC]/.test(font);
    if (this.isStyled) this.out.beginStyle(font.includes('C') ? 'code' : font.includes('B') ? 'strong' : 'emphasis');
  }
}

/** A string's value without its own escapes. */
export function withoutEscapes(text: string): string {
  return text.replace(ESCAPE, (escape) => (escape === '\\-' ? '-' : ''));
}

function glyphOf(name: string): string {
  if (/^['`^~:,][a-zA-Z]$/.test(name)) return accented(name[0].replace(':', '"'), name[1]);
  const codePoint = /^u[\dA-F]{4}$/.test(name) ? parseInt(name.slice(1), 16) : 0;
  return codePoint > 32 ? String.fromCodePoint(codePoint) : '';
}
