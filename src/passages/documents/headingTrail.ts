import type { DocumentBlock } from './blocks';

/** The headings and signatures that enclose the place which a walk through the blocks has reached. */
export class HeadingTrail {
  private readonly open: DocumentBlock[] = [];

  /** Moves on to a block, and says whether that changes the titles. */
  visit(block: DocumentBlock): boolean {
    const before = this.open.length;
    while (this.open.length && !encloses(this.open[this.open.length - 1], block)) this.open.pop();
    if (block.kind !== 'heading' && block.kind !== 'signature') return this.open.length < before;
    this.open.push(block);
    return true;
  }

  /** Outermost first. A page title such as "Ovens — Kiln manual" is dropped when the heading "Ovens" follows it. */
  get titles(): string[] {
    return this.open
      .slice(-DEEPEST_TRAIL)
      .filter(
        ({ kind, level, text }, at, all) => kind !== 'heading' || level > 0 || !namesPage(text, all[at + 1]?.text),
      )
      .map(({ text }) => titleOf(text))
      .filter((title, at, all) => title !== all[at - 1]);
  }
}

function namesPage(title: string, heading: string | undefined): boolean {
  return heading !== undefined && title.startsWith(heading) && /^ [—–|·-] /.test(title.slice(heading.length));
}

const DEEPEST_TRAIL = 12;
const LONGEST_TITLE = 300;

/** Every passage of a section repeats its title, so one that is really a paragraph is cut short. */
export function titleOf(text: string): string {
  return text.length > LONGEST_TITLE ? `${text.slice(0, LONGEST_TITLE).replace(/ \S*$|[\ud800-\udbff]$/, '')}…` : text;
}

/** Whether a block, which follows `opener` and whatever that encloses, still belongs to it. */
export function encloses(opener: DocumentBlock, block: DocumentBlock): boolean {
  if (opener.kind !== 'heading' || opener.item) return block.depth > opener.depth;
  if (block.depth !== opener.depth) return block.depth > opener.depth;
  return block.kind !== 'heading' || block.level > opener.level;
}
