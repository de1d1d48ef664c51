import { homedir } from 'node:os';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import type { EngineSettings } from '../../protocol/engine';
import { folders, isOnDisk, rootOf } from '../roots';

const SECTIONS = ['gloss', 'files.exclude', 'search.exclude', 'files.associations', 'files.encoding'];

export function affectsEngine(event: vscode.ConfigurationChangeEvent): boolean {
  return SECTIONS.some((section) => event.affectsConfiguration(section));
}

export function readSettings(): EngineSettings {
  const gloss = vscode.workspace.getConfiguration('gloss');
  const firstFolder = folders().find(({ uri }) => isOnDisk(uri))?.uri.fsPath;
  // The manifest restricts these two as well; this holds where an editor does not enforce that.
  // Inspecting is slow, so a path that nobody set is spared it.
  const userValue = (key: string): unknown => gloss.get(key) && gloss.inspect(key)?.globalValue;
  const modelPath = vscode.workspace.isTrusted ? gloss.get('modelPath') : userValue('modelPath');
  return {
    roots: folders().map(rootOf),
    preloadMatcher: true,
    watch: 'rules',
    code: gloss.get('searchCode') !== false,
    cacheOwner: 'editor',
    perRoot: Object.fromEntries(folders().map((folder) => [rootOf(folder), readFolderSettings(folder)])),
    associations: { ...vscode.workspace.getConfiguration('files').get<Record<string, string>>('associations') },
    modelDir: absolutePath(modelPath, (vscode.workspace.isTrusted && firstFolder) || homedir()),
    tensorflowDir: absolutePath(userValue('tensorflowPath'), homedir()),
  };
}

function readFolderSettings(folder: vscode.WorkspaceFolder): NonNullable<EngineSettings['perRoot']>[string] {
  const [gloss, files, search] = ['gloss', 'files', 'search'].map((section) =>
    vscode.workspace.getConfiguration(section, folder),
  );
  const globs = (key: string): string[] =>
    [gloss.get(key)].flat().filter((glob): glob is string => typeof glob === 'string' && glob.trim() !== '');
  // As in the Search view, `false` in search.exclude lifts a pattern of files.exclude.
  const hidden = { ...files.get<object>('exclude'), ...search.get<object>('exclude') };
  return {
    include: globs('include'),
    exclude: [...Object.entries(hidden).flatMap(([glob, on]) => (on === true ? [glob] : [])), ...globs('exclude')],
    faqInclude: globs('faq.include'),
    editorEncodings: encodingsOf(folder, files),
  };
}

function encodingsOf({ uri }: vscode.WorkspaceFolder, files: vscode.WorkspaceConfiguration): Record<string, string> {
  const ofLanguages = (files.inspect('encoding')?.languageIds ?? []).map((languageId) => [
    languageId,
    String(vscode.workspace.getConfiguration('files', { uri, languageId }).get('encoding')),
  ]);
  return { '*': String(files.get('encoding') ?? 'utf8'), ...Object.fromEntries(ofLanguages) };
}

function absolutePath(value: unknown, base: string): string | undefined {
  if (typeof value !== 'string' || value.trim() === '') return undefined;
  const path = value
    .trim()
    .replace(/^(~|\$\{userHome\})(?=$|[\\/])/, homedir)
    .replace(/^\$\{workspaceFolder\}/, '.');
  return resolve(base, path);
}
