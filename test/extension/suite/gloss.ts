import assert from 'node:assert/strict';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../../browser/harness/eventually';

export const DIR = process.env.GLOSS_TEST_DIR!;
export const ROOT = join(DIR, 'harbor');

export const extension = vscode.extensions.getExtension('gloss.gloss')!;
export const uriOf = (path: string) => vscode.Uri.file(join(ROOT, path));

/** Asks through the `#gloss` tool, which is how the API can see Gloss's results. */
export async function ask(query: string, input = {}) {
  const result = await vscode.lm.invokeTool('gloss_search', {
    input: { query, ...input },
    toolInvocationToken: undefined,
  });
  return result.content.map((part) => (part as vscode.LanguageModelTextPart).value).join('');
}

/** The places of the results, best first, as `path:lines`. */
export async function places(query: string) {
  return [...(await ask(query, { limit: 50 })).matchAll(/^(.+:[\d-]+) \[\w+\]/gm)].map((hit) => hit[1]);
}

/** Waits until a word stands in exactly these places. */
export function expectWordAt(word: string, ...expected: string[]) {
  return eventually(async () => {
    const hits = (await ask(word, { limit: 50 })).split('\n\n').map((hit) => hit.split('\n'));
    const holding = hits.filter(([head, ...text]) => / \[\w+\]/.test(head) && text.join().includes(word));
    assert.deepEqual(holding.map(([head]) => head.split(' [')[0]).sort(), expected);
  });
}

const changed = new Map<string, vscode.ConfigurationTarget>();

/** Changes a setting until `resetSettings`. */
export async function set(key: string, value: unknown, target = vscode.ConfigurationTarget.Workspace) {
  changed.set(key, target);
  await vscode.workspace.getConfiguration().update(key, value, target);
}

export async function resetSettings() {
  for (const [key, target] of changed) await vscode.workspace.getConfiguration().update(key, undefined, target);
  changed.clear();
}

/** The text of Gloss's log channel. */
export async function log() {
  await vscode.commands.executeCommand('gloss.showLog');
  const document = vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === 'output' && /gloss/i.test(uri.path));
  return document?.getText() ?? '';
}

export function workerCount() {
  return (process.report.getReport() as { workers: unknown[] }).workers.length;
}
