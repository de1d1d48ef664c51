import assert from 'node:assert/strict';
import { test } from 'node:test';
import { excerptOf } from '../../../src/passages/excerpt';
import { check, read } from './support';

/** Each passage's text, with the lines of its context. */
async function contextsOf(path, text) {
  const lines = text.split('\n');
  const { passages } = await read(path, text);
  return passages.map(({ text, context }) => [text, context && lines.slice(context.startLine - 1, context.endLine)]);
}

const LEAD = 'Warm the oven up with:';
const LEADS_TO_COMMAND = {
  'a.md': `${LEAD}\n\n\`\`\`sh\nkiln warm\n\`\`\``,
  'indented.md': `${LEAD}\n\n    kiln warm`,
  'listed.md': `1. ${LEAD}\n   \`\`\`\n   kiln warm\n   \`\`\``,
  'a.mdx': `${LEAD}\n\n<CodeGroup>\n\n\`\`\`sh\nkiln warm\n\`\`\`\n\n</CodeGroup>`,
  'a.rst': `${LEAD}\n\n.. code-block:: sh\n   :linenos:\n\n   kiln warm`,
  'a.adoc': `${LEAD}\n\n[source,sh]\n----\nkiln warm\n----`,
  'a.html': `<p>${LEAD}</p>\n<pre>\nkiln warm\n</pre>`,
  'a.org': `${LEAD}\n#+begin_src sh\nkiln warm\n#+end_src`,
  'a.tex': `${LEAD}\n\\begin{verbatim}\nkiln warm\n\\end{verbatim}`,
  'a.1': `${LEAD}\n.EX\nkiln warm\n.EE`,
  'a.texi': `${LEAD}\n@example\nkiln warm\n@end example`,
  'a.txt': `${LEAD}\n\n$ kiln warm`,
};

for (const [path, text] of Object.entries(LEADS_TO_COMMAND)) {
  test(`${path}: a paragraph brings the command after it, without fences`, async () => {
    const [[lead, context], ...rest] = await contextsOf(path, text);
    assert.deepEqual([lead, context.length, rest], [LEAD, 1, []]);
    assert.match(context[0], /kiln warm$/);
  });
}

test('a command is shown as the page shows it', async () => {
  const pages = {
    'a.html': `<p>${LEAD}</p>\n<pre><code><span class="k">kiln</span> -w &lt; {plan}</code></pre>`,
    'a.blade.php': `<p>${LEAD}</p>\n<pre><code>kiln -w &lt; {plan}</code></pre>`,
    'a.1': `${LEAD}\n.nf\n\\&\\fBkiln\\fP \\-w < {plan}\n.fi`,
    'a.texi': `${LEAD}\n@example\n@kbd{kiln} -w < @{plan@}\n@end example`,
  };
  for (const [path, text] of Object.entries(pages)) {
    const [{ context, language, kind }] = (await read(path, text)).passages;
    assert.equal(excerptOf({ path, text, language }, { ...context, language, kind }).text, 'kiln -w < {plan}');
  }
});

test('each of two paragraphs brings its own example', async () => {
  const text = 'Install it with:\n```\nnpm i kiln\n```\nThen migrate:\n```\nkiln migrate\n```\nThat is all.';
  assert.deepEqual(await contextsOf('a.md', text), [
    ['Install it with:', ['npm i kiln']],
    ['Then migrate:\nThat is all.', ['kiln migrate']],
  ]);
});

test('an alternative stays with the words before it', async () => {
  const text = 'Install it with:\n\n    npm i kiln\n\nor with:\n\n    brew install kiln';
  assert.deepEqual(await contextsOf('a.md', text), [
    ['Install it with:\nor with:', ['    npm i kiln', '', 'or with:', '', '    brew install kiln']],
  ]);
});

test('a paragraph brings the list or table that it announces, if that is not in its text', async () => {
  const items = ['first', 'second'].map(
    (nth) => `- The ${nth} check takes more than twelve words to put down on paper.`,
  );
  const found = await contextsOf('a.md', `Two checks come first.\n\n${items.join('\n')}\n\nNothing else is checked.`);
  assert.deepEqual(
    found.map(([, context]) => context),
    [items, undefined, undefined, undefined],
  );
  const [lead] = await contextsOf(
    'a.md',
    'These are the cones:\n\n| Cone | Heat |\n|-|-|\n| 6 | 1222 |\n| 10 | 1285 |',
  );
  assert.deepEqual(lead, ['These are the cones:', ['| 6 | 1222 |', '| 10 | 1285 |']]);
  assert.deepEqual(await contextsOf('a.md', 'It needs these:\n\n- gas\n- air'), [
    ['It needs these:\ngas\nair', undefined],
  ]);
});

test("a FAQ's answer brings its example", async () => {
  assert.deepEqual(await contextsOf('faq.md', '## How do I stop it?\n\nSend this:\n\n    kiln stop'), [
    ['Send this:', ['    kiln stop']],
  ]);
});

test("in a notebook, a context's lines count within the cell", async () => {
  const cells = ['# Kiln', `${LEAD}\n\n    kiln warm`].map((source) => ({ cell_type: 'markdown', source }));
  const [{ cell, context }] = (await read('a.ipynb', JSON.stringify({ cells }))).passages;
  assert.deepEqual([cell, context], [1, { startLine: 3, endLine: 3 }]);
});

check('a section of only code has its first words for text', 'a.md', '# Plan\n```\n{\n  "cone": 6\n}\n```', [
  '2-6 doc [Plan] "cone": 6 {{\n  "cone": 6\n}}',
]);
check('a bare heading finds the passage after it', 'a.md', '## --fast\n## --slow\nThey set the pace.', [
  '3-3 doc [--slow] They set the pace. {--fast}',
]);
check('a sentence set as a heading is prose', 'a.md', '# Kiln\n## This tool is no longer kept up', [
  '2-2 doc [Kiln] This tool is no longer kept up',
]);
check('text that repeats its heading is no passage', 'a.md', '# The big oven\n\nThe big oven', []);
check('one word under a heading is an answer', 'a.md', '## On a Mac\nUntested.\n## Port\n`8113`\n## More\nSee:', [
  '2-2 doc [On a Mac] Untested.',
  '4-4 doc [Port] 8113',
]);
