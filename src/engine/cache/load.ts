import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Segment } from '../../index/segment';
import type { Model } from '../../model/model';
import type { ListedFile } from '../../workspace/fileTree';
import { CacheFile, readManifest } from './cacheFile';
import type { Manifest } from './manifest';
import { byFamily, type CacheName } from './names';

export interface Loaded extends Manifest {
  segment: Segment;
  file: CacheFile;
  isBorrowed: boolean;
}

/** Of a sample of another root's files, so many must be here too, with the same size, to make it a clone. */
const LEAST_SHARE_ALIKE = 0.25;

/** Undefined when the file is gone, damaged, or of another format or model. */
export async function loadFile(
  path: string,
  root: string,
  model: Model,
  isBorrowed: boolean,
): Promise<Loaded | undefined> {
  const file = attempt(() => new CacheFile(path));
  const segment = await file?.segment(root, model);
  const manifest = segment && attempt(() => file!.manifest());
  if (file && segment && manifest) return { ...manifest, segment, file, isBorrowed };
  file?.close();
  return undefined;
}

/** Made under other settings, it still has most files right, and the largest has the most. */
export function largestFamily(folder: string, names: CacheName[]): CacheName[] {
  return best(byFamily(names), (family) => family.reduce((sum, name) => sum + sizeOf(folder, name), 0));
}

/** The family that has the most of these files, going by its largest cache file. Empty if none is much like them. */
export function mostAlikeFamily(folder: string, names: CacheName[], listed: ListedFile[]): CacheName[] {
  const sizes = new Map(listed.map(({ path, size }) => [path, size]));
  return best(byFamily(names), (family) => {
    const [sample] = family.toSorted((a, b) => sizeOf(folder, b) - sizeOf(folder, a));
    const rows = attempt(() => readManifest(join(folder, sample.name)))?.rows ?? [];
    const alike = rows.filter(({ path, stamp }) => (stamp ? sizes.get(path) === stamp.size : sizes.has(path)));
    const share = alike.length / rows.length;
    return share >= LEAST_SHARE_ALIKE ? share * family.reduce((sum, name) => sum + sizeOf(folder, name), 0) : 0;
  });
}

function best(families: CacheName[][], worthOf: (family: CacheName[]) => number): CacheName[] {
  const [first] = families.map((family) => ({ family, worth: worthOf(family) })).sort((a, b) => b.worth - a.worth);
  return first?.worth > 0 ? first.family : [];
}

function sizeOf(folder: string, { name }: CacheName): number {
  return attempt(() => statSync(join(folder, name)).size) ?? 0;
}

/** Other processes change the folder at any time. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
