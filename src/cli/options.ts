import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { EngineSettings } from '../protocol/engine';
import { atAnyDepth, checkGlobs } from '../text/globs';

export interface WorkspaceOptions {
  root?: string[];
  include?: string[];
  exclude?: string[];
  faqInclude?: string[];
  associate?: Record<string, string>[];
  code?: boolean;
  encoding?: string;
  model?: string;
  tensorflow?: string;
  cacheDir?: string;
  verbose?: boolean;
}

export interface QueryOptions extends WorkspaceOptions {
  limit: number;
  json?: boolean;
  queries?: string;
}

export function settingsOf(options: WorkspaceOptions): EngineSettings {
  return {
    roots: [...new Set(options.root ?? [process.cwd()])],
    include: options.include,
    exclude: options.exclude,
    faqInclude: options.faqInclude,
    associations: Object.assign({}, ...(options.associate ?? [])),
    checkAssociations: true,
    code: options.code,
    encoding: options.encoding,
    modelDir: options.model,
    tensorflowDir: options.tensorflow,
    cacheDir: options.cacheDir,
  };
}

export function addOptions(command: Command, options: Option[]): Command {
  for (const option of options) command.addOption(option);
  return command;
}

export function workspaceOptions(): Option[] {
  return [
    repeatable('--root <dir>', 'a workspace folder, by default the current one', folder),
    repeatable('--include <glob>', 'index only what matches', glob),
    repeatable('--exclude <glob>', 'leave out what matches', glob),
    repeatable('--faq-include <glob>', 'read what matches as a FAQ', glob),
    repeatable<Record<string, string>>(
      '--associate <glob=language>',
      'read what matches as this language',
      association,
    ),
    new Option('--no-code', 'leave out names, messages and test titles'),
    new Option('--encoding <name>', 'of files without a BOM, such as windows1252 (default: utf8)'),
    new Option('--model <dir>', 'another model').argParser(folder),
    new Option('--tensorflow <dir>', 'an installed @tensorflow/tfjs-node to run the model on').argParser(folder),
    new Option('--cache-dir <dir>', 'another place for the index').argParser(folder),
    new Option('--verbose', 'print the log on stderr'),
  ].map((option) => option.helpGroup('Workspace options:'));
}

export function queryOptions(): Option[] {
  return [
    limitOption('results to print'),
    jsonOption(),
    new Option('--queries <file>', 'answer each line of a file, or of stdin for -'),
  ];
}

export function limitOption(description: string): Option {
  return new Option('--limit <n>', description).argParser(count).default(10);
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON object a line');
}

function repeatable<T>(flags: string, description: string, parse: (value: string) => T | T[]): Option {
  return new Option(flags, `${description}; may repeat`).argParser((value, earlier?: T[]) =>
    (earlier ?? []).concat(parse(value)),
  );
}

/** An unset shell variable would otherwise name the current folder. */
function folder(value: string): string {
  if (value === '') throw new InvalidArgumentError('Name a folder.');
  // No shell expands the arguments in an MCP client's configuration.
  return resolve(value.replace(/^~(?=$|[\\/])/, homedir));
}

function glob(value: string): string[] {
  if (value.trim() === '') throw new InvalidArgumentError('Give a glob, such as docs/** or *.md.');
  checkGlobs([value]);
  return atAnyDepth(value);
}

/** An association with a slash matches the absolute path, which nobody wants to type. */
function association(value: string): Record<string, string> {
  const [, pattern, language] = /^(.+)=([^=]+)$/.exec(value) ?? [];
  if (!pattern) throw new InvalidArgumentError("Give a glob and a language, such as '*.inc=php'.");
  const names = /^\.[^/*]+$/.test(pattern) ? `*${pattern}` : pattern;
  return { [names.includes('/') ? `**/${names.replace(/^\.?\//, '')}` : names]: language.trim().toLowerCase() };
}

function count(value: string): number {
  if (!/^0*[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number of 1 or more.');
  return Math.min(Number(value), Number.MAX_SAFE_INTEGER);
}
