import assert from 'node:assert/strict';
import { test } from 'node:test';
import { read, show } from './check';
import { samples } from './samples';

const readQuickly = async (path, text) => (await read(path, text, { quick: true })).map(show);

test('a quick pass finds the comments that a slow one does, in every language', async () => {
  const textsOf = (passages) => passages.map(({ kind, startLine, text }) => `${kind} ${startLine} ${text}`);
  for (const { path, text } of samples) {
    const slow = await read(path, text, { code: false });
    assert.deepEqual(textsOf(await read(path, text, { quick: true })), textsOf(slow), path);
  }
});

test('a quick pass gives titles, and no names or messages', async () => {
  const text = '// Drain waits for every job.\nfunc Drain() {\n\tlog("the queue is closed")\n}\n\nfunc Stop() {}\n';
  assert.deepEqual(await readQuickly('a.go', text), ['comment [Drain] Drain waits for every job.']);
});

test('a quick pass takes nothing for a comment that is none', async () => {
  for (const [path, text] of [
    ['a.tsx', 'function Help() {\n  return (\n    <p>\n      // starts a remark in C\n    </p>\n  );\n}\n'],
    ['a.js', 'if (ready) /[/*] is not the start of one/.test(line);\n'],
    ['a.py', 'pages = [\n    """This is only an item."""\n]\n'],
    ['a.rb', 'text = %q(a # is only a sign here)\n'],
    ['a.php', '<p>See http://example.org for all the rest</p>\n<?php run(); ?>\n'],
    ['a.go', 'var usage = `\n// This is only an example.\n`\n'],
  ]) {
    assert.deepEqual(await readQuickly(path, text), [], path);
  }
});

test('a quick pass masks credentials', async () => {
  const passages = await read('a.go', '// Log in with password = "hunter2!x" here.\nvar a = 1\n', { quick: true });
  assert.deepEqual(
    passages.map(({ text }) => text),
    ['Log in with password = "•••" here.'],
  );
});
