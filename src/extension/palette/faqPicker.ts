import * as vscode from 'vscode';
import type { Engine } from '../../protocol/engine';
import type { FaqHit } from '../../protocol/faq';
import { registerCommands } from '../commands';
import type { Navigator } from '../editors/navigator';
import type { EngineRunner } from '../indexing/engineRunner';
import { Picker } from './picker';
import { notice, type Row, rowOfAnswer, rowOfHit } from './rows';

const CLOSEST_ENTRIES = 8;

const SEARCH_INSTEAD: Row = {
  icon: 'search',
  label: 'Search All Comments and Docs',
  run: (input) => vscode.commands.executeCommand('gloss.search', input),
};

export function register(context: vscode.ExtensionContext, runner: EngineRunner, navigator: Navigator): void {
  const askFaq = (value?: unknown): void =>
    new Picker(runner, navigator, {
      title: 'Gloss: Ask the FAQ',
      placeholder: 'Ask in your own words, or pick a question',
      value: typeof value === 'string' ? value : '',
      async find(engine, question, signal) {
        const rows = await faqRows(engine, question, signal);
        if (rows.length > 0) return rows;
        const ready = runner.status.state === 'ready';
        const message = ready
          ? 'This workspace has no FAQ. If Gloss has missed one, name it in the setting gloss.faq.include.'
          : 'No FAQ has been found so far.';
        return [notice('info', message), SEARCH_INSTEAD];
      },
    }).show();
  registerCommands(context, { askFaq });
}

/** Empty when there is no FAQ. */
async function faqRows(engine: Engine, question: string, signal: AbortSignal): Promise<Row[]> {
  if (question.trim() === '') return (await engine.faqEntries()).map(rowOfEntry);
  const { answer, related, unsure, entryCount } = await engine.askFaq(
    { query: question, limit: CLOSEST_ENTRIES },
    signal,
  );
  if (entryCount === 0) return [];
  const closest = related.length > 0 ? ' These entries are the closest.' : '';
  const first = answer
    ? rowOfAnswer(answer)
    : notice('info', `The FAQ has no ${unsure ? 'sure ' : ''}answer to that.${closest}`);
  return [first, ...related.map(rowOfEntry), SEARCH_INSTEAD];
}

function rowOfEntry(entry: FaqHit): Row {
  const row = rowOfHit(entry);
  return entry.blocks.length > 0 ? row : { ...row, detail: 'This question has no answer yet.' };
}
