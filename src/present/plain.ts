import { isAbsolute, join, relative, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import picocolors from 'picocolors';
import { plainAnswer } from './plainAnswer';
import { SORT_LABELS } from '../common/affected';
import type { AffectedHit } from '../protocol/affected';
import { scoreLines, wordLines } from '../common/explanation';
import type { FileRef } from '../protocol/engine';
import type { FaqHit } from '../protocol/faq';
import type { Explanation, Hit, Place } from '../protocol/search';
import { isSaidByCode, numberedLines } from './numberedLines';
import { printableLine, printableText } from './printable';

const INDENT = '    ';
const MAX_WIDTH = 120;
const MAX_COPIES = 3;

/** Formats results for people. All text from the workspace is made printable before any colour is added. */
export class Plain {
  readonly colors: ReturnType<typeof picocolors.createColors>;
  /** Lines are wrapped on a terminal only, so that grep finds a passage whole. */
  private readonly width: number;

  constructor(
    output: { isTTY?: boolean; columns?: number } = process.stdout,
    env: NodeJS.ProcessEnv = process.env,
    private readonly cwd = process.cwd(),
  ) {
    this.colors = picocolors.createColors(!!output.isTTY && !env.NO_COLOR && env.TERM !== 'dumb');
    this.width = output.isTTY ? Math.min(output.columns || MAX_WIDTH, MAX_WIDTH) - INDENT.length : Infinity;
  }

  hit(hit: Hit, explanation?: Explanation): string {
    const text = isSaidByCode(hit) ? [] : this.highlighted(hit).split('\n');
    const lines = [this.heading(hit), ...text.flatMap(this.wrap)];
    lines.push(
      ...numberedLines(hit.context).map((line) => line.replace(/^[ \d]+\|/, (gutter) => this.colors.dim(gutter))),
    );
    if (hit.alsoAt.length > 0) {
      const more = hit.alsoAt.length > MAX_COPIES ? [`and ${hit.alsoAt.length - MAX_COPIES} more`] : [];
      const places = hit.alsoAt.slice(0, MAX_COPIES).map((place) => this.place(place));
      lines.push(`${this.colors.dim('Also at')} ${[...places, ...more].join(', ')}`);
    }
    if (explanation) lines.push(...this.explanation(explanation));
    return lines.join(`\n${INDENT}`);
  }

  /** The heading over the hits of one change. */
  change({ sort, change }: AffectedHit): string {
    const { bold, red, dim } = this.colors;
    const label = (sort === 'outdated' ? red : dim)(`${SORT_LABELS[sort]}:`);
    return `${bold(printableLine(change.summary))}  ${this.place(change)}\n${label}`;
  }

  answer(entry: FaqHit): string {
    const lines = printableText(plainAnswer(entry.blocks)).split('\n');
    const body = lines.flatMap((line) => (/^(?: {4}|\s*\|)/.test(line) ? line : this.wrap(line)));
    return [this.entry(entry), ...body.map((line) => line && INDENT + line)].join('\n');
  }

  entry(entry: FaqHit): string {
    const remark = entry.blocks.length === 0 ? this.colors.dim(' (has no answer)') : '';
    return `${this.place(entry)}  ${this.colors.bold(printableLine(entry.title))}${remark}`;
  }

  query(query: string): string {
    return this.colors.bold(`> ${printableLine(query)}`);
  }

  /** `path:line`, which terminals and editors turn into a link. */
  place(place: Place): string {
    const cell = place.cell === undefined ? '' : this.colors.dim(` (cell ${place.cell + 1})`);
    return `${this.colors.cyan(`${this.file(place)}:${place.startLine}`)}${cell}`;
  }

  /** From the current folder if it lies there, else in full. */
  file({ root, path }: FileRef): string {
    const full = join(root, path);
    const short = relative(this.cwd, full);
    return printableLine(isAbsolute(short) || short.split(sep)[0] === '..' ? full : short || '.');
  }

  private heading(hit: Hit): string {
    const { bold, dim } = this.colors;
    const trail = hit.trail.map((part) => dim(printableLine(part)));
    const title = [...trail, ...(hit.title ? [bold(printableLine(hit.title))] : [])].join(dim(' > '));
    return [this.place(hit), title, dim(`[${hit.kind}]`)].filter((part) => part !== '').join('  ');
  }

  private highlighted({ text, matches }: Hit): string {
    const safe = printableText(text);
    let result = '';
    let done = 0;
    for (const { start, end } of matches.toSorted((a, b) => a.start - b.start)) {
      const from = Math.max(start, done);
      if (end <= from) continue;
      result += safe.slice(done, from) + this.colors.yellow(this.colors.bold(safe.slice(from, end)));
      done = end;
    }
    return result + safe.slice(done);
  }

  private explanation(explanation: Explanation): string[] {
    const { total, parts } = scoreLines(explanation);
    return [
      ...wordLines(explanation).map(({ label, words }) => `${label}: ${words}`),
      `Score ${total}:`,
      ...parts.map(({ points, reason }) => `  ${points} for ${reason}`),
    ].map((line) => this.colors.dim(`| ${printableText(line.replace(/[\n\t]/g, ' '))}`));
  }

  private readonly wrap = (line: string): string[] => {
    if (this.width === Infinity) return [line];
    const lines: string[][] = [[]];
    let used = 0;
    for (const word of line.split(' ')) {
      const length = stripVTControlCharacters(word).length;
      if (used > 0 && used + length > this.width) {
        lines.push([]);
        used = 0;
      }
      lines[lines.length - 1].push(word);
      used += length + 1;
    }
    return lines.map((words) => words.join(' '));
  };
}
