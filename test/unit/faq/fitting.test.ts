import assert from 'node:assert/strict';
import { test } from 'node:test';
import { faqDocument, fileOf, lineOfEntry } from '../../../src/tools/data/faqSets';
import { answersOf, rankingOf } from '../../../src/tools/bench/faq/measures';
import {
  fitChoices,
  fitOdds,
  quantileOf,
  shifted,
  sumOf,
  thresholdFor,
} from '../../../src/tools/training/calibration/fitChoices';
import { Random } from '../../../src/tools/data/random';

const random = new Random(3);
const cases = Array.from({ length: 4000 }, () => {
  const signals = [1, 10 + random.next(), random.next() / 100];
  return { signals, right: random.next() < 1 / (1 + Math.exp(-sumOf([-63, 6, 0], signals))), weight: 1 };
});

test('the odds that made the cases are found again', () => {
  const weights = fitOdds(cases, 0);
  for (const value of [10.1, 10.5, 10.9])
    assert.ok(Math.abs(sumOf(weights, [1, value, 0.005]) - (6 * value - 63)) < 0.25, `${weights}`);
});

test('the threshold gives the precision that is asked for', () => {
  const odds = fitOdds(cases, 0);
  const weights = shifted(odds, thresholdFor(odds, cases, 0.85));
  const given = cases.filter(({ signals }) => sumOf(weights, signals) >= 0);
  assert.ok(Math.abs(given.filter(({ right }) => right).length / given.length - 0.85) < 0.03);
});

test('a quantile counts each case by its weight', () => {
  const weighted = [4, 1, 3, 2].map((value) => ({ signals: [value], right: true, weight: value === 1 ? 7 : 1 }));
  assert.deepEqual(
    [0, 0.65, 0.75, 0.95, 1].map((share) => quantileOf([1], weighted, share)),
    [1, 1, 2, 4, 4],
  );
});

test('a choice learns the signal that tells, and not the noise', () => {
  const choices = Array.from({ length: 300 }, () => {
    const options = [0, 1, 2, 3].map(() => [random.next(), random.next()]);
    return { options, right: options.map(([value]) => options.every(([other]) => other <= value)), weight: 1 };
  });
  const [telling, noise] = fitChoices(choices, 0.01);
  assert.ok(telling > 10 * Math.abs(noise));
});

test('measures count answerable queries, and answers given to any', () => {
  const outcomes = [
    { answerable: true, right: [true, true], confidence: true },
    { answerable: true, right: [false, false, true], confidence: false },
    { answerable: false, right: [false], confidence: true },
  ];
  assert.deepEqual(rankingOf(outcomes), { first: 0.5, inThree: 1, ndcg: 0.75 });
  assert.deepEqual(answersOf(outcomes), { given: 2, precision: 0.5, coverage: 0.5 });
  const peer = outcomes.map((outcome, at) => ({ ...outcome, confidence: -at }));
  assert.deepEqual(answersOf(peer), { given: 1, precision: 1, coverage: 0.5 });
});

test('entries written out as a document are read back as they were', async () => {
  const entries = [
    { question: 'Introduction', answer: '# No heading, <b> or *emphasis*' },
    { question: 'Is `a|b` [valid]?', answer: '1. Yes' },
  ];
  const { parsed } = await fileOf('FAQ.md', faqDocument(entries));
  assert.deepEqual(
    parsed.faqEntries.map(({ question, startLine }, at) => [question, parsed.passages[at].text, startLine]),
    entries.map(({ question, answer }, at) => [question, answer, lineOfEntry(at)]),
  );
});
