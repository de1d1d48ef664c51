import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openingOf, textOfBlock } from '../../../src/common/answers';
import { hitsBesideAnswer } from '../../../src/common/results';
import { languageOf, readPassages } from '../../../src/passages/read';
import { plainAnswer } from '../../../src/present/plainAnswer';
import { documentOf, ENTRIES, workspaceOf } from './setup';

async function replies(path: string, text: string) {
  const { faqEntries } = await readPassages({ path, text, language: languageOf(path)! });
  return faqEntries.map(({ answer }) => plainAnswer(answer));
}

test('a reply keeps the numbers, nesting and code of steps', async () => {
  const reply =
    '9. Stop it.\n10. Restore:\n    - the files\n    - the data\n\n          load all\n\n11. Start it.\n\nThen wait.\n\n12. Check.';
  const written = reply.replace('11. Start', '1. Start');
  assert.deepEqual(await replies('FAQ.md', `## How do I restore it?\n\n${written}`), [reply]);
});

const STEPS_AND_TABLE =
  '1. Stop\n   - gently\n2. Start\n\n| System | Folder | Note |\n| --- | --- | --- |\n| Linux |  | none |';
const WRITTEN = {
  'FAQ.md': `## How do I restore it?\n\n${STEPS_AND_TABLE}`,
  'FAQ.html':
    '<h2>How do I restore it?</h2><ol><li>Stop<ul><li>gently</li></ul></li><li>Start</li></ol>' +
    '<table><tr><th>System</th><th>Folder</th><th>Note</th></tr><tr><td>Linux</td><td></td><td>none</td></tr></table>',
  'FAQ.rst':
    'How do I restore it?\n====================\n\n#. Stop\n\n   - gently\n\n#. Start\n\n' +
    '+--------+--------+------+\n| System | Folder | Note |\n+========+========+======+\n| Linux  |        | none |\n+--------+--------+------+\n',
  'FAQ.adoc':
    '== How do I restore it?\n\n. Stop\n* gently\n. Start\n\n|===\n|System |Folder |Note\n\n|Linux | |none\n|===\n',
  'FAQ.org':
    '* How do I restore it?\n\n1. Stop\n   - gently\n2. Start\n\n| System | Folder | Note |\n|---+---+---|\n| Linux | | none |\n',
};
for (const [path, text] of Object.entries(WRITTEN)) {
  test(`steps and a table read the same from ${path}`, async () =>
    assert.deepEqual(await replies(path, text), [STEPS_AND_TABLE]));
}

test("a notebook's answer has its code cells, and no others", async () => {
  const cells = [
    '!setup()',
    '## How do I plot it?\n\nCall this:',
    '!plot(x)\nshow()',
    'It opens a window.',
    '## Is it fast?',
    '!timeit()',
    'Yes, very fast.',
  ].map((text) => ({ cell_type: text.startsWith('!') ? 'code' : 'markdown', source: text.replace(/^!/, '') }));
  assert.deepEqual(await replies('FAQ.ipynb', JSON.stringify({ cells })), [
    'Call this:\n\n    plot(x)\n    show()\n\nIt opens a window.',
    '    timeit()\n\nYes, very fast.',
  ]);
});

test("a notebook's answer in later cells is a card, stands for its passages, and is explained", async () => {
  const question = 'How do I plot the tides?';
  const cells = [`## ${question}`, 'Tides are plotted with one call:', '!plot(tides)'].map((text) => ({
    cell_type: text.startsWith('!') ? 'code' : 'markdown',
    source: text.replace(/^!/, ''),
  }));
  const { searcher } = await workspaceOf({ 'FAQ.ipynb': JSON.stringify({ cells }) });
  const response = searcher.search({ query: question });
  assert.equal(plainAnswer(response.answer.blocks), 'Tides are plotted with one call:\n\n    plot(tides)');
  assert.deepEqual([response.hits.length, hitsBesideAnswer(response)], [1, []]);
  assert.equal(searcher.explain({ query: question }, response.answer).meetings[0].passageWord, 'plotted');
});

test('a long answer opens at the paragraph or example that has the words, and else at its start', async () => {
  const question = 'How do I set variables?';
  const paragraphs = [
    'Write them in a file. '.repeat(8),
    'Quote what has spaces. '.repeat(8),
    'Prefix them with `REACT_APP_`.',
    'Or run:',
    '```\nexport_all\n```',
    'Variables that are set stay set. '.repeat(20),
  ];
  const { faq } = await workspaceOf({ 'FAQ.md': documentOf({ ...ENTRIES, [question]: paragraphs.join('\n\n') }) });
  const opening = (query: string) => {
    const { answer, related } = faq.ask(query);
    return textOfBlock(openingOf([answer, ...related].find((entry) => entry?.title === question)).blocks[0]);
  };
  assert.match(opening('REACT_APP_'), /^Prefix/);
  assert.match(opening('set variables with export_all'), /^Or run/);
  assert.match(opening(question), /^Write/);
});
