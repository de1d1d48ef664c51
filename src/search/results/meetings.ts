import { occurrencesOf } from '../../index/occurrences';
import type { PassageRef } from '../../index/passageRef';
import type { Meeting } from '../../protocol/search';
import { termsOfWord } from '../../text/terms';
import { isUnspaced, words } from '../../text/words';
import type { Query } from '../query/query';
import type { Likeness } from './explain';
import { isNoise, WEAKEST_CELL } from './highlights';

/** The fields whose words are not at hand, in the order in which they are named. */
const OTHER_FIELDS = [
  ['keywords', 'code'],
  ['body', undefined],
  ['fileName', 'file name'],
  ['context', 'path or headings'],
] as const;

/** What each word of the query met in a passage. Filler words are no keywords, and so are left out. */
export function meetingsOf(query: Query, passage: PassageRef, likeness: Likeness): Meeting[] {
  const { title, text } = passage.read();
  const written = [
    ...words(text).map((word) => ({ word: word.text, where: undefined })),
    ...words(title).map((word) => ({ word: word.text, where: 'title' as const })),
  ];
  const termsByWord = new Map<string, string[]>();
  // The whole of an identifier comes after its parts, and says more than they do.
  for (const { typed, term } of query.keywords) termsByWord.set(typed, [term, ...(termsByWord.get(typed) ?? [])]);
  // What one word of the query has found outright says nothing of another.
  const asked = new Set(query.keywords.map(({ term }) => term));
  const isAsked = (word: string): boolean => asked.has(termsOfWord(word).at(-1)?.text ?? '');

  return Array.from(termsByWord, ([queryWord, terms]): Meeting => {
    for (const term of terms) {
      const same = written.find(({ word }) => termsOfWord(word).some((other) => other.text === term));
      if (!same) continue;
      const passageWord = isUnspaced(same.word) ? term : same.word;
      return { queryWord, how: 'same', passageWord, ...(same.where && { where: same.where }) };
    }
    const counts = terms.flatMap((term) => occurrencesOf(term, [passage])[0] ?? []);
    const field = OTHER_FIELDS.find(([name]) => counts.some((count) => count[name] > 0));
    if (field) return { queryWord, how: 'same', ...(field[1] && { where: field[1] }) };
    const [best] = likeness(queryWord)
      .filter(({ word, value }) => value >= WEAKEST_CELL && !isNoise(word) && !isAsked(word))
      .sort((a, b) => b.value - a.value);
    return best ? { queryWord, how: 'similar', passageWord: best.word } : { queryWord, how: 'none' };
  });
}
