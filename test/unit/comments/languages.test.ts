import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { readComments } from '../../../src/passages/code/comments/comments';
import { CODE_LANGUAGES } from '../../../src/passages/code/languages';
import { checkParsedFile } from '../../fuzz/invariants';
import { mutatedText } from '../../fuzz/mutations';
import { samples, SAMPLES_DIR, show } from './samples';

for (const sample of samples) {
  test(`${sample.path} yields exactly the expected passages, however it is saved`, async () => {
    const expected = readFileSync(join(SAMPLES_DIR, 'expected', `${sample.path}.txt`), 'utf8').replaceAll('\r', '');
    const clean = sample.text.replaceAll('\r', '');
    const variants = {
      clean,
      crlf: clean.replaceAll('\n', '\r\n'),
      cr: clean.replaceAll('\n', '\r'),
      noFinalNewline: clean.trimEnd(),
      tabs:
        sample.language === 'yaml' ? clean : clean.replace(/^(?: {2})+(?!\*)/gm, (gap) => '\t'.repeat(gap.length / 2)),
    };
    for (const [name, text] of Object.entries(variants)) {
      const parsed = await readComments({ ...sample, text });
      assert.equal(parsed.passages.map(show).join('\n'), expected.trimEnd(), name);
      checkParsedFile(text, parsed);
    }
  });
}

test('every language has a sample', () => {
  const covered = new Set(samples.map(({ language }) => language));
  assert.deepEqual(
    CODE_LANGUAGES.filter(({ id }) => !covered.has(id)),
    [],
  );
});

test('a damaged file never throws, and the place of each passage holds its words', async () => {
  const files = fc
    .constantFrom(...samples)
    .chain((sample) => mutatedText(sample.text).map((text) => ({ ...sample, text })));
  await fc.assert(
    fc.asyncProperty(files, async (file) => checkParsedFile(file.text, await readComments(file))),
    { seed: 20, numRuns: 500 },
  );
});
