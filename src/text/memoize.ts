const MOST_WORDS = 30_000;

/** Remembers the result for each word, since a workspace repeats few words many times. Callers must not change it. */
export function memoizeByWord<T extends object | string>(compute: (word: string) => T): (word: string) => T {
  const results = new Map<string, T>();
  return (word) => {
    let result = results.get(word);
    if (result === undefined) {
      if (results.size >= MOST_WORDS) results.clear();
      // V8 keeps a whole file alive for as long as a long slice of it lives, so remember a copy.
      const copy = word.length > 12 ? Buffer.from(word, 'utf16le').toString('utf16le') : word;
      result = compute(copy);
      results.set(copy, result);
    }
    return result;
  };
}
