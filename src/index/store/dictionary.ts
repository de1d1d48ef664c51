// A segment's posting lists. The keys are sorted, in blocks. An entry is: how many bytes its key shares with the one
// before, the length and bytes of the rest, the size of its postings, and then those or, if they are long, their place.
import { filterOf, mayHave } from './keyFilter';
import { encodedKey, hashOf } from './keyTable';
import type { PostingLists } from './part';
import type { Postings } from './postings';
import { postingsIn, VarintReader, VarintWriter } from './varints';

const KEYS_A_BLOCK = 64;
const LONGEST_INLINE = 24;
/** A query asks for each of its keys several times. */
const MOST_LISTS_KEPT = 24;
const NONE = new Uint32Array(0);

/** What stays in memory, to find a key's block. */
export interface DictionaryHead {
  filter: Int32Array;
  firstKeys: Uint8Array;
  keyBounds: Uint32Array;
  blockBounds: Uint32Array;
}

/** Appends the lists and then the blocks to `body`. */
export function writeDictionary(postings: Postings, body: VarintWriter): DictionaryHead {
  const { text, bounds } = postings.keys.contents();
  const { pool, starts, counts } = postings.contents();
  const ids = postings.keys.sortedIds();
  const [blocks, firstKeys] = [new VarintWriter(), new VarintWriter()];
  const hashes = new Int32Array(ids.length);
  const keyBounds = [0];
  const blockBounds: number[] = [];
  for (let at = 0; at < ids.length; at++) {
    const id = ids[at];
    const [start, end] = [bounds[id], bounds[id + 1]];
    hashes[at] = hashOf(text, start, end);
    let shared = 0;
    if (at % KEYS_A_BLOCK === 0) {
      blockBounds.push(blocks.length);
      firstKeys.copy(text, start, end);
      keyBounds.push(firstKeys.length);
    } else {
      const before = bounds[ids[at - 1]];
      const most = Math.min(bounds[ids[at - 1] + 1] - before, end - start);
      while (shared < most && text[before + shared] === text[start + shared]) shared++;
    }
    blocks.number(shared);
    blocks.number(end - start - shared);
    blocks.copy(text, start + shared, end);

    const place = body.length;
    body.postings(pool, starts[id], starts[id] + counts[id]);
    blocks.number(body.length - place);
    if (body.length - place > LONGEST_INLINE) {
      blocks.number(place);
    } else {
      blocks.copy(body.data, place, body.length);
      body.length = place;
    }
  }
  const base = body.length;
  body.append(blocks.values());
  return {
    filter: filterOf(hashes),
    firstKeys: firstKeys.values(),
    keyBounds: Uint32Array.from(keyBounds),
    blockBounds: Uint32Array.from([...blockBounds, blocks.length], (bound) => base + bound),
  };
}

export class Dictionary implements PostingLists {
  private readonly kept = new Map<string, Uint32Array>();

  constructor(
    private readonly head: DictionaryHead,
    private readonly read: (start: number, end: number) => Uint8Array,
  ) {}

  of(key: string): Uint32Array {
    const { bytes, hash } = encodedKey(key);
    if (!mayHave(this.head.filter, hash)) return NONE;
    let postings = this.kept.get(key);
    if (!postings) {
      if (this.kept.size === MOST_LISTS_KEPT) this.kept.delete(this.kept.keys().next().value!);
      this.kept.set(key, (postings = this.find(bytes)));
    }
    return postings;
  }

  forEach(prefix: string, visit: (key: Uint8Array, postings: Uint32Array) => void): void {
    const { bytes } = encodedKey(prefix);
    for (let block = this.blockOf(bytes); block < this.head.blockBounds.length - 1; block++) {
      // A copy, since reading a long list may take the block's place.
      for (const entry = new Entries(new Uint8Array(this.bytesOf(block))); entry.next();) {
        const order = compare(key, 0, Math.min(entry.keyLength, bytes.length), bytes);
        if (order > 0) return;
        if (order === 0) visit(key.subarray(0, entry.keyLength), this.postingsOf(entry));
      }
    }
  }

  private find(bytes: Uint8Array): Uint32Array {
    for (const entry = new Entries(this.bytesOf(this.blockOf(bytes))); entry.next();) {
      const order = compare(key, 0, entry.keyLength, bytes);
      if (order >= 0) return order === 0 ? this.postingsOf(entry).slice() : NONE;
    }
    return NONE;
  }

  /** The last block that does not start after the key, or else the first. */
  private blockOf(bytes: Uint8Array): number {
    const { firstKeys, keyBounds } = this.head;
    let low = 0;
    for (let high = keyBounds.length - 1; high - low > 1;) {
      const middle = (low + high) >>> 1;
      if (compare(firstKeys, keyBounds[middle], keyBounds[middle + 1], bytes) <= 0) low = middle;
      else high = middle;
    }
    return low;
  }

  private bytesOf(block: number): Uint8Array {
    return this.read(this.head.blockBounds[block], this.head.blockBounds[block + 1]);
  }

  private postingsOf({ bytes, place, size }: Entries): Uint32Array {
    if (size <= LONGEST_INLINE) return postingsIn(bytes, place, place + size);
    return postingsIn(this.read(place, place + size), 0, size);
  }
}

/** Of the entry that was read last. */
let key = new Uint8Array(256);

/** Steps through a block. */
class Entries extends VarintReader {
  keyLength = 0;
  /** Of its postings: in the block if they are short, and else in the segment's body. */
  place = 0;
  size = 0;

  next(): boolean {
    if (this.at === this.bytes.length) return false;
    const shared = this.number();
    this.keyLength = shared + this.number();
    if (key.length < this.keyLength) key = Uint8Array.from({ length: 2 * this.keyLength }, (_, at) => key[at]);
    for (let to = shared; to < this.keyLength; to++) key[to] = this.bytes[this.at++];
    this.size = this.number();
    this.place = this.size > LONGEST_INLINE ? this.number() : (this.at += this.size) - this.size;
    return true;
  }
}

function compare(text: Uint8Array, start: number, end: number, other: Uint8Array): number {
  const most = Math.min(end - start, other.length);
  for (let at = 0; at < most; at++) if (text[start + at] !== other[at]) return text[start + at] - other[at];
  return end - start - other.length;
}
