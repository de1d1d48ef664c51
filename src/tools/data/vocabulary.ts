import { WordPieces } from '../../text/wordPieces';
import { isUnspaced, namesOf, words } from '../../text/words';

/** What `WordPieces` can produce. The teacher's other pieces are punctuation, other scripts and placeholders. */
const REACHABLE = /^(?:(?:##)?(?:[a-z]+|\d+)|['+#])$/;
const WORD = /^[a-z]{2,20}(?:'[a-z]+)?$|^[a-z]+(?:\+\+|#)$|^i'[a-z]+$/;

/**
 * The teacher's word pieces, and the commonest words of the texts that it has to cut up. Without them `mutex` would be
 * `mute` and `##x`, which a mean of embeddings cannot put together again.
 */
export function extendVocabulary(teacher: WordPieces, texts: Iterable<string>, addedWords: number): WordPieces {
  const counts = new Map<string, number>();
  for (const text of texts) {
    const parts = words(text).flatMap((word) => (isUnspaced(word.text) ? [] : namesOf(word.text).flat()));
    for (const part of new Set(parts.map(({ text }) => text))) counts.set(part, (counts.get(part) ?? 0) + 1);
  }
  const added = [...counts]
    .filter(([word]) => WORD.test(word) && teacher.idOf(word) === undefined)
    .sort(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1))
    .slice(0, addedWords)
    .map(([word]) => word);
  return new WordPieces([...teacher.vocabulary.filter((piece) => REACHABLE.test(piece)), ...added]);
}
