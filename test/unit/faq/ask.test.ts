import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SIGNALS, weightsOf } from '../../../src/search/calibration';
import { Random } from '../../../src/tools/data/random';
import { ROOT, shipped } from '../search/workspace';
import { documentOf, ENTRIES, placeOf, workspaceOf } from './setup';

const FAQ = { 'FAQ.md': documentOf(ENTRIES) };
const ANSWERED = {
  'I forgot my password': 'FAQ.md:3',
  'what operating systems does it run on': 'FAQ.md:7',
  'where can I find the logs': 'FAQ.md:15',
  'is it free for students': 'FAQ.md:19',
};
const UNANSWERED = [
  'what is the boiling point of nitrogen',
  'How do I change my username?',
  'Can I import my contacts?',
  'how do I',
  '???',
];

function filler(count: number): Record<string, string> {
  const random = new Random(7);
  const verbs = 'paint weigh rotate polish fold stack measure label sharpen glue'.split(' ');
  const things = 'tile brick ladder barrel rope plank hinge kettle anvil lantern'.split(' ');
  const kinds = 'red tiny wet antique frozen'.split(' ');
  const all = verbs.flatMap((verb) => things.flatMap((thing) => kinds.map((kind) => `${verb} a ${kind} ${thing}`)));
  return Object.fromEntries(
    random
      .shuffled(all)
      .slice(0, count)
      .map((task) => [`How do I ${task}?`, `Take your time when you ${task}.`]),
  );
}

test('the shipped model is calibrated for the signals in use', async () => {
  const { model } = await shipped;
  for (const formula of Object.keys(SIGNALS) as (keyof typeof SIGNALS)[]) assert.ok(weightsOf(model, formula), formula);
});

for (const size of [5, 500]) {
  test(`a FAQ of ${size} entries answers rephrased questions, and no others`, async () => {
    const { faq } = await workspaceOf({ 'FAQ.md': documentOf({ ...ENTRIES, ...filler(size - 5) }) });
    for (const [question, place] of Object.entries(ANSWERED))
      assert.equal(placeOf(faq.ask(question).answer), place, question);
    for (const question of UNANSWERED) {
      const { answer, related, entryCount } = faq.ask(question, 3);
      assert.deepEqual([answer?.title, related.length, entryCount], [undefined, 3, size], question);
    }
  });
}

test('a higher limit keeps the start of the list, and scores fall', async () => {
  const { faq } = await workspaceOf({ 'FAQ.md': documentOf(filler(60)) });
  const [few, many] = [3, 50].map((limit) => faq.ask('sharpening old things', limit).related);
  assert.deepEqual(few, many.slice(0, 3));
  assert.equal(new Set(many.map(placeOf)).size, 50);
  assert.ok(many.every((hit, at) => !at || hit.score <= many[at - 1].score));
});

test('an answer spans its entry, and opens at the paragraph that matches', async () => {
  const first = 'Every account has a quota, which depends on its plan and on how long it has been in use. '.repeat(3);
  const second = 'A deleted photograph stays in the trash for thirty days, and counts until the trash is emptied.';
  const text = documentOf({ 'Why is my storage full?': `${first}\n\n${second}` });
  const { faq } = await workspaceOf({ 'FAQ.md': text });
  const { answer, related } = faq.ask('storage is full although I deleted photographs and the trash');
  const hit = answer ?? related[0];
  assert.deepEqual([hit.startLine, hit.endLine, hit.bestLine, hit.blocks.length], [3, 7, 7, 2]);
  assert.ok(hit.matches.some(({ start, end }) => hit.text.slice(start, end) === 'trash'));
  for (const { start, end, line, column } of hit.matches)
    assert.equal(text.split('\n')[line - 1].slice(column - 1, column - 1 + end - start), hit.text.slice(start, end));
});

