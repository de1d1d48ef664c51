import * as vscode from 'vscode';
import { hitsBesideAnswer } from '../../common/results';
import type { SearchResponse } from '../../protocol/search';
import type { TypedQuery } from '../../protocol/webview';
import { findInFiles, registerCommands } from '../commands';
import type { Navigator } from '../editors/navigator';
import type { EngineRunner } from '../indexing/engineRunner';
import { PAGE_SIZE } from '../sidebar/searchModel';
import type { Sidebar } from '../sidebar/sidebar';
import { Picker } from './picker';
import { notice, type Row, rowOfAnswer, rowOfClosest, rowOfHit } from './rows';

const HAND_OVER = 'Show Results in the Sidebar';

export function register(
  context: vscode.ExtensionContext,
  runner: EngineRunner,
  navigator: Navigator,
  sidebar: Sidebar,
): void {
  // A selection that is recalled still has no operators.
  const queryOf = (text: string): TypedQuery => ({
    text,
    ...(sidebar.model.history.some((past) => past.literal && past.text === text.trim()) && { literal: true }),
  });
  const handOver = (text: string): Promise<void> => sidebar.show({ query: queryOf(text) }, true);
  const search = (value?: unknown): void =>
    new Picker(runner, navigator, {
      title: 'Gloss: Search Comments and Docs',
      placeholder: 'Ask in plain words',
      value: typeof value === 'string' ? value : '',
      async find(engine, query, signal) {
        if (query.trim() === '') return startRows(sidebar.model.history, search);
        const request = { query, literal: queryOf(query).literal, limit: PAGE_SIZE, typing: true };
        return resultRows(await engine.search(request, signal), handOver);
      },
      onDidOpen: (text) => sidebar.model.remember(queryOf(text)),
      button: { iconPath: new vscode.ThemeIcon('layout-sidebar-left'), tooltip: HAND_OVER, run: handOver },
    }).show();
  registerCommands(context, { search });
}

function startRows(history: TypedQuery[], search: (text: string) => void): Row[] {
  const recent = history.slice(-5).reverse();
  return [
    ...recent.map(({ text }) => ({ icon: 'history', label: text, run: () => search(text) })),
    notice(
      'info',
      'Type a question. Narrow it with in:docs, in:comments, in:code, lang:go, path:src/**, not:word or "a phrase".',
    ),
  ];
}

function resultRows(response: SearchResponse, handOver: (text: string) => unknown): Row[] {
  const { hits, answer, closest, weak, notes, noPassages } = response;
  if (noPassages) return [notice('info', noPassages)];
  const verdict = hits.length === 0 ? 'No results' : 'Nothing matches well';
  const offer = {
    icon: 'search',
    label: `${verdict}. Try other words, or a text search.`,
    description: 'Find in Files',
    run: findInFiles,
    passive: hits.length > 0,
  };
  return [
    ...(weak || hits.length === 0 ? [offer] : []),
    ...notes.map((note) => notice('info', note)),
    ...(answer ? [rowOfAnswer(answer)] : closest ? [rowOfClosest(closest)] : []),
    ...hitsBesideAnswer(response).map(rowOfHit),
    ...(hits.length > 0 ? [{ icon: 'layout-sidebar-left', label: HAND_OVER, run: handOver }] : []),
  ];
}
