import type { Hit } from '../protocol/search';
import { type Child, element, fill, icon, iconButton, redraw } from './dom';
import { excerpt, type Segment } from './excerpt';

const FOLDED_LINES = 2;

/** What a result speaks of. Folded, it shows the start of its first lines. */
export class CodeBlock {
  private readonly toggle = iconButton('chevron-right', 'Unfold the Code', () => this.unfold(!this.unfolded));
  private readonly lines = element('pre');
  readonly element = element('div', { class: 'code' }, this.toggle, this.lines);
  private hit?: Hit;
  private unfolded = false;

  constructor() {
    this.toggle.tabIndex = -1;
  }

  update(hit: Hit): void {
    this.hit = hit;
    this.element.hidden = !hit.context;
    this.unfold(this.unfolded);
  }

  unfold(open: boolean): void {
    const { hit, toggle } = this;
    this.unfolded = open;
    if (!hit?.context) return;
    const { text, startLine, more } = hit.context;
    redraw(this.lines, [hit.context, hit.matches, open], () => {
      this.element.classList.toggle('unfolded', open);
      toggle.title = open ? 'Fold the Code' : 'Unfold the Code';
      toggle.setAttribute('aria-label', toggle.title);
      toggle.setAttribute('aria-expanded', String(open));
      fill(toggle, icon(open ? 'chevron-down' : 'chevron-right'));
      const all = text.split('\n').map((line, at) => ({ line, number: startLine + at }));
      const shown = open ? all : all.filter(({ line }) => line).slice(0, FOLDED_LINES);
      const nodes = shown.map(({ line, number }) => element('code', {}, ...markedLine(line, number, hit)));
      nodes.at(-1)?.classList.toggle('goes-on', more || shown.at(-1) !== all.at(-1));
      return nodes;
    });
  }
}

/** Indentation and credentials are gone from the line, so a match is found by its word and not by its column. */
function markedLine(line: string, number: number, { text, matches }: Hit): Child[] {
  let from = 0;
  const found = matches.flatMap((match) => {
    const word = text.slice(match.start, match.end);
    const start = match.line === number ? line.indexOf(word, from) : -1;
    return start < 0 ? [] : { ...match, start, end: (from = start + word.length) };
  });
  return excerpt(line, found, Infinity).map(marked);
}

export function marked({ text, matches }: Segment): Child {
  if (matches.length === 0) return text;
  const words = [...new Set(matches.map(({ queryWord }) => `“${queryWord}”`))];
  const mark = element('mark', { title: `Matches ${words.join(', ')}` }, text);
  mark.style.setProperty('--strength', matches[0].strength.toFixed(2));
  return mark;
}
