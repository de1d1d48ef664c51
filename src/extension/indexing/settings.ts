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
  const configuration = vscode.workspace.getConfiguration();
  const firstFolder = folders().find(({ uri }) => isOnDisk(uri))?.uri.fsPath;
  // The manifest restricts these two as well; this holds where an editor does not enforce that.
  const userValue = (key: string): unknown => configuration.inspect(key)?.globalValue;
  const modelPath = vscode.workspace.isTrusted ? configuration.get('gloss.modelPath') : userValue('gloss.modelPath');
  return {
    roots: folders().map(rootOf),
    preloadMatcher: true,
    perRoot: Object.fromEntries(folders().map((folder) => [rootOf(folder), readFolderSettings(folder)])),
    associations: { ...configuration.get<Record<string, string>>('files.associations') },
    modelDir: absolutePath(modelPath, (vscode.workspace.isTrusted && firstFolder) || homedir()),
    tensorflowDir: absolutePath(userValue('gloss.tensorflowPath'), homedir()),
  };
}

function readFolderSettings(folder: vscode.WorkspaceFolder): NonNullable<EngineSettings['perRoot']>[string] {
  const configuration = vscode.workspace.getConfiguration(undefined, folder);
  const globs = (key: string): string[] =>
    [configuration.get(key)].flat().filter((glob): glob is string => typeof glob === 'string' && glob.trim() !== '');
  // As in the Search view, `false` in search.exclude lifts a pattern of files.exclude.
  const hidden = { ...configuration.get<object>('files.exclude'), ...configuration.get<object>('search.exclude') };
  return {
    include: globs('gloss.include'),
    exclude: [
      ...Object.entries(hidden).flatMap(([glob, on]) => (on === true ? [glob] : [])),
      ...globs('gloss.exclude'),
    ],
    faqInclude: globs('gloss.faq.include'),
    encoding: configuration.get('files.encoding'),
  };
}

function absolutePath(value: unknown, base: string): string | undefined {
  if (typeof value !== 'string' || value.trim() === '') return undefined;
  const path = value
    .trim()
    .replace(/^(~|\$\{userHome\})(?=$|[\\/])/, homedir)
    .replace(/^\$\{workspaceFolder\}/, '.');
  return resolve(base, path);
}
