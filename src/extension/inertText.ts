const ZERO_WIDTH_SPACE = '\u200b';

/**
 * Workspace text for a label or a notification, on one line. There VS Code reads `$(name)` as an icon and
 * `[text](command:id)` as a link, and has no escape that works in all of them.
 */
export function inert(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/([$\]])\(/g, `$1${ZERO_WIDTH_SPACE}(`);
}

/**
 * A quick pick lifts the items whose label matches its input, and the stable API cannot turn that off. This gives a
 * label that reads the same and does not match, or undefined where there is none.
 */
export function unmatchable(label: string, input: string): string | undefined {
  const typed = [...input.trim().toLowerCase()];
  if (typed.length === 0) return label;
  const needed = typed.filter((character) => character !== '*');
  let found = 0;
  for (const character of label.toLowerCase()) if (character === needed[found]) found++;
  if (found < needed.length) return label;
  if (needed.length < 2 || needed.length < typed.length) return undefined;
  return label.replace(/(?<!^)(?=\P{M})/gu, ZERO_WIDTH_SPACE);
}
