import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { WordPieces } from '../../../src/text/wordPieces';
import { ALL_SOURCES } from '../../../src/tools/data/corpusSources';
import { isHeldOut } from '../../../src/tools/data/heldOut';
import { extendVocabulary } from '../../../src/tools/data/vocabulary';
import { align } from '../../../src/tools/training/teacher/align';

const teacher = new WordPieces(['[CLS]', ',', 'lock', 'the', 'mute', '##x', 'go', '##ro', '##ut', '##ine']);

test("the vocabulary gains the commonest cut-up words, and drops the teacher's unreachable pieces", () => {
  const { vocabulary } = extendVocabulary(teacher, ['lock the mutex', 'mutexLock', 'goroutine goroutine goroutine'], 1);
  assert.deepEqual(vocabulary, [...teacher.vocabulary.slice(2), 'mutex']);
});

test("a whole word is aligned with all of the teacher's pieces for it", () => {
  const model = extendVocabulary(teacher, ['mutex'], 1);
  const text = 'goroutine, the mutex lock';
  const ranges = align(model.pieces(text), teacher.pieces(text));
  assert.deepEqual(
    ranges.map((range) => range.join('-')),
    ['0-1', '1-2', '2-3', '3-4', '4-5', '5-7', '7-8'],
  );
});

test('about one query in ten is held out, whatever its case and punctuation', () => {
  const queries = Array.from({ length: 2000 }, (_, at) => `how to sort ${at} rows`);
  const heldOut = queries.filter(isHeldOut);
  assert.ok(heldOut.length > 150 && heldOut.length < 250, `${heldOut.length} of 2000`);
  assert.ok(heldOut.every((query) => isHeldOut(`${query.toUpperCase()}?`)));
});

test('the corpus has no package that ranking is measured on', () => {
  const bench = join(__dirname, '../../../bench');
  const measured = readdirSync(bench, { recursive: true, encoding: 'utf8' })
    .filter((path) => /^(workspaces|dev|faq).sources\.json$/.test(path))
    .flatMap((path) =>
      [...readFileSync(join(bench, path), 'utf8').matchAll(/"name": "(.*?)"/g)].map((match) => match[1]),
    );
  assert.ok(measured.includes('fastify'));
  assert.deepEqual(
    ALL_SOURCES.filter(({ name }) => measured.includes(name)),
    [],
  );
});
