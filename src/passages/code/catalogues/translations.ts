const ENGLISH = /^en(?:[_-]?[A-Z]{2}|[_-][a-z]{2})?$/;
const LOCALE = /^[a-z]{2}(?:[_-][a-zA-Z]{2,4}|[A-Z]{2})?$/;

/** Of a file with many languages, leaves out what stands under a key such as `nl` that has `en` beside it. */
export function withoutTranslations<Item>(items: Item[], keysOf: (item: Item) => string[]): Item[] {
  const holders = new Set<string>();
  for (const item of items) {
    const keys = keysOf(item);
    const at = keys.findIndex((key) => ENGLISH.test(key));
    if (at >= 0) holders.add(keys.slice(0, at).join('\n'));
  }
  if (!holders.size) return items;
  const isOtherLanguage = (key: string, at: number, keys: string[]): boolean =>
    LOCALE.test(key) && !ENGLISH.test(key) && holders.has(keys.slice(0, at).join('\n'));
  return items.filter((item) => !keysOf(item).some(isOtherLanguage));
}
