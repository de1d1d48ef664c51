import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LocalEngine } from '../../../src/engine/engine';
import { ROOT } from '../search/workspace';
import { folderWith } from '../workspace/folders';
import { documentOf, ENTRIES, placeOf, workspaceOf } from './setup';

const FAQ = documentOf(ENTRIES);
const GUIDE = '# Guide\n\n## Deleting your account\n\nTo delete your account permanently, open Settings and confirm.\n';
const DRAFT = documentOf({
  'How do I delete my account permanently?': 'To be written.',
  'Which operating systems are supported?': 'Most.',
  'Does the parrot need a visa?': 'No.',
});

async function pairsOf(files: Record<string, string>, options = {}) {
  const { faq } = await workspaceOf(files, options);
  return faq.duplicates().map(({ entries }) => entries.map(placeOf).join(' '));
}

test('a repeated question is reported once, in the same words or in others', async () => {
  const more = documentOf({
    'where are LOG files stored': 'Nearby.',
    'How can I reset my forgotten password?': 'Ask.',
  });
  const files = { 'FAQ.md': FAQ, 'more/FAQ.md': more };
  assert.deepEqual(await pairsOf(files), ['FAQ.md:3 more/FAQ.md:7', 'FAQ.md:15 more/FAQ.md:3']);
  assert.deepEqual(await pairsOf(files, { calibration: {} }), ['FAQ.md:15 more/FAQ.md:3']);
});

test('questions of a series are no duplicates', async () => {
  const series = [
    'How do I install it on Linux?',
    'How do I install it on Windows?',
    'How do I convert CSV to JSON?',
    'How do I convert JSON to CSV?',
    'How do I enable dark mode?',
    'How do I disable dark mode?',
    'Does it work with Python 2?',
    'Does it work with Python 3?',
    'Is there a binding for C?',
    'Is there a binding for C++?',
  ];
  const entries = Object.fromEntries(series.map((question) => [question, 'See the manual.']));
  assert.deepEqual(await pairsOf({ 'FAQ.md': documentOf({ ...ENTRIES, ...entries }) }), []);
});

test('a comment on either entry silences the pair, and built copies are not checked', async () => {
  const question = 'Can I export my invoices?';
  const [plain, marked] = ['Yes.', 'Yes.\n<!-- gloss-allow-duplicate -->'].map((text) =>
    documentOf({ [question]: text }),
  );
  assert.equal((await pairsOf({ 'a.md': plain, 'b.md': plain })).length, 1);
  assert.deepEqual(await pairsOf({ 'a.md': marked, 'b.md': plain }), []);
  assert.deepEqual(await pairsOf({ 'a.md': plain, 'b.md': marked }), []);
  assert.deepEqual(await pairsOf({ 'a.md': plain, 'dist/a.md': plain, 'vendor/a.md': plain }), []);
});

test('many entries with one question give a pair each, not every pair', async () => {
  const text = `# FAQ\n\n${'## Can I export my invoices?\n\nYes.\n\n'.repeat(300)}`;
  assert.equal((await pairsOf({ 'FAQ.md': text })).length, 299);
});

test('advice names the entry that a question repeats, and the passage that covers it', async () => {
  const { faq } = await workspaceOf({ 'FAQ.md': FAQ, 'guide.md': GUIDE, 'draft.md': DRAFT });
  const advice = [...faq.advise({ root: ROOT, path: 'draft.md' })].filter((item) => item !== undefined);
  assert.deepEqual(
    advice.map(({ line, coveredBy, duplicateOf }) => [line, placeOf(coveredBy), placeOf(duplicateOf)]),
    [
      [3, 'guide.md:5', undefined],
      [7, 'FAQ.md:9', 'FAQ.md:7'],
    ],
  );
  assert.deepEqual([...faq.advise({ root: ROOT, path: 'guide.md' })], []);
});

test('the engine advises on unsaved text, lets a query in between, and can be cancelled', async (t) => {
  const root = folderWith({ 'FAQ.md': FAQ, 'guide.md': GUIDE, 'draft.md': '# Draft\n' });
  const engine = new LocalEngine({ roots: [root], cacheDir: folderWith({}) });
  t.after(() => engine.close());
  await engine.refresh();
  const file = { root, path: 'draft.md' };
  await engine.setUnsaved([{ ...file, text: DRAFT }]);
  const advising = engine.adviseOnQuestions(file);
  const first = await Promise.race([advising, engine.askFaq({ query: 'Can I export my invoices?' })]);
  assert.ok('answer' in first);
  assert.deepEqual(
    (await advising).map(({ line }) => line),
    [3, 7],
  );
  await assert.rejects(engine.adviseOnQuestions(file, AbortSignal.abort()), { code: 'cancelled' });
});
