import { wordSet } from '../../../text/patterns';
import type { Stretch } from '../markup/rewriteRules';
import type { BlockWriter } from './blockWriter';
import type { RoffText } from './roffText';

const PLAIN = wordSet(
  'Ad An Ar Cm Dv Em Er Ev Fa Fl Fn Ft Ic In Li Lk Ms Mt Nm No Ns Pa Pf Sx Sy Ta Tn Va Vt Xc Xo Xr',
);
const table = (entries: Record<string, string>): Map<string, string> => new Map(Object.entries(entries));
/** These put their signs around the rest of the line. */
const ENCLOSING = table({ Op: '[]', Bq: '[]', Pq: '()', Dq: '“”', Qq: '""', Sq: '‘’', Ql: '‘’', Aq: '<>', Brq: '{}' });
const OPENING = table({ Oo: '[', Po: '(', Do: '“', So: '‘' });
const CLOSING = table({ Oc: ']', Pc: ')', Dc: '”', Sc: '’' });
const WORDS = table({ Nd: '–', Ux: 'UNIX', Bx: 'BSD', Ox: 'OpenBSD', Fx: 'FreeBSD', Nx: 'NetBSD' });
const CLOSING_SIGN = /^[.,:;)\]?!]$/;

export function isCallable(word: string): boolean {
  return [PLAIN, ENCLOSING, OPENING, CLOSING, WORDS].some((macros) => macros.has(word));
}

/** Writes a line of mdoc, each of whose words is text, a sign that clings to its neighbour, or another macro. */
export class MdocCalls {
  /** The name of what the page is about, which `.Nm` repeats. */
  private name = '';
  private macro = '';
  /** No space goes before the next word. */
  private clings = true;
  private readonly closers: string[] = [];

  constructor(
    private readonly out: BlockWriter,
    private readonly roff: RoffText,
  ) {}

  write(macro: string, words: readonly Stretch[], lineStart: number): void {
    const texts = words.map((word) => this.out.text.slice(...word));
    const lastWord = texts.findLastIndex((text) => !CLOSING_SIGN.test(text));
    this.clings = true;
    this.call(macro, lineStart, texts[0]);
    words.forEach((word, at) => {
      if (at > lastWord) this.close(word[0] - 1);
      if (isCallable(texts[at])) this.call(texts[at], word[0] - 1, texts[at + 1]);
      else this.writeWord(word, texts[at]);
    });
    this.close(words.at(-1)?.[1] ?? lineStart);
  }

  private call(macro: string, offset: number, next: string | undefined): void {
    const hasArgument = next !== undefined && !isCallable(next) && !CLOSING_SIGN.test(next);
    const opener = OPENING.get(macro) ?? ENCLOSING.get(macro)?.[0];
    this.macro = macro;
    if (macro === 'Nm' && hasArgument) this.name ||= next.slice(0, 100);
    else if (macro === 'Nm') this.put(this.name, offset);
    else if (macro === 'Ta') this.out.endCell();
    else if (opener || WORDS.has(macro)) this.put(opener ?? WORDS.get(macro)!, offset);
    else if (CLOSING.has(macro)) this.out.put(CLOSING.get(macro)!, offset);
    // `Fl Fl verbose` is a long option.
    else if (macro === 'Fl' && !hasArgument) this.put('-', offset);
    if (ENCLOSING.has(macro)) this.closers.push(ENCLOSING.get(macro)![1]);
    if (opener || macro === 'Ns' || (macro === 'Fl' && next === 'Fl')) this.clings = true;
  }

  private writeWord([start, end]: Stretch, text: string): void {
    const isSign = CLOSING_SIGN.test(text);
    const isSection = this.macro === 'Xr' && /^\d\w{0,3}$/.test(text);
    this.clings ||= isSign || isSection;
    this.put(isSection ? '(' : this.macro === 'Fl' && !isSign && text !== '|' ? '-' : '', start - 1);
    this.roff.write(start, end);
    if (isSection) this.out.put(')', end);
    this.clings = text === '(' || text === '[';
  }

  private put(text: string, offset: number): void {
    if (!this.clings) this.out.put(' ', offset);
    this.out.put(text, offset);
    this.clings = false;
  }

  private close(offset: number): void {
    this.out.put(this.closers.splice(0).reverse().join(''), offset);
  }
}
