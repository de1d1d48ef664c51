import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { GlossError, messageOf } from '../../common/errors';
import { CACHE_DIR } from './downloads';

export interface PinnedRepository {
  /** On GitHub, as `owner/name`. */
  repo: string;
  commit: string;
  /** The paths to take, or a pattern for them. By default all. */
  only?: string[] | RegExp;
}

/** A line of `git ls-tree`. */
export interface TreeFile {
  line: string;
  object: string;
  path: string;
}

/** Links and submodules have other modes, and Gloss reads neither. */
const PLAIN_FILE = /^100\d{3} blob (\w+)\t(.+)$/s;
/** Git itself never checks out such a path. */
const UNSAFE_PATH = /(^|[\\/])(\.\.|\.git)([\\/]|$)/i;

/**
 * The folder that holds a commit's files. The first call takes them from the clones in the folder that
 * `GLOSS_GIT_MIRROR` names, or else from GitHub.
 */
export function fetchRepository({ repo, commit, only }: PinnedRepository, cacheDir = CACHE_DIR): string {
  const part = only ? `_${createHash('sha256').update(String(only)).digest('hex').slice(0, 8)}` : '';
  const folder = join(cacheDir, 'repositories', `${repo.replace('/', '+')}_${commit.slice(0, 12)}${part}`);
  if (existsSync(folder)) return folder;
  mkdirSync(dirname(folder), { recursive: true });
  const partial = mkdtempSync(`${folder}.partial-`);
  try {
    const mirror = process.env.GLOSS_GIT_MIRROR;
    const gitDir = mirror ? mirrored(mirror, { repo, commit }) : join(partial, 'git');
    if (!mirror) fetched(gitDir, repo, [commit], 1, only && ['--filter=blob:none']);
    if (only) exportPart(gitDir, chosen(filesOf(gitDir, commit), only), join(partial, 'files'), !mirror);
    else exportCommit(gitDir, commit, join(partial, 'files'));
    if (!existsSync(folder)) renameSync(join(partial, 'files'), folder);
    return folder;
  } catch (error) {
    throw new GlossError(
      'bad-input',
      `Could not fetch ${repo} at ${commit}. See bench/README.md.\n${messageOf(error)}`,
    );
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}

/** A git directory that has these commits and their parents. */
export function fetchHistory(repo: string, commits: string[], cacheDir = CACHE_DIR): string {
  const mirror = process.env.GLOSS_GIT_MIRROR;
  if (mirror) return mirrored(mirror, { repo, commit: commits[0] });
  const gitDir = join(cacheDir, 'histories', `${repo.replace('/', '+')}.git`);
  const missing = commits.filter((commit) => !hasTree(gitDir, `${commit}^`));
  return missing.length > 0 ? fetched(gitDir, repo, missing, 2) : gitDir;
}

function hasTree(gitDir: string, commit: string): boolean {
  return spawnSync('git', ['--git-dir', gitDir, 'cat-file', '-e', `${commit}^{tree}`]).status === 0;
}

function mirrored(mirror: string, { repo, commit }: PinnedRepository): string {
  const clones = [repo, repo.replace('/', '+')].map((name) => resolve(process.env.INIT_CWD ?? '', mirror, name));
  const gitDir = clones
    .flatMap((clone) => ['', '.git', '/.git', '/repo', '/repo/.git'].map((end) => clone + end))
    .find((dir) => hasTree(dir, commit));
  if (!gitDir) throw new Error(`No clone in ${mirror}, which GLOSS_GIT_MIRROR names, has that commit.`);
  return gitDir;
}

function fetched(gitDir: string, repo: string, commits: string[], depth: number, options: string[] = []): string {
  console.error(`Fetching ${repo}`);
  git(['init', '--quiet', '--bare', gitDir]);
  git(['--git-dir', gitDir, 'config', 'remote.origin.url', `https://github.com/${repo}.git`]);
  git(['--git-dir', gitDir, 'fetch', '--quiet', `--depth=${depth}`, ...options, 'origin', ...commits]);
  return gitDir;
}

function chosen(files: TreeFile[], only: string[] | RegExp): TreeFile[] {
  const found = files.filter(({ path }) => (Array.isArray(only) ? only.includes(path) : only.test(path)));
  if (found.length < (Array.isArray(only) ? only.length : 1)) throw new Error(`The commit lacks some of ${only}.`);
  return found;
}

/** A data set's repository can be a hundred times the size of the files that are used, so only those are fetched. */
function exportPart(gitDir: string, files: TreeFile[], folder: string, needsFetch: boolean): void {
  if (needsFetch) {
    // Without the setting, the server takes the commit that is here as a sign that its files are too.
    const fetch = ['-c', 'fetch.negotiationAlgorithm=noop', 'fetch', '--quiet', '--no-tags', '--stdin', 'origin'];
    git(['--git-dir', gitDir, ...fetch], files.map(({ object }) => `${object}\n`).join(''));
  }
  if (!writeFiles(gitDir, files, folder)) throw new Error('Some of its files are missing.');
}

/** Unlike a checkout, this converts no line endings, runs no filter, and gets past files that a clone lacks. */
function exportCommit(gitDir: string, commit: string, folder: string): void {
  const files = filesOf(gitDir, commit);
  writeFiles(gitDir, files, folder);
  // With an index, a tracked file counts though an ignore rule matches it, as it does in a clone.
  git(['init', '--quiet', '--template=', folder]);
  git(['-C', folder, 'update-index', '-z', '--index-info'], files.map(({ line }) => `${line}\0`).join(''));
}

/** Returns whether the clone had them all. */
export function writeFiles(gitDir: string, files: TreeFile[], folder: string): boolean {
  const batch = git(['--git-dir', gitDir, 'cat-file', '--batch'], files.map(({ object }) => `${object}\n`).join(''));
  const missing: string[] = [];
  let at = 0;
  for (const { path } of files) {
    const start = batch.indexOf('\n', at) + 1;
    const [, type, size] = batch.toString('latin1', at, start - 1).split(' ');
    at = start;
    if (type === 'missing') {
      missing.push(path);
      continue;
    }
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), batch.subarray(start, start + Number(size)));
    at += Number(size) + 1;
  }
  if (missing.length) console.error(`${gitDir} lacks ${missing.length} of the commit's files, such as ${missing[0]}.`);
  return !missing.length;
}

export function filesOf(gitDir: string, commit: string): TreeFile[] {
  const lines = git(['--git-dir', gitDir, 'ls-tree', '-r', '-z', '--full-tree', commit]).toString().split('\0');
  return lines.flatMap((line) => {
    const [, object, path] = PLAIN_FILE.exec(line) ?? [];
    return path && !UNSAFE_PATH.test(path) ? [{ line, object, path }] : [];
  });
}

export function git(args: string[], input = ''): Buffer {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0' };
  return execFileSync('git', args, { input, env, stdio: 'pipe', maxBuffer: Infinity });
}
