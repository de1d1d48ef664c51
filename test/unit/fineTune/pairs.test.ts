import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { indexSet, readyMadeFiles } from '../../../src/tools/data/benchSet';
import { Searcher } from '../../../src/search/searcher';
import { isHeldOut } from '../../../src/tools/data/heldOut';
import { asRead, examplesOf } from '../../../src/tools/training/fineTune/examples';
import { readPairs, splitQuestions } from '../../../src/tools/training/fineTune/pairs';
import { modelOf } from '../../../src/tools/training/learn/parameters';
import { randomParameters, TINY_CONFIGS } from '../graph/tinyModels';

const folder = mkdtempSync(join(tmpdir(), 'gloss-pairs-'));
after(() => rmSync(folder, { recursive: true }));
const model = modelOf(randomParameters(TINY_CONFIGS.gloss));

function read(content, name = 'pairs.jsonl') {
  writeFileSync(join(folder, name), content);
  return readPairs(join(folder, name), model.pieces);
}

const LINES = [
  '{"query": "apple?", "positive": "bridge", "negatives": ["candle", "bridge", ""], "topic": 1}',
  '{"query": "desert", "positive": "engine", "negatives": null}',
  '{"query": "Desert!", "positive": "forest"}',
  '{"query": "garden", "positive": " engine\\n", "negatives": []}',
  '{"query": "harbor", "positive": "island"}',
];
const CLEAN = LINES.join('\n');

test('a question and a passage count once, however often they are written', () => {
  const { passages, questions } = read(CLEAN);
  assert.deepEqual(passages, ['bridge', 'candle', 'engine', 'forest', 'island']);
  assert.deepEqual(
    questions.map(({ text, positives, negatives }) => `${text} +${[...positives]} -${[...negatives]}`),
    ['apple? +0 -1', 'desert +2,3 -', 'garden +2 -', 'harbor +4 -'],
  );
});

test('a file reads the same however it was saved', () => {
  const check = (content, name) => assert.deepEqual(read(content, name), read(CLEAN));
  check(`\ufeff${LINES.join('\r\n')}\r\n`);
  check(`\n${LINES.join('\n \t\n')}\n\n`);
  check(LINES.join('\n\ufeff'));
  check(Buffer.from(`\ufeff${LINES.join('\r\n')}`, 'utf16le'));
  check(gzipSync(`\ufeff${CLEAN}`), 'pairs.jsonl.gz');
});

test('a bad row is reported with its line', () => {
  const check = (row, problem) =>
    assert.throws(
      () => read(`${CLEAN}\r\n\r\n${row}\n${CLEAN}`),
      (error) => error.code === 'bad-input' && error.message.includes(`pairs.jsonl, line 7: ${problem}`),
    );
  check('{"query": "apple", "positive": "bri', 'it is not JSON');
  check('["apple", "bridge"]', 'it is not an object');
  check('null', 'it is not an object');
  check('{"query": "apple", "answer": "bridge"}', '"positive" is missing');
  check('{"query": 7, "positive": "bridge"}', '"query" is missing or is not a string');
  check('{"query": " ", "positive": "bridge"}', '"query" is empty');
  check('{"query": "apple", "positive": "bridge", "negatives": "candle"}', '"negatives" is missing or is not an array');
  assert.throws(() => read('x\n'.repeat(1000)), /line 10: .*\nFurther lines are bad too/);
});

test('a file that is missing, damaged or nearly empty is refused', () => {
  assert.throws(() => readPairs(join(folder, 'gone'), model.pieces), /gone cannot be read/);
  assert.throws(() => read(gzipSync(CLEAN).subarray(0, 40), 'cut.gz'), /cut\.gz cannot be read/);
  assert.throws(() => read(''), /has 0 different questions/);
});

test('rows that the model cannot read are left out and listed', () => {
  const { questions, unreadableLines } = read(`${CLEAN}\n\n{"query": "如何重试", "positive": "bridge"}`);
  assert.deepEqual([questions.length, unreadableLines], [4, [7]]);
});

test('a large file holds out the rows that no training sees, and a small one enough to measure', () => {
  const questionsOf = (count) => Array.from({ length: count }, (_, at) => ({ text: `question ${at}` }));
  const large = splitQuestions(questionsOf(1000));
  assert.ok(large.heldOut.every(({ text }) => isHeldOut(text)) && !large.training.some(({ text }) => isHeldOut(text)));
  for (const [count, heldOutCount] of [
    [3, 1],
    [30, 6],
    [60, 10],
  ]) {
    const { training, heldOut } = splitQuestions(questionsOf(count));
    assert.deepEqual([heldOut.length, new Set([...training, ...heldOut]).size], [heldOutCount, count]);
  }
});

test('given negatives are kept, and mined ones are never right or held out', () => {
  const { passages, questions } = read(CLEAN);
  const index = indexSet({ files: readyMadeFiles(passages.map((text) => ({ text }))) }, model);
  const textOf = (ids) => model.pieces.vocabulary[ids[0]];
  const searcher = new Searcher(index, model, undefined);
  const examples = examplesOf(asRead(questions.slice(0, 3), searcher), searcher);
  assert.deepEqual(
    examples.map(
      ({ query, positive, negatives }) => `${textOf(query.ids)} ${textOf(positive)}: ${negatives.map(textOf).sort()}`,
    ),
    [
      'apple bridge: candle',
      'desert engine: bridge,candle',
      'desert forest: bridge,candle',
      'garden engine: bridge,candle,forest',
    ],
  );
});
