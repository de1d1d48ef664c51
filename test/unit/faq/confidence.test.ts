import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SIGNALS } from '../../../src/search/calibration';
import { ROOT, shipped } from '../search/workspace';
import { documentOf, ENTRIES, placeOf, workspaceOf } from './setup';

const FAQ = { 'FAQ.md': documentOf(ENTRIES) };
const FORGOT = 'I forgot my password';

// A formula of one weight is its constant, so these tests hold for any model.
const withCalibration = (calibration, files = FAQ) => workspaceOf(files, { calibration });

test('an entry is the answer, the closest question or neither, by its odds', async () => {
  const verdictAt = async (odds: number, request = {}) => {
    const { faq, searcher } = await withCalibration({ faqAnswer: [odds], faqClosest: [1] });
    const { answer, closest } = searcher.search({ query: FORGOT, ...request });
    return [placeOf(answer), placeOf(closest), faq.ask(FORGOT).unsure];
  };
  assert.deepEqual(await verdictAt(0.5), ['FAQ.md:3', undefined, undefined]);
  assert.deepEqual(await verdictAt(-0.5), [null, 'FAQ.md:3', true]);
  assert.deepEqual(await verdictAt(-1.5), [null, undefined, undefined]);
  assert.deepEqual(await verdictAt(-0.5, { filters: { exclude: ['*.md'] } }), [null, undefined, true]);
});

test('the shipped model offers nothing for a question on another subject', async () => {
  const { searcher } = await workspaceOf(FAQ);
  const { answer, closest, weak } = searcher.search({ query: 'what is the boiling point of nitrogen' });
  assert.deepEqual([answer, closest, weak], [null, undefined, true]);
});

test("the project's name in a question does not keep it from being the answer", async () => {
  const entries = {
    'Will Ledgerly run on a Raspberry Pi?': 'Yes, though large imports take a while on so small a computer.',
    'Does Ledgerly need an internet connection?': 'No. Ledgerly works offline.',
    'Can Ledgerly run in a container?': 'Yes. An image is built for each release of Ledgerly.',
    ...ENTRIES,
  };
  const { faq } = await workspaceOf({ 'FAQ.md': documentOf(entries) });
  assert.equal(placeOf(faq.ask('can I run this on a raspberry pi').answer), 'FAQ.md:3');
});

test('an earlier calibration keeps its meaning, and later signals count for nothing in it', async () => {
  const released = {
    faqRanking: 'question reverse passage whole questionCosine entryCosine keywords asked opening length',
    faqAnswer: 'bias fit share size covered',
    faqDuplicate: 'bias lesser greater cosine shared gap parallel',
  };
  const { calibration } = (await shipped).model;
  const [short, padded] = [{}, {}];
  for (const [formula, names] of Object.entries(released)) {
    const { length } = names.split(' ');
    assert.equal(SIGNALS[formula].slice(0, length).join(' '), names);
    short[formula] = calibration[formula].slice(0, length);
    padded[formula] = calibration[formula].map((weight, at) => (at < length ? weight : 0));
  }
  const replyOf = async (weights) => ({ ...(await withCalibration(weights)).faq.ask(FORGOT), tookMs: 0 });
  assert.deepEqual(await replyOf(short), await replyOf(padded));
  assert.notDeepEqual(await replyOf(short), await replyOf({}));
});

test('the weak notice follows the calibration, but never stands above all the keywords', async () => {
  const files = { 'a.md': 'Failed uploads are retried twice, with a growing delay.' };
  const isWeak = async (calibration, query: string) =>
    (await withCalibration(calibration, files)).searcher.search({ query }).weak;
  const [near, far] = ['are failed uploads ever retried', 'how do I bake sourdough bread'];
  assert.equal(await isWeak({ searchAnswer: [-1] }, near), true);
  assert.equal(await isWeak({ searchAnswer: [1] }, far), false);
  assert.equal(await isWeak({ searchAnswer: [-1] }, 'failed uploads'), false);
  assert.deepEqual([await isWeak({}, near), await isWeak({}, far)], [false, true]);
});

