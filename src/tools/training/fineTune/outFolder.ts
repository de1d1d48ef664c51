import { createHash } from 'node:crypto';
import { constants, existsSync, readFileSync } from 'node:fs';
import {
  access,
  chmod,
  chown,
  cp,
  mkdir,
  mkdtemp,
  readdir,
  realpath,
  rename,
  rm,
  stat,
  writeFile,
} from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { GlossError, messageOf } from '../../../common/errors';

const README = 'README.md';
/** The card's name where the user has written a README of their own. */
const SECOND_CARD = 'MODEL_CARD.md';
const MODEL_FILES = ['model.json', 'vocab.txt', 'weights.bin'];
/** File browsers leave these in any folder that they show. */
const LITTER = ['.DS_Store', 'Thumbs.db', 'desktop.ini'];

/** Throws unless the folder can be written and is new, empty, or holds a model and nothing else. Returns its real path. */
export async function checkOutFolder(out: string): Promise<string> {
  try {
    const folder = existsSync(out) ? await realpath(out) : resolve(out);
    const names = existsSync(folder) ? (await readdir(folder)).filter((name) => !LITTER.includes(name)) : [];
    const isModel = MODEL_FILES.every((name) => names.includes(name));
    const other = names.find(
      (name) =>
        !isModel ||
        !([...MODEL_FILES, README].includes(name) || (name === SECOND_CARD && isUneditedCard(join(folder, name)))),
    );
    if (other) throw new Error(`it holds ${other}, which would be lost`);
    let parent = dirname(folder);
    while (!existsSync(parent) && parent !== dirname(parent)) parent = dirname(parent);
    await access(`${parent}/`, constants.W_OK);
    return folder;
  } catch (error) {
    const remedy = 'Give --out a new or empty folder, or one that holds only a model.';
    throw new GlossError('bad-input', `The model cannot be written to ${out}: ${messageOf(error)}. ${remedy}`);
  }
}

/**
 * Has `write` fill a folder beside `out`, adds the card, and only then swaps the two. If anything fails, `out` is as
 * it was. It stays as private as it was, and keeps a README that the user wrote or edited.
 */
export async function replaceFolder(
  out: string,
  card: string,
  write: (folder: string) => Promise<void>,
): Promise<void> {
  const folder = await checkOutFolder(out);
  await mkdir(dirname(folder), { recursive: true });
  const staging = await mkdtemp(join(dirname(folder), `.${basename(folder)}-`));
  const [fresh, old] = [join(staging, 'new'), join(staging, 'old')];
  try {
    await mkdir(fresh);
    await write(fresh);
    const keepsReadme = existsSync(join(folder, README)) && !isUneditedCard(join(folder, README));
    await writeFile(join(fresh, keepsReadme ? SECOND_CARD : README), card + sealOf(card));
    if (existsSync(folder)) await copyPermissions(folder, fresh);
    if (keepsReadme)
      await cp(join(folder, README), join(fresh, README), { preserveTimestamps: true, verbatimSymlinks: true });
    if (existsSync(folder)) await rename(folder, old);
    await rename(fresh, folder);
  } finally {
    if (existsSync(old) && !existsSync(folder)) await rename(old, folder);
    await rm(staging, { recursive: true, force: true });
  }
}

/** A card's last line, by which a later run knows that nobody has changed it. */
function sealOf(card: string): string {
  const checksum = createHash('sha256').update(card).digest('hex').slice(0, 16);
  return `\n<!-- Training replaces this card unless you edit it. ${checksum} -->\n`;
}

function isUneditedCard(path: string): boolean {
  const text = readFileSync(path, 'utf8');
  return text.endsWith(sealOf(text.slice(0, -sealOf('').length)));
}

/** A file is then no more open than its folder, or than the file that it replaces. */
async function copyPermissions(from: string, to: string): Promise<void> {
  const { mode, uid, gid } = await stat(from);
  const giveTo = async (path: string, wanted: number): Promise<void> => {
    const sameOwners = await chown(path, uid, gid).then(
      () => true,
      () => false,
    );
    // What one group was allowed must not pass to another.
    await chmod(path, sameOwners ? wanted : wanted & ~0o070);
  };
  for (const name of await readdir(to)) {
    const like = existsSync(join(from, name)) ? join(from, name) : join(to, name);
    await giveTo(join(to, name), (await stat(like)).mode & mode & 0o666);
  }
  await giveTo(to, mode);
}
