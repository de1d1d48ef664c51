import * as vscode from 'vscode';
import { bestBlockAt, textOfBlock } from '../../common/answers';
import { counted } from '../../common/counted';
import type { FaqHit } from '../../protocol/faq';
import type { Hit } from '../../protocol/search';
import { describePlace, keyOfHit, KIND_ICONS, titleOf } from '../../common/results';
import { bestParagraph, type Target } from '../editors/highlights';
import { inert, unmatchable } from '../inertText';
import { rootNames } from '../roots';

/** What a quick pick shows on about one line. */
const LINE_LENGTH = 90;

/** A line of a picker: a result, an action or a notice. Its strings are plain text. */
export interface Row {
  icon?: string;
  label: string;
  description?: string;
  detail?: string;
  key?: string;
  target?: Target;
  run?(input: string): unknown;
  /** Not the row that Enter should choose. */
  passive?: boolean;
}

export interface Item extends vscode.QuickPickItem {
  row: Row;
}

export function itemOf(row: Row, input: string): Item {
  const label = unmatchable(inert(row.label), input);
  const description = [label === undefined && row.label, row.description].filter(Boolean).join(' · ');
  return {
    row,
    label: label ?? '',
    description: inert(description),
    detail: row.detail && inert(row.detail),
    iconPath: row.icon ? new vscode.ThemeIcon(row.icon) : undefined,
    buttons: row.target ? [{ iconPath: new vscode.ThemeIcon('split-horizontal'), tooltip: 'Open to the Side' }] : [],
    alwaysShow: true,
  };
}

export function rowOfHit(hit: Hit): Row {
  const copies = hit.alsoAt.length > 0 ? ` (and ${counted(hit.alsoAt.length, 'copy', 'copies')})` : '';
  return {
    icon: KIND_ICONS[hit.kind],
    label: titleOf(hit),
    description: describePlace(hit, rootNames()) + copies,
    detail: excerpt(hit) + announced(hit),
    key: keyOfHit(hit),
    target: hit,
  };
}

export function rowOfAnswer(answer: FaqHit): Row {
  const row = rowOfHit(answer);
  // One line has no room for what the card shows before the block that matches, but for the lead into its code.
  const best = bestBlockAt(answer);
  const start = answer.blocks[best]?.kind === 'code' ? Math.max(0, best - 1) : best;
  const text = answer.blocks.slice(start).map(textOfBlock).join(' ');
  const detail = (start > 0 ? '…' : '') + text.slice(0, 3 * LINE_LENGTH);
  return { ...row, icon: 'pass', description: `Answer · ${row.description}`, detail, target: bestParagraph(answer) };
}

/** Without a line of its answer, so that it is not taken for one. */
export function rowOfClosest(entry: FaqHit): Row {
  const row = rowOfHit(entry);
  return {
    ...row,
    description: `Closest question · ${row.description}`,
    detail: undefined,
    target: bestParagraph(entry),
  };
}

/** The first sentence is the label, and the rest goes below it. */
export function notice(icon: string, message: string): Row {
  const end = message.search(/(?<=[.?!])\s/);
  const [label, detail] = end < 0 ? [message] : [message.slice(0, end), message.slice(end + 1)];
  return { icon, label, detail, passive: true };
}

/** "Run the migrations with:" says nothing without its command. */
function announced({ text, context }: Hit): string {
  return context && /[:：]$/.test(text) ? ` ${context.text.split('\n')[0]}` : '';
}

/** Starts late enough for the strongest match to be seen. */
function excerpt({ text, matches }: Hit): string {
  const best = matches.toSorted((a, b) => b.strength - a.strength)[0];
  const start = best && best.end > LINE_LENGTH ? text.lastIndexOf(' ', best.start - LINE_LENGTH / 3) + 1 : 0;
  return (start > 0 ? '…' : '') + text.slice(start, start + 3 * LINE_LENGTH);
}
