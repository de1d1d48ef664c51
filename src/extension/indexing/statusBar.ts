import * as vscode from 'vscode';
import { counted } from '../../common/counted';
import { describeUnread } from '../../present/unread';
import type { EngineStatus } from '../../protocol/engine';
import { inert } from '../inertText';
import { folders } from '../roots';
import { Timer } from '../timer';
import type { EngineRunner } from './engineRunner';

/** Indexing that ends sooner than this, as after a save, does not stir the item. */
const QUIET_MS = 400;

export function register(context: vscode.ExtensionContext, runner: EngineRunner): void {
  const item = vscode.window.createStatusBarItem('gloss.status', vscode.StatusBarAlignment.Right);
  item.name = 'Gloss';
  item.command = 'gloss.showStatus';

  const draw = (): void => {
    if (folders().length === 0) return item.hide();
    const { status } = runner;
    item.text = labelOf(status);
    item.tooltip = describeStatus(status);
    item.accessibilityInformation = { label: `Gloss: ${item.tooltip}`, role: 'button' };
    item.backgroundColor =
      status.state === 'failed' ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
    item.show();
  };
  const timer = new Timer(QUIET_MS, draw);
  const subscription = runner.onDidChangeStatus(({ state }) => (state === 'indexing' ? timer.start() : draw()));
  context.subscriptions.push(item, timer, subscription);
}

function labelOf({ state, filesDone, filesTotal, overPassageLimit }: EngineStatus): string {
  if (state === 'failed') return '$(error) Gloss: failed';
  if (state === 'paused') return '$(debug-pause) Gloss: paused';
  if (state === 'ready') return overPassageLimit ? '$(warning) Gloss' : '$(book) Gloss';
  return `$(sync~spin) Gloss: indexing${filesTotal > 0 ? ` ${Math.floor((100 * filesDone) / filesTotal)}%` : ''}`;
}

export function describeStatus(status: EngineStatus): string {
  if (status.state === 'failed') return inert(status.error ?? 'Indexing failed.');
  const sentences = [
    status.state === 'paused' && 'Indexing is paused.',
    status.state === 'indexing' && `Indexing: ${status.filesDone} of ${counted(status.filesTotal, 'file')}.`,
    `${counted(status.passages, 'passage')}${status.overPassageLimit ? ', which is the limit' : ''}.`,
    status.skipped > 0 && `${counted(status.skipped, 'file')} skipped.`,
    status.unread.length > 0 && describeUnread(status.unread),
    status.backend && `The model runs on ${status.backend}.`,
  ];
  return inert(sentences.filter(Boolean).join(' '));
}
