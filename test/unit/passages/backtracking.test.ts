// Each file repeats something that a careless pattern can match in two ways, and then breaks off. Such a pattern never ends.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { read } from './support';

const SENTENCE = 'The oven cools before it is opened';

const FILES = {
  'locales/en.yml': `en:\n  late: "It''s ${"the depot''s ".repeat(60)}\n  cool: ${SENTENCE}\n`,
  'main.tf': `name = "${'${var.a}-'.repeat(60)}\n\nvariable "cool" {\n  description = "${SENTENCE}"\n}\n`,
  'kiln.conf': `heat 900\n\n# Slowly\n# ${'a_'.repeat(39)}a maybe\n\n# ${SENTENCE}\ncool yes\n`,
  'page.tsx': `const page = <div>Wait${'<b />'.repeat(38)}<hr/>${SENTENCE}</div>;\n`,
};

for (const [path, text] of Object.entries(FILES)) {
  test(`${path} is read past a line that breaks off`, async () => {
    const { passages } = await read(path, text);
    assert.ok(passages.some((passage) => passage.text === SENTENCE));
  });
}
