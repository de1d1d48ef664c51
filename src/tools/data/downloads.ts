import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { GlossError, messageOf } from '../../common/errors';
import { PINNED_MODELS } from './modelFiles';

/** Downloads, teacher states and checkpoints. Anything in it can be deleted. */
export const CACHE_DIR = resolve(__dirname, '../../../.cache');

export interface PinnedPackage {
  registry: 'npm' | 'debian';
  name: string;
  version: string;
  /** A tarball inside the package, whose one folder takes the package's place, less the files of `without`. */
  inner?: { tarball: string; without: string[] };
}

/** Where downloads come from and go to. */
const PLACES = {
  cacheDir: CACHE_DIR,
  snapshot: 'https://snapshot.debian.org',
  hub: 'https://huggingface.co',
  models: PINNED_MODELS,
};

const run = promisify(execFile);

/** The folder that holds a package's files. The first call fetches and unpacks it. */
export async function fetchPackage(pinned: PinnedPackage, places: Partial<typeof PLACES> = {}): Promise<string> {
  const { registry, name, version, inner } = pinned;
  const { cacheDir, snapshot } = { ...PLACES, ...places };
  const folder = join(cacheDir, 'packages', `${name}_${version}`.replace(/[/:]/g, '-'));
  if (existsSync(folder)) return folder;
  await mkdir(dirname(folder), { recursive: true });
  const cwd = await mkdtemp(`${folder}.partial-`);
  try {
    const archive = registry === 'npm' ? await npmArchive(pinned, cwd) : await debianArchive(pinned, cwd, snapshot);
    if (registry === 'npm') await untar(archive, 'files', cwd);
    else await run('dpkg-deb', ['-x', archive, 'files'], { cwd });
    if (inner) await untar(`files/${inner.tarball}`, 'inner', cwd);
    for (const path of inner?.without ?? []) await rm(join(cwd, 'inner', path));
    await rename(join(cwd, inner ? 'inner' : 'files'), folder);
    return folder;
  } catch (error) {
    throw new GlossError('bad-input', `Could not fetch ${name} ${version}.\n${messageOf(error)}`);
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

/** Puts what is in a tarball's one folder into a new folder. */
async function untar(tarball: string, into: string, cwd: string): Promise<void> {
  await mkdir(join(cwd, into));
  await run('tar', ['xf', tarball, '-C', into, '--strip-components=1'], { cwd });
}

async function npmArchive({ name, version }: PinnedPackage, cwd: string): Promise<string> {
  await run('npm', ['pack', '--silent', `${name}@${version}`], { cwd });
  return (await readdir(cwd))[0];
}

/** Debian's mirrors drop a version once it is superseded. Its snapshot archive keeps them all. */
async function debianArchive(pinned: PinnedPackage, cwd: string, snapshot: string): Promise<string> {
  try {
    await run('apt-get', ['download', `${pinned.name}=${pinned.version}`], { cwd });
    return (await readdir(cwd))[0];
  } catch (aptError) {
    const bytes = await fromSnapshot(pinned, snapshot).catch((error: unknown) => {
      throw new Error(`${messageOf(aptError).trim()}\n${messageOf(error)}`);
    });
    await writeFile(join(cwd, 'snapshot.deb'), bytes);
    return 'snapshot.deb';
  }
}

/** Only a package's text is read, so amd64's serves on any machine. The archive names a file by its SHA-1. */
async function fromSnapshot({ name, version }: PinnedPackage, snapshot: string): Promise<Buffer> {
  const listing = `${snapshot}/mr/binary/${encodeURIComponent(name)}/${encodeURIComponent(version)}/binfiles`;
  const { result }: { result: { architecture: string; hash: string }[] } = JSON.parse(String(await download(listing)));
  const file = result.find(({ architecture }) => ['all', 'amd64'].includes(architecture));
  if (!file) throw new Error(`${listing} lists no file for amd64.`);
  return download(`${snapshot}/file/${file.hash}`, { algorithm: 'sha1', hex: file.hash });
}

/** The local copy of a pinned file on the Hugging Face hub. It is fetched if it is missing or not the pinned one. */
export async function fetchModelFile(
  repository: string,
  file: string,
  places: Partial<typeof PLACES> = {},
): Promise<string> {
  const { cacheDir, hub, models } = { ...PLACES, ...places };
  const hex = models[repository]?.files[file];
  if (!hex) throw new Error(`${repository}/${file} has no checksum in src/tools/data/modelFiles.ts.`);
  const path = join(cacheDir, 'models', repository, file);
  if (existsSync(path) && (await sha256Of(path)) === hex) return path;
  const at = (revision: string): Promise<Buffer> =>
    download(`${hub}/${repository}/resolve/${revision}/${file}`, { algorithm: 'sha256', hex });
  // A mirror of the hub may have only the main branch.
  const bytes = await at(models[repository].commit).catch(() => at('main'));
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, bytes);
  return path;
}

async function download(url: string, checksum?: { algorithm: string; hex: string }): Promise<Buffer> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const bytes = Buffer.from(await response.arrayBuffer());
    if (checksum && createHash(checksum.algorithm).update(bytes).digest('hex') !== checksum.hex) {
      throw new Error(`its checksum is not ${checksum.hex}`);
    }
    return bytes;
  } catch (error) {
    throw new GlossError('bad-input', `Could not fetch ${url}: ${messageOf(error)}.`);
  }
}

/** In chunks, since the speed benchmark measures the peers' peak memory. */
async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex');
}
