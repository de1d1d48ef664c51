import * as vscode from 'vscode';
import type { Engine } from '../../protocol/engine';
import { GlossError, messageOf } from '../../common/errors';
import type { OpenMode } from '../../protocol/webview';
import { openFolder, showError } from '../commands';
import type { Navigator } from '../editors/navigator';
import { type EngineRunner, onDidChangeAnswers } from '../indexing/engineRunner';
import { Timer } from '../timer';
import { type Item, itemOf, notice, type Row } from './rows';

const TYPING_PAUSE_MS = 60;
const RENEW_MS = 500;

export interface PickerOptions {
  title: string;
  placeholder: string;
  value?: string;
  /** The rows for an input, in the order to show them. */
  find(engine: Engine, input: string, signal: AbortSignal): Promise<Row[]>;
  onDidOpen?(input: string): void;
  button?: vscode.QuickInputButton & { run(input: string): unknown };
}

/** A quick pick that asks the engine as the user types, and previews the active result. */
export class Picker {
  private readonly pick = vscode.window.createQuickPick<Item>();
  private readonly typingTimer = new Timer(TYPING_PAUSE_MS, () => this.update());
  private inFlight?: AbortController;
  /** The input that the rows answer. */
  private answered?: string;
  private rows: Row[] = [];
  private previewed?: string;
  private closed = false;

  constructor(
    private readonly runner: EngineRunner,
    private readonly navigator: Navigator,
    private readonly options: PickerOptions,
  ) {}

  show(): void {
    const { pick, options } = this;
    pick.title = options.title;
    pick.placeholder = options.placeholder;
    pick.value = options.value ?? '';
    pick.buttons = options.button ? [options.button] : [];
    const renewTimer: Timer = new Timer(RENEW_MS, () => (this.inFlight ? renewTimer.start() : this.update()));
    const subscriptions: vscode.Disposable = vscode.Disposable.from(
      pick,
      renewTimer,
      this.typingTimer,
      onDidChangeAnswers(this.runner, () => renewTimer.start()),
      pick.onDidChangeValue(() => this.typingTimer.restart()),
      pick.onDidChangeActive(([item]) => this.preview(item?.row)),
      pick.onDidAccept(() => this.accept().catch(showError)),
      pick.onDidTriggerItemButton(({ item }) => this.choose(item.row, 'beside').catch(showError)),
      pick.onDidTriggerButton(() => this.choose({ label: '', run: options.button?.run }, 'open').catch(showError)),
      pick.onDidHide(() => {
        if (!this.closed) this.navigator.cancelPreview().catch(showError);
        this.closed = true;
        this.inFlight?.abort();
        subscriptions.dispose();
      }),
    );
    this.navigator.keepPreview();
    pick.show();
    void this.update();
  }

  private async update(): Promise<void> {
    this.typingTimer.cancel();
    this.inFlight?.abort();
    const flight = (this.inFlight = new AbortController());
    const input = this.pick.value;
    this.pick.busy = true;
    const rows = await this.runner
      .use()
      .then((engine) => this.options.find(engine, input, flight.signal))
      .catch((error: unknown) => this.rowsForError(error));
    if (flight.signal.aborted) return;
    this.inFlight = undefined;

    const { state } = this.runner.status;
    const partial = { indexing: ' (still indexing)', paused: ' (indexing is paused)', ready: '', failed: '' }[state];
    this.pick.title = this.options.title + partial;
    this.pick.busy = state === 'indexing';
    const renewed = input === this.answered;
    if (renewed && JSON.stringify(rows) === JSON.stringify(this.rows)) return;

    const activeKey = renewed ? this.pick.activeItems[0]?.row.key : undefined;
    const items = rows.map((row) => itemOf(row, input));
    const active = items.find(({ row }) => activeKey && row.key === activeKey) ?? items.find(({ row }) => !row.passive);
    this.answered = input;
    this.rows = rows;
    this.pick.items = items;
    if (active) this.pick.activeItems = [active];
  }

  private rowsForError(error: unknown): Row[] {
    const code = error instanceof GlossError ? error.code : undefined;
    if (code === 'no-folder') {
      return [notice('info', messageOf(error)), { icon: 'folder-opened', label: 'Open Folder...', run: openFolder }];
    }
    if (code === 'bad-query' || code === 'empty-query' || code === 'query-too-long') {
      return [notice('warning', messageOf(error))];
    }
    const showLog = { icon: 'output', label: 'Show Log', run: () => this.runner.log.show() };
    return [notice('error', messageOf(error)), showLog];
  }

  private preview(row: Row | undefined): void {
    // The list of all FAQ entries opens with one active, which nobody has chosen yet.
    const unasked = this.answered === '' && this.previewed === undefined && row === this.rows[0];
    if (!row?.target || this.closed || unasked) return;
    const shown = JSON.stringify(row.target);
    if (shown !== this.previewed) void this.navigator.show(row.target, 'preview');
    this.previewed = shown;
  }

  private async accept(): Promise<void> {
    const selected = this.pick.selectedItems[0]?.row;
    // The editor does not tell Enter from a click. But typing makes the top row active, so a lower one was picked.
    const isPicked = selected && selected !== this.rows[0] && selected !== defaultOf(this.rows);
    const row = isPicked || this.answered === this.pick.value ? selected : await this.rowOnceAnswered(selected);
    if (row) await this.choose(row, 'open');
  }

  /** Enter can come before the rows of the last keystroke. It then means the best of those, but no unseen action. */
  private async rowOnceAnswered(selected: Row | undefined): Promise<Row | undefined> {
    await this.update();
    if (this.closed || this.answered !== this.pick.value) return undefined;
    const sameAction =
      selected?.run && this.rows.find(({ run, passive, label }) => run && !passive && label === selected.label);
    return sameAction ?? this.rows.find((row) => row.target);
  }

  private async choose({ target, run }: Row, mode: OpenMode): Promise<void> {
    if (!target && !run) return;
    const input = this.pick.value;
    this.closed = true;
    this.pick.hide();
    if (target) {
      this.options.onDidOpen?.(input);
      await this.navigator.show(target, mode);
    } else {
      await this.navigator.cancelPreview();
      await run?.(input);
    }
  }
}

function defaultOf(rows: Row[]): Row | undefined {
  return rows.find((row) => !row.passive);
}
