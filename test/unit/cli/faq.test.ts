import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folderWith } from '../workspace/folders';
import { FAQ, gloss, HIT_FIELDS, PROJECT } from './gloss';

const root = folderWith({ ...PROJECT, 'FAQ.md': FAQ });
const ANSWERED = 'How do I reset my password?';
const UNANSWERED = 'what is the boiling point of nitrogen';

test('an answer is printed whole, with its place', async () => {
  const run = await gloss(root, ['faq', ANSWERED]);
  assert.deepEqual([run.status, run.lines()[0]], [0, `FAQ.md:3  ${ANSWERED}`]);
  assert.match(run.stdout, /arrives by mail\.\n\n {8}app reset-password/);
});

test('no answer exits 1, with the closest entries', async () => {
  const run = await gloss(root, ['faq', UNANSWERED, '--json', '--limit', '2']);
  const [response] = run.json();
  assert.deepEqual(Object.keys(response), ['query', 'answer', 'related', 'tookMs']);
  assert.deepEqual([run.status, response.answer], [1, null]);
  assert.deepEqual(response.related.map(Object.keys), [HIT_FIELDS, HIT_FIELDS]);
});

test('--queries tells which questions are left unanswered', async () => {
  const run = await gloss(root, ['faq', '--queries', '-'], `${ANSWERED}\n${UNANSWERED}\n`);
  assert.deepEqual(
    run.lines().map((line) => line.split(/ {2,}/, 2)),
    [
      ['answered', ANSWERED],
      ['unanswered', UNANSWERED],
    ],
  );
  assert.match(run.stderr, /1 of 2 questions unanswered/);
  assert.equal(run.status, 0);
});

test('--list prints a hit a line, also for a question without an answer', async () => {
  const entries = (await gloss(root, ['faq', '--list', '--json'])).json();
  assert.deepEqual(
    entries.map(({ title }) => title),
    FAQ.match(/(?<=^## ).*/gm),
  );
  assert.deepEqual([Object.keys(entries[0]), entries[0].startLine, entries[0].endLine], [HIT_FIELDS, 3, 7]);
});

test('--faq-include names further FAQ files', async () => {
  const folder = folderWith({ 'docs/tips.md': '## Printing fails\n\nTurn the printer off and on again.\n' });
  const run = await gloss(folder, ['faq', '--list', '--faq-include', 'tips.md']);
  assert.match(run.stdout, /tips\.md:1 {2}Printing fails\n$/);
});

test('--duplicates prints pairs of places and exits 1, or 0 without any', async () => {
  const folder = folderWith({
    'FAQ.md': FAQ,
    'help.md': `# FAQ\n\n## ${ANSWERED}\n\nAsk an administrator to reset the password.\n`,
  });
  const run = await gloss(folder, ['faq', '--duplicates']);
  assert.deepEqual([run.status, run.lines()[0].split(' ').sort()], [1, ['FAQ.md:3', 'help.md:3']]);
  assert.deepEqual((await gloss(folder, ['faq', '--duplicates', '--json'])).json().map(Object.keys), [
    ['entries', 'score', 'likely'],
  ]);
  const clean = await gloss(root, ['faq', '--duplicates']);
  assert.deepEqual([clean.status, clean.stdout], [0, '']);
});

test('what is unsure is offered as such, and fails no check', async () => {
  const model = folderWith({});
  cpSync(join(__dirname, '../../../model'), model, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(model, 'model.json'), 'utf8'));
  const calibration = { faqAnswer: [-0.5], faqDuplicate: [-0.5] };
  writeFileSync(join(model, 'model.json'), JSON.stringify({ ...manifest, calibration }));
  const folder = folderWith({ 'FAQ.md': FAQ, 'help.md': '# FAQ\n\n## Does it have a dark theme too?\n\nYes.\n' });
  const run = (...words: string[]) => gloss(folder, [...words, '--model', model]);

  const pairs = await run('faq', '--duplicates');
  assert.equal(pairs.status, 0);
  assert.match(pairs.lines()[0], /^likely: FAQ\.md:\d+ help\.md:3$/);
  const asked = await run('faq', 'I forgot my password');
  assert.equal(asked.status, 1);
  assert.match(asked.stdout, /no sure answer.*\n\nClosest questions:\nFAQ\.md:3 /);
  assert.match((await run('search', 'I forgot my password')).stderr, /Closest question in the FAQ: FAQ\.md:3 /);
  const [{ answer, closest }] = (await run('search', 'I forgot my password', '--json')).json();
  assert.deepEqual([answer, closest.title, Object.keys(closest)], [null, ANSWERED, HIT_FIELDS]);
});

test('a workspace without a FAQ says so, and offers search', async () => {
  const folder = folderWith(PROJECT);
  const [asked, listed] = [await gloss(folder, ['faq', ANSWERED, '--json']), await gloss(folder, ['faq', '--list'])];
  assert.deepEqual([asked.status, asked.json()[0].answer, listed.status, listed.stdout], [1, null, 0, '']);
  for (const { stderr } of [asked, listed]) assert.match(stderr, /No FAQ.*gloss search/);
});
