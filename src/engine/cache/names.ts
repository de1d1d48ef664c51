// A cache file's name has four parts: its root, its variant (the model and the readers), its settings, and its own,
// which starts with the time of writing. The files that agree in the first three are a family, and make up one index.
import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { placeOf } from '../../workspace/disk/diskTree';
import { shortHash } from '../indexing/fingerprint';

export interface CacheName {
  name: string;
  root: string;
  variant: string;
  family: string;
  /** The process that is writing it, or was. Only a temporary file has one. */
  writer?: number;
}

const PART = '[\\da-f]{24}';
/** The folder is the user's choice and may hold anything else. Files of earlier formats must be found, to be removed. */
const OWN_NAME = new RegExp(
  `^(?<family>(?<root>${PART})-(?<variant>${PART})(?:-${PART})?)(?:-${PART})*\\.gloss-index(?:\\.(?<writer>\\d+)(?:\\.[\\da-f]{8})?\\.tmp)?$`,
);
const TIME_DIGITS = 14;
const EXTENSION = '.gloss-index';
let lastTime = 0;

/** Those that have this start, newest first within a family. Empty if the folder cannot be read. */
export function namesIn(folder: string, start = ''): CacheName[] {
  try {
    return readdirSync(folder)
      .filter((name) => name.startsWith(start))
      .sort()
      .reverse()
      .flatMap(parsed);
  } catch {
    return [];
  }
}

function parsed(name: string): CacheName[] {
  const parts = OWN_NAME.exec(name)?.groups;
  if (!parts) return [];
  const { root, variant, family, writer } = parts;
  return [{ name, root, variant, family, writer: writer ? Number(writer) : undefined }];
}

/** The same for all names of one folder. */
export function rootPartOf(root: string): string {
  return shortHash(placeOf(root));
}

/** Settings have families of their own, so that one narrow search does not cost the index of the whole root. */
export function familyOf(root: string, variant: string, snapshotKey: string): string {
  return `${rootPartOf(root)}-${variant}-${shortHash(root, snapshotKey)}`;
}

/** No name is used twice: Windows cannot replace a file that is open, but can remove it. */
export function newName(family: string): string {
  lastTime = Math.max(lastTime + 1, Date.now() * 1000);
  return withRandomEnd(`${family}-${lastTime.toString(16).padStart(TIME_DIGITS, '0')}`);
}

/** Another name of the same family and time. */
export function nameLike(name: string): string {
  return withRandomEnd(name.slice(0, TIME_DIGITS - 24 - EXTENSION.length));
}

function withRandomEnd(start: string): string {
  return `${start}${randomBytes((24 - TIME_DIGITS) / 2).toString('hex')}${EXTENSION}`;
}

export function byFamily<T extends CacheName>(names: T[]): T[][] {
  const families = new Map<string, T[]>();
  for (const name of names) (families.get(name.family) ?? families.set(name.family, []).get(name.family)!).push(name);
  return [...families.values()];
}
