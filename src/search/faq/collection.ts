import { idf } from '../../index/bm25';
import type { PassageIndex } from '../../index/passageIndex';
import type { IndexedFile } from '../../index/passageRef';
import type { Model } from '../../model/model';
import { entriesOf, isOwn, type PreparedEntry } from './entry';
import { FaqVectors } from './vectors';

/** All the entries of a workspace, and how rare each word is among them. Nothing outside the FAQ counts. */
export class Collection {
  /** One entry for each set of copies, with the others. */
  readonly copies = new Map<PreparedEntry, PreparedEntry[]>();
  readonly meanLength: number;
  readonly vectors: FaqVectors = new FaqVectors(this);
  private readonly byTerm = new Map<string, PreparedEntry[]>();
  private readonly pieceCounts: Uint32Array;

  /** The entries come by place. */
  constructor(
    readonly model: Model,
    readonly entries: PreparedEntry[],
  ) {
    const groups = new Map<string, PreparedEntry[]>();
    for (const entry of entries) append(groups, entry.copyKey, entry);
    this.pieceCounts = new Uint32Array(model.pieces.size);
    let length = 0;
    for (const group of groups.values()) {
      const shown = group.find(isOwn) ?? group[0];
      this.copies.set(
        shown,
        group.filter((entry) => entry !== shown),
      );
      length += shown.length;
      for (const term of shown.termCounts.keys()) append(this.byTerm, term, shown);
      const pieces = new Set(shown.question.ids);
      for (const passage of shown.passages) for (const id of passage.ids()) pieces.add(id);
      for (const id of pieces) this.pieceCounts[id]++;
    }
    this.meanLength = length / this.size || 1;
  }

  /** Without copies. */
  get size(): number {
    return this.copies.size;
  }

  withTerm(term: string): PreparedEntry[] {
    return this.byTerm.get(term) ?? [];
  }

  termIdf(term: string): number {
    return idf(this.withTerm(term).length, this.size);
  }

  pieceIdf(id: number): number {
    return idf(this.pieceCounts[id], this.size);
  }

  /** The share of the terms, by rarity, that `among` has. */
  coverage(terms: Iterable<string>, among: { has(term: string): boolean }): number {
    let [found, total] = [0, 0];
    for (const term of terms) {
      const rarity = this.termIdf(term);
      total += rarity;
      if (among.has(term)) found += rarity;
    }
    return total && found / total;
  }
}

/** The index's entries as they are now. Only a file that has changed is read again. */
export function currentCollection(index: PassageIndex): () => Collection {
  const byFile = new WeakMap<IndexedFile, PreparedEntry[]>();
  let [revision, collection] = [-1, new Collection(index.model, [])];
  return () => {
    if (revision === index.revision) return collection;
    const entries = index
      .faqFiles()
      .flatMap(({ root, file }) => byFile.get(file) ?? byFile.set(file, entriesOf(index, root, file)).get(file)!);
    const before = collection.entries;
    if (entries.length !== before.length || entries.some((entry, at) => entry !== before[at]))
      collection = new Collection(index.model, entries);
    revision = index.revision;
    return collection;
  };
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
