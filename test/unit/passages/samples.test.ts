import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DOCUMENT_FORMATS } from '../../../src/passages/documents/formats';
import { readPassages } from '../../../src/passages/read';
import { assertPlaces, linesOfPassages, read, SAVED_FORMS } from './support';

const FOLDER = join(__dirname, '../../fixtures/formats');
const textOf = (name) => readFileSync(join(FOLDER, name), 'utf8').replaceAll('\r', '');

for (const name of readdirSync(FOLDER).filter((name) => name !== 'expected')) {
  test(`${name} gives what its reader sees, however it is saved`, async () => {
    for (const [form, save] of Object.entries(SAVED_FORMS)) {
      const text = save(textOf(name));
      const parsed = await read(name, text);
      assert.equal(linesOfPassages(parsed), textOf(`expected/${name}.txt`), form);
      assertPlaces(parsed, text);
    }
  });
}

test('every format has a reader', async () => {
  for (const { id } of DOCUMENT_FORMATS) {
    assert.deepEqual((await readPassages({ path: 'a', text: '', language: id })).problems, [], id);
  }
});
