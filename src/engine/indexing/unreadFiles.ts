import binaryExtensions from 'binary-extensions';
import { isNeverRead } from '../../passages/languages';
import type { UnreadType } from '../../protocol/engine';
import { nameOf } from '../../workspace/paths';

/** Nobody looks for an answer in these, so naming them would only hide the types that matter. */
const WITHOUT_PROSE = new Set([...binaryExtensions, 'svg', 'map', 'lock', 'wasm'].map((extension) => `.${extension}`));

/** The files of a root that count, but are of a type that Gloss has no reader for. */
export class UnreadFiles {
  private readonly all = new Set<string>();
  readonly countsByType = new Map<string, number>();

  paths(): string[] {
    return [...this.all];
  }

  add(path: string): void {
    if (this.all.has(path) || !mayHoldProse(path)) return;
    this.all.add(path);
    this.count(path, 1);
  }

  delete(path: string): void {
    if (this.all.delete(path)) this.count(path, -1);
  }

  private count(path: string, change: number): void {
    const count = (this.countsByType.get(typeOf(path)) ?? 0) + change;
    if (count === 0) this.countsByType.delete(typeOf(path));
    else this.countsByType.set(typeOf(path), count);
  }
}

export function mayHoldProse(path: string): boolean {
  return !WITHOUT_PROSE.has(typeOf(path)) && !isNeverRead(path);
}

/** The extension with its dot, or the name of a file that has none. */
export function typeOf(path: string): string {
  const name = nameOf(path);
  return name.includes('.') ? name.slice(name.lastIndexOf('.')).toLowerCase() : name;
}

/** The commonest first. */
export function unreadTypes(ofRoots: UnreadFiles[]): UnreadType[] {
  const counts = new Map<string, number>();
  for (const { countsByType } of ofRoots) {
    for (const [type, files] of countsByType) counts.set(type, (counts.get(type) ?? 0) + files);
  }
  return [...counts]
    .map(([type, files]) => ({ type, files }))
    .sort((a, b) => b.files - a.files || (a.type < b.type ? -1 : 1));
}
