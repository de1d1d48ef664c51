import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { DiskTree } from '../../../src/workspace/disk/diskTree';

const base = realpathSync.native(mkdtempSync(join(tmpdir(), 'gloss-')));
after(() => rmSync(base, { recursive: true, force: true, maxRetries: 5 }));

/** A new folder with these files. A list of paths gives each a little text. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(base, 'f'));
  write(folder, files);
  return folder;
}

export function write(folder, files) {
  const entries = Array.isArray(files) ? files.map((path) => [path, 'text\n']) : Object.entries(files);
  for (const [path, content] of entries) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Gives git and Gloss a home folder with these files in place of the developer's. */
export function useHome(files = {}) {
  for (const name of Object.keys(process.env)) if (/^(GIT_|XDG_CONFIG_HOME)/.test(name)) delete process.env[name];
  process.env.GIT_CONFIG_NOSYSTEM = '1';
  return (process.env.HOME = folderWith(files));
}

export function git(folder, ...args) {
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'protocol.file.allow=always'];
  const all = [...settings.flatMap((setting) => ['-c', setting]), ...args];
  return execFileSync('git', all, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
}

export function repositoryWith(files = {}, ...initOptions) {
  const folder = folderWith(files);
  git(folder, 'init', '--quiet', '--template=', ...initOptions);
  return folder;
}

export function pathsOf(listing) {
  return listing.files.map(({ path }) => path).sort();
}

export async function listed(root, settings = {}) {
  return pathsOf(await new DiskTree({ roots: [root], ...settings }).list(root));
}
