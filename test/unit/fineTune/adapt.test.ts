import assert from 'node:assert/strict';
import { test } from 'node:test';
import { adaptBatches, batchOf } from '../../../src/tools/training/fineTune/adapt';
import { modelOf } from '../../../src/tools/training/learn/parameters';
import { Random } from '../../../src/tools/data/random';
import { randomParameters, TINY_CONFIGS } from '../graph/tinyModels';

const questionOf = (at, positives, negatives = []) => ({
  text: `q${at}`,
  query: { ids: [at % 20], idf: [1] },
  positives: new Set(positives),
  negatives: new Set(negatives),
});

test('each epoch has every pair once, and no batch has a passage of a held-out question', () => {
  const random = new Random(1);
  const passages = Array.from({ length: 60 }, (_, at) => [at % 20, (7 * at) % 19]);
  const questions = Array.from({ length: 150 }, (_, at) => questionOf(at, [at % 50, at % 3], [50 + (at % 5)]));
  const batches = adaptBatches(modelOf(randomParameters(TINY_CONFIGS.gloss)), { passages, questions }, 2, random);
  const pairs = questions.flatMap(({ text, positives }) => [...positives].map((answer) => `${text} ${answer}`));
  assert.deepEqual(
    batches.flatMap((rows) => rows.map(({ question, answer }) => `${question.text} ${answer}`)).sort(),
    [...pairs, ...pairs].sort(),
  );
  assert.equal(Math.max(...batches.flatMap((rows) => batchOf(rows, random).passages)), 54);
});

test("a question's other right answers are never wrong, and its given negatives always are", () => {
  const rows = [
    { question: questionOf(0, [4, 7], [9]), answer: 4 },
    { question: questionOf(1, [7], [4]), answer: 7 },
  ];
  const { passages, answers, known } = batchOf(rows, new Random(1));
  assert.deepEqual({ passages, answers }, { passages: [4, 7, 9], answers: [0, 1] });
  assert.deepEqual(known, [
    [0, 0, 1],
    [1, 0, undefined],
  ]);
});
