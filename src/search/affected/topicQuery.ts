import { idf } from '../../index/bm25';
import type { PassageIndex } from '../../index/passageIndex';
import { keysOfWord } from '../../index/wordKeys';
import type { Query } from '../query/query';
import type { Searcher } from '../searcher';
import { isProductCode } from './changedFile';
import type { Topic } from './topics';

const MOST_WORDS = 40;
/** What a word counts for, beside one that the product's code gained or lost. */
const SHARES = { name: 1, near: 0.3, inTests: 0.3 };

/** The most telling words of some topics, by how often they changed and how rare they are. Each has its weight. */
export function wordsOf(topics: Topic[], index: PassageIndex): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { change, name, changed, near } of topics) {
    const share = isProductCode(change) ? 1 : SHARES.inTests;
    const add = (word: string, count: number): unknown => counts.set(word, (counts.get(word) ?? 0) + share * count);
    add(name, SHARES.name);
    for (const [word, count] of changed) add(word, Math.sqrt(count));
    for (const [word, count] of near) add(word, SHARES.near * Math.sqrt(count));
  }
  const weighted = [...counts].map(([word, count]) => {
    const rarities = keysOfWord(word).terms.map((term) => rarityOf(term, index));
    return { word, weight: Math.log1p(count), worth: Math.log1p(count) * Math.max(0, ...rarities) };
  });
  const best = weighted.sort((a, b) => b.worth - a.worth).slice(0, MOST_WORDS);
  return new Map(best.map(({ word, weight }) => [word, weight]));
}

export function queryOf(words: Map<string, number>, searcher: Searcher): Query {
  const byTerm = new Map<string, number>();
  for (const [word, weight] of words) {
    for (const term of keysOfWord(word).terms) byTerm.set(term, Math.hypot(byTerm.get(term) ?? 0, weight));
  }
  const query = searcher.read([...words.keys()].join(' '), { verbatim: true });
  const keywords = query.keywords.map((keyword) => ({
    ...keyword,
    weight: keyword.weight * (byTerm.get(keyword.term) ?? 0),
  }));
  return { ...query, keywords };
}

/** 0 for a key that no passage has, since it can find none. */
export function rarityOf(key: string, index: PassageIndex): number {
  const count = index.passagesWith(key);
  return count && idf(count, index.passageCount);
}
