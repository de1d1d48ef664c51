import { constants, existsSync } from 'node:fs';
import { access, mkdir, mkdtemp, readdir, realpath, rename, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { GlossError, messageOf } from '../../../common/errors';

export const CARD_FILE = 'README.md';
const MODEL_FILES = ['model.json', 'vocab.txt', 'weights.bin'];
/** File browsers leave these in any folder that they show. */
const LITTER = ['.DS_Store', 'Thumbs.db', 'desktop.ini'];

/** Throws unless the folder can be written and is new, empty, or holds a model and nothing else. Returns its real path. */
export async function checkOutFolder(out: string): Promise<string> {
  try {
    const folder = existsSync(out) ? await realpath(out) : resolve(out);
    const names = existsSync(folder) ? (await readdir(folder)).filter((name) => !LITTER.includes(name)) : [];
    const isModel = MODEL_FILES.every((name) => names.includes(name));
    const other = names.find((name) => !isModel || ![...MODEL_FILES, CARD_FILE].includes(name));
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

/** Has `write` fill a folder beside `out`, and only then swaps the two. If anything fails, `out` is as it was. */
export async function replaceFolder(out: string, write: (folder: string) => Promise<void>): Promise<void> {
  const folder = await checkOutFolder(out);
  await mkdir(dirname(folder), { recursive: true });
  const staging = await mkdtemp(join(dirname(folder), `.${basename(folder)}-`));
  const [fresh, old] = [join(staging, 'new'), join(staging, 'old')];
  try {
    await mkdir(fresh);
    await write(fresh);
    if (existsSync(folder)) await rename(folder, old);
    await rename(fresh, folder);
  } finally {
    if (existsSync(old) && !existsSync(folder)) await rename(old, folder);
    await rm(staging, { recursive: true, force: true });
  }
}
