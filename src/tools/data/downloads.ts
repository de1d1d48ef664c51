import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { GlossError, messageOf } from '../../common/errors';

/** Downloads, teacher states and checkpoints. Anything in it can be deleted. */
export const CACHE_DIR = resolve(__dirname, '../../../.cache');

export interface PinnedPackage {
  registry: 'npm' | 'debian';
  name: string;
  version: string;
}

const run = promisify(execFile);

/** The folder that holds a package's files. The first call fetches and unpacks it. */
export async function fetchPackage({ registry, name, version }: PinnedPackage): Promise<string> {
  const folder = join(CACHE_DIR, 'packages', `${name}_${version}`.replace(/[/:]/g, '-'));
  if (existsSync(folder)) return folder;
  await mkdir(dirname(folder), { recursive: true });
  const cwd = await mkdtemp(`${folder}.partial-`);
  try {
    if (registry === 'npm') await run('npm', ['pack', '--silent', `${name}@${version}`], { cwd });
    else await run('apt-get', ['download', `${name}=${version}`], { cwd });
    const [archive] = await readdir(cwd);
    await mkdir(join(cwd, 'files'));
    if (registry === 'npm') await run('tar', ['xzf', archive, '-C', 'files', '--strip-components=1'], { cwd });
    else await run('dpkg-deb', ['-x', archive, 'files'], { cwd });
    await rename(join(cwd, 'files'), folder);
    return folder;
  } catch (error) {
    const hint = registry === 'debian' ? ' It needs the package lists of Debian 12 (apt-get update).' : '';
    throw new GlossError('bad-input', `Could not fetch ${name} ${version}.${hint}\n${messageOf(error)}`);
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

/** The local copy of a file on the Hugging Face hub. The first call fetches it. */
export async function fetchModelFile(repository: string, file: string): Promise<string> {
  const path = join(CACHE_DIR, 'models', repository, file);
  if (existsSync(path)) return path;
  const url = `https://huggingface.co/${repository}/resolve/main/${file}`;
  const response = await fetch(url).catch((error: unknown) => {
    throw new GlossError('bad-input', `Could not fetch ${url}: ${messageOf(error)}. Check the connection.`);
  });
  if (!response.ok) throw new GlossError('bad-input', `Could not fetch ${url}: HTTP ${response.status}.`);
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, Buffer.from(await response.arrayBuffer()));
  return path;
}
