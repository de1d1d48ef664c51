export interface Pair {
  query: string;
  answer: string;
}

const [FEWEST_WORDS, MOST_WORDS] = [8, 28];

/** A text's whole sentences, each split at its first comma that leaves two clauses of the paper's length. */
export function clausePairs(text: string): Pair[] {
  return text
    .split(/(?<=[.?!])\s+(?=\p{Lu})|\n/u)
    .filter((sentence) => /^\p{Lu}.*[.?!]$/u.test(sentence))
    .flatMap((sentence) => {
      const words = sentence.split(/\s+/);
      const fits = (count: number): boolean => count >= FEWEST_WORDS && count <= MOST_WORDS;
      const cut = 1 + words.findIndex((word, at) => word.endsWith(',') && fits(at + 1) && fits(words.length - at - 1));
      return cut ? [{ query: words.slice(0, cut).join(' '), answer: words.slice(cut).join(' ') }] : [];
    });
}
