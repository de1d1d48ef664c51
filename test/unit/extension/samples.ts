export const hit = (more = {}) => ({
  root: '/w',
  path: 'src/a.ts',
  startLine: 3,
  endLine: 5,
  kind: 'comment',
  language: 'typescript',
  title: 'retry',
  trail: [],
  text: 'Uploads are retried twice.',
  score: 1,
  matches: [],
  alsoAt: [],
  ...more,
});

export const response = (more = {}) => ({ hits: [hit()], answer: null, weak: false, more: false, notes: [], ...more });

export const block = (kind: string, text: string, line: number, more = {}) => ({
  kind,
  spans: [{ text }],
  startLine: line,
  endLine: line,
  ...more,
});

/** Its third paragraph matches. */
export const longAnswer = hit({
  kind: 'faq',
  title: 'Is it hot?',
  startLine: 1,
  endLine: 7,
  blocks: [
    block('paragraph', 'First. '.repeat(30), 3),
    block('paragraph', 'Second. '.repeat(30), 5),
    block('paragraph', 'Third.', 7),
  ],
  bestLine: 7,
});

export const match = (text: string, word: string, line = 3) => {
  const start = text.indexOf(word);
  return { start, end: start + word.length, line, column: 1, queryWord: word, strength: 1 };
};
