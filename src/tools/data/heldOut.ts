import { crc32 } from 'node:zlib';
import { fold, words } from '../../text/words';

/** One query in ten is never trained on. The text alone decides, so every run and every file agrees on which. */
export function isHeldOut(query: string): boolean {
  return stableHash(query) % 10 === 0;
}

/** The same for texts that differ only in case and punctuation. */
export function stableHash(text: string): number {
  return crc32(words(fold(text)).reduce((joined, word) => `${joined} ${word.text}`, ''));
}

/** A fixed random order, so that a larger sample holds a smaller one. */
export function inHashOrder<T>(items: T[], textOf: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, hash: stableHash(textOf(item)) }))
    .sort((a, b) => a.hash - b.hash)
    .map(({ item }) => item);
}
