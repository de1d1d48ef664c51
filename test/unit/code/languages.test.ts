import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { CODE_LANGUAGES } from '../../../src/passages/code/languages';
import { languageOf, readPassages } from '../../../src/passages/read';
import { checkParsedFile } from '../../fuzz/invariants';
import { mutatedText } from '../../fuzz/mutations';
import { catalogueFiles } from './catalogueFiles';
import { readComments, samples, SAMPLES_DIR, show } from './samples';
import { tinyPrograms } from './tinyPrograms';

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

const tinyFiles = tinyPrograms.map((program) => ({ ...program, language: languageOf(program.path) }));

for (const { path, language, text, first, second, WHY, SAYS } of tinyFiles) {
  test(`${path} yields its comment, its name and its message, however it is saved`, async () => {
    const variants = [text, `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`, text.replaceAll('\n  ', '\n\t')];
    for (const variant of variants) {
      const parsed = await readPassages({ path, language, text: variant });
      const of = (kind) => parsed.passages.filter((passage) => passage.kind === kind);
      assert.deepEqual(
        of('comment').map(({ title, text }) => [title, text]),
        [[first, WHY]],
      );
      assert.deepEqual(
        of('symbol').map(({ declares }) => declares),
        second ? [second] : [],
      );
      assert.deepEqual(
        of('message').map(({ text }) => text.slice(0, SAYS.length)),
        text.includes(SAYS) ? [SAYS] : [],
      );
      checkParsedFile(variant.replace('\ufeff', ''), parsed);
    }
  });
}

test('every language has a sample', async () => {
  const parsed = await Promise.all([...samples, ...tinyFiles, ...catalogueFiles].map(readPassages));
  const covered = new Set(parsed.map(({ passages }) => passages[0].language));
  assert.deepEqual(
    CODE_LANGUAGES.map(({ id }) => id).filter((id) => !covered.has(id)),
    [],
  );
});

test('a damaged file never throws, and the place of each passage holds its words', async () => {
  const files = fc
    .constantFrom(...samples, ...tinyFiles, ...catalogueFiles)
    .chain((sample) => mutatedText(sample.text).map((text) => ({ ...sample, text })));
  await fc.assert(
    fc.asyncProperty(files, async (file) =>
      checkParsedFile(file.text.replace(/^\ufeff/, ''), await readPassages(file)),
    ),
    { seed: 20, numRuns: Number(process.env.GLOSS_RUNS ?? 1000) },
  );
});