test('a question is never read for operators', async () => {
  const question = 'What does "not:found" mean in:logs path:?';
  const { faq } = await workspaceOf({ 'FAQ.md': documentOf({ ...ENTRIES, [question]: 'The file is gone.' }) });
  assert.equal(faq.ask(question).answer?.title, question);
});

test('a question without an answer is listed, and never given as one', async () => {
  const question = 'Can I pay with gold bars?';
  const { faq, write } = await workspaceOf({ 'FAQ.md': documentOf({ ...ENTRIES, [question]: '' }) });
  const { answer, related } = faq.ask(question);
  assert.deepEqual([answer, related[0].title, related[0].blocks], [null, question, []]);
  assert.equal(faq.entries().at(-1)?.title, question);
  await write('more/FAQ.md', documentOf({ [question]: 'No, only by card.' }));
  assert.equal(placeOf(faq.ask(question).answer), 'more/FAQ.md:3');
});

test('copies fold into the source, and take no confidence from it', async () => {
  const { faq } = await workspaceOf({ 'dist/FAQ.md': FAQ['FAQ.md'], 'docs/FAQ.md': FAQ['FAQ.md'] });
  const { answer, related } = faq.ask('I forgot my password');
  assert.deepEqual(
    [placeOf(answer), answer?.alsoAt.map(placeOf), related.length],
    ['docs/FAQ.md:3', ['dist/FAQ.md:3'], 4],
  );
});

test('answers follow edits, and a workspace without a FAQ says so', async () => {
  const { faq, write, index } = await workspaceOf({ ...FAQ, 'a.md': 'Some words of prose.' });
  const question = 'Where are log files stored?';
  assert.equal(placeOf(faq.ask(question).answer), 'FAQ.md:15');
  await write('FAQ.md', documentOf({ [question]: 'In the attic.' }));
  assert.equal(faq.ask(question).answer?.text, 'In the attic.');
  index.remove(ROOT, 'FAQ.md');
  assert.equal(faq.ask(question).entryCount, 0);
  assert.deepEqual([faq.entries(), faq.duplicates()], [[], []]);
});

test("without a calibration, only a question's own keywords are answered", async () => {
  const { faq } = await workspaceOf(FAQ, { calibration: {} });
  assert.equal(placeOf(faq.ask('resetting forgotten passwords').answer), 'FAQ.md:3');
  const { answer, related } = faq.ask('I need a new password');
  assert.deepEqual([answer, placeOf(related[0])], [null, 'FAQ.md:3']);
});

test('a FAQ that the model cannot read is matched by its words', async () => {
  const { faq } = await workspaceOf({
    'FAQ.md': documentOf({ 'Где хранятся журналы?': 'В домашней папке.', 'Как сбросить пароль?': 'Напишите нам.' }),
  });
  assert.equal(placeOf(faq.ask('как сбросить пароли').answer), 'FAQ.md:7');
  const { answer, related } = faq.ask('забыл пароль');
  assert.deepEqual([answer, placeOf(related[0])], [null, 'FAQ.md:7']);
});

test('a search brings the answer, keeps its passages among the hits, and filters it too', async () => {
  const { searcher } = await workspaceOf({ ...FAQ, 'a.ts': '// Passwords are hashed before they are stored.' });
  const search = (query, request = {}) => searcher.search({ query, ...request });
  const { answer, hits } = search('I forgot my password');
  assert.deepEqual([answer, hits[0]].map(placeOf), ['FAQ.md:3', 'FAQ.md:5']);
  assert.equal(placeOf(search('I forgot my password in:docs', { limit: 1 }).answer), 'FAQ.md:3');
  assert.equal(search('I forgot my password in:comments').answer, null);
  assert.equal(search('I forgot my password', { filters: { exclude: ['*.md'] } }).answer, null);
  assert.equal(search(UNANSWERED[0]).answer, null);
  assert.ok(searcher.faq.ask('where do we reset a forgotten password').answer);
  assert.equal(search('where do we reset a forgotten password').answer, null);
});