test('a pair is sure only at high odds and without one word swapped, and neighbours get no margin', async () => {
  const [same, swapped] = ['How can I reset my forgotten password?', 'How can I recover my forgotten password?'];
  const likelyAt = async (
    odds: number,
    question: string,
    files = { ...FAQ, 'b.md': documentOf({ [question]: 'Ask.' }) },
  ) => {
    const { faq } = await withCalibration({ faqDuplicate: [odds], faqLikely: [3] }, files);
    return faq.duplicates().map(({ likely }) => likely);
  };
  assert.deepEqual(await likelyAt(1, same), [false]);
  assert.deepEqual(await likelyAt(1, swapped), [true]);
  const loose = 'Is it possible to export my invoices?';
  assert.deepEqual([await likelyAt(0.5, loose), await likelyAt(1.5, loose)], [[true], [false]]);
  assert.deepEqual(await likelyAt(-2, same), [true]);
  assert.deepEqual(await likelyAt(-4, same), []);
  const adjoining = { 'FAQ.md': documentOf({ [same]: 'Ask.', ...ENTRIES }) };
  assert.deepEqual([await likelyAt(-2, same, adjoining), await likelyAt(1, same, adjoining)], [[], [false]]);
});

test('opposite questions are no pair at any odds', async () => {
  for (const pair of [
    ['How do I enable dark mode?', 'How can dark mode be disabled?'],
    ['How do I install the editor plugin?', 'How do I uninstall the editor plugin?'],
    ['Does it work with Python 2?', 'Does it work with Python 3?'],
    ['Why use tabs instead of spaces?', 'Why use spaces instead of tabs?'],
    ['Can I convert CSV to JSON before saving?', 'Can I convert JSON to CSV before saving?'],
  ]) {
    const files = { 'FAQ.md': documentOf(Object.fromEntries(pair.map((question) => [question, 'Yes.']))) };
    assert.deepEqual((await withCalibration({ faqDuplicate: [9] }, files)).faq.duplicates(), [], pair[0]);
  }
});

test('the shipped model finds a loose rewording as likely, and fails no build for a narrower question', async () => {
  const questions = ['In which folder are the log files kept?', 'Can I export my invoices as PDF to an accountant?'];
  const draft = documentOf(Object.fromEntries(questions.map((question) => [question, 'To be written.'])));
  const { faq } = await workspaceOf({ ...FAQ, 'draft.md': draft });
  const [advice] = faq.advise({ root: ROOT, path: 'draft.md' });
  assert.deepEqual([placeOf(advice?.duplicateOf), advice?.likely], ['FAQ.md:15', true]);
  assert.ok(faq.duplicates().every(({ likely }) => likely));
});

test('a pair fails a build when every word has its match, and not for an added or an opposite one', async () => {
  const failsBuild = async (question: string, other: string) => {
    const files = { 'a.md': documentOf({ ...ENTRIES, [question]: 'So.' }), 'b.md': documentOf({ [other]: 'Ask.' }) };
    return (await workspaceOf(files)).faq.duplicates().some(({ likely }) => !likely);
  };
  for (const [question, other] of [
    ['Is there a mailing list?', 'Do you have a mailing list?'],
    ['How do I disable usage statistics?', 'Is there a way to disable usage statistics?'],
    ['How do I ignore an entire folder?', 'Ignoring a whole folder?'],
  ])
    assert.equal(await failsBuild(question, other), true, other);
  for (const [question, other] of [
    ['How do I rotate the signing keys of a cluster?', 'How do I rotate the signing keys of a cluster from a script?'],
    ['How do I start the sync daemon?', 'How can the sync daemon be stopped?'],
    ['What is the maximum size of an upload?', 'Is there a minimum upload size?'],
    ['Why is the first run slow?', 'Why are first runs so fast?'],
    ['Why are files synced?', 'Why are files not synced?'],
    ['How do I read a compressed archive?', 'Can I write compressed archives?'],
    ['How do I install the agent on Linux?', 'On Windows, how is the agent installed?'],
  ])
    assert.equal(await failsBuild(question, other), false, other);
});
