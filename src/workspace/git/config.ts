import { homedir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import { Globs } from '../../text/globs';
import { readGitText } from './readGitFile';

export interface GitConfig {
  /** By lower-case name, such as `core.excludesfile`. The last value wins. */
  values: Map<string, string>;
  /** Every file that was looked for. */
  files: string[];
}

/** Git's own limit, which ends an include loop. */
const MAX_INCLUDE_DEPTH = 10;

/** Reads the system's, the user's and the repository's configuration, in git's order and with their includes. */
export function readGitConfig(gitDir: string, commonDir: string): GitConfig {
  const config: GitConfig = { values: new Map(), files: [] };
  const read = (file: string, depth: number): void => {
    config.files.push(file);
    for (const [name, value] of parseConfig(readGitText(file))) {
      config.values.set(name.toLowerCase(), value);
      if (depth < MAX_INCLUDE_DEPTH && isInclude(name, file, gitDir)) read(expandPath(value, dirname(file)), depth + 1);
    }
  };
  for (const file of [...sharedConfigFiles(), join(commonDir, 'config'), join(gitDir, 'config.worktree')])
    read(file, 0);
  return config;
}

export function isTrue(value = ''): boolean {
  return /^(true|yes|on|1)$/i.test(value);
}

export function expandPath(path: string, base: string): string {
  return path.startsWith('~/') ? join(home(), path.slice(2)) : resolve(base, path);
}

export function userGitFolder(): string {
  return join(process.env.XDG_CONFIG_HOME || join(home(), '.config'), 'git');
}

function home(): string {
  return process.env.HOME || homedir();
}

function sharedConfigFiles(): string[] {
  const { GIT_CONFIG_NOSYSTEM, GIT_CONFIG_SYSTEM = '/etc/gitconfig', GIT_CONFIG_GLOBAL } = process.env;
  return [
    ...(isTrue(GIT_CONFIG_NOSYSTEM) ? [] : [GIT_CONFIG_SYSTEM]),
    ...(GIT_CONFIG_GLOBAL ? [GIT_CONFIG_GLOBAL] : [join(userGitFolder(), 'config'), join(home(), '.gitconfig')]),
  ];
}

function isInclude(name: string, file: string, gitDir: string): boolean {
  if (name === 'include.path') return true;
  const [, anyCase, pattern] = /^includeif\.gitdir(\/i)?:(.+)\.path$/.exec(name) ?? [];
  if (!pattern) return false;
  const slashed = (path: string): string => path.replaceAll(sep, '/');
  const start = /^([~.]?\/|\w:)/.test(pattern) ? slashed(expandPath(pattern, dirname(file))) : `**/${pattern}`;
  const glob = pattern.endsWith('/') ? `${start.replace(/\/$/, '')}/**` : start;
  return new Globs([glob], { ignoreCase: anyCase !== undefined }).matches(slashed(gitDir));
}

/** Yields `section.subsection.key` and its value. Only the subsection keeps its letter case. */
function* parseConfig(text: string): Generator<[string, string]> {
  let section = '';
  for (const line of linesOf(text)) {
    const header = /^\s*\[([\w.-]+)(?:\s+"((?:[^"\\]|\\.)*)")?\]/.exec(line);
    if (header) section = header[1].toLowerCase() + (header[2] === undefined ? '' : `.${header[2]}`);
    const entry = /^\s*([a-z][\w-]*)\s*(?:=(.*))?/is.exec(line.slice(header?.[0].length ?? 0));
    if (entry) yield [`${section}.${entry[1].toLowerCase()}`, entry[2] === undefined ? 'true' : parseValue(entry[2])];
  }
}

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"`;
const COMMENT = String.raw`[#;][^\n]*`;
const QUOTED_OR_COMMENT_OR_ESCAPE = new RegExp(String.raw`${QUOTED}|${COMMENT}|\\.`, 'gs');

/** Without comments. A backslash at the end of a line joins the next one to it, unless it stands in a comment. */
function linesOf(text: string): string[] {
  const kept = (token: string): string => (/^[#;]/.test(token) ? '' : token.replaceAll('\\\n', ''));
  return text.replaceAll('\r\n', '\n').replace(QUOTED_OR_COMMENT_OR_ESCAPE, kept).split('\n');
}

function parseValue(written: string): string {
  return written.trim().replace(/\\(.)|"/g, '$1');
}
