import type { PassageIndex } from '../../index/passageIndex';
import { compareText } from '../../index/passageRef';
import type { StoredFile } from '../../index/store/storedFile';
import { pieceIdf } from '../../model/matcher';
import type { Model } from '../../model/model';
import { entriesOf, isOwn, type Entry } from './entry';

/** All the entries of a workspace, and how rare each word is among them. Nothing outside the FAQ counts. */
export class Collection {
  /** One entry for each set of copies, with the others. */
  readonly copies = new Map<Entry, Entry[]>();
  readonly meanLength: number;
  private readonly byTerm = new Map<string, Entry[]>();
  private readonly pieceCounts: Uint32Array;

  /** The entries come by place. */
  constructor(
    readonly model: Model,
    readonly entries: Entry[],
  ) {
    const groups = new Map<string, Entry[]>();
    for (const entry of entries) append(groups, entry.copyKey, entry);
    this.pieceCounts = new Uint32Array(model.pieces.vocabulary.length);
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
      for (const at of shown.passages) for (const id of shown.file.ids(at)) pieces.add(id);
      for (const id of pieces) this.pieceCounts[id]++;
    }
    this.meanLength = length / this.size || 1;
  }

  /** Without copies. */
  get size(): number {
    return this.copies.size;
  }

  withTerm(term: string): Entry[] {
    return this.byTerm.get(term) ?? [];
  }

  termIdf(term: string): number {
    return pieceIdf(this.withTerm(term).length, this.size);
  }

  pieceIdf(id: number): number {
    return pieceIdf(this.pieceCounts[id], this.size);
  }

  /** The share of the terms, by rarity, that `among` has. */
  coverage(terms: Iterable<string>, among: { has(term: string): boolean }): number {
    let [found, total] = [0, 0];
    for (const term of terms) {
      const idf = this.termIdf(term);
      total += idf;
      if (among.has(term)) found += idf;
    }
    return total && found / total;
  }
}

/** The index's entries as they are now. Only a file that has changed is read again. */
export function currentCollection(index: PassageIndex): () => Collection {
  const byFile = new WeakMap<StoredFile, Entry[]>();
  let [revision, collection] = [-1, new Collection(index.model, [])];
  return () => {
    if (revision === index.revision) return collection;
    const entries = index.rootIndexes().flatMap((root) =>
      [...root.files.values()]
        .filter((file) => file.summary.faqEntryCount)
        .sort((a, b) => compareText(a.path, b.path))
        .flatMap((file) => byFile.get(file) ?? byFile.set(file, entriesOf(root, file)).get(file)!),
    );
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
