import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answerSignals } from '../../../src/search/faq/confidence';
import { rankEntries } from '../../../src/search/faq/ranking';
import { documentOf, ENTRIES, workspaceOf } from './setup';

async function signalsOf(entries: Record<string, string>, text: string, question: string) {
  const { faq, searcher } = await workspaceOf({ 'FAQ.md': documentOf(entries) });
  const [collection, query] = [faq.collection(), searcher.read(text)];
  const fits = rankEntries(collection, searcher.matcher, query, 1);
  const fit = fits.find(({ entry }) => entry.source.question === question)!;
  return { ...fit.signals, ...answerSignals(collection, query, [fit, ...fits.filter((other) => other !== fit)]) };
}

test('questions that ask for the same sort of answer share a form', async () => {
  const question = 'How do I pause the sync?';
  const formOf = async (text: string) => (await signalsOf({ [question]: 'Press P.' }, text, question)).form;
  assert.equal(await formOf('is there a way to pause syncing'), 1);
  assert.equal(await formOf('why does the sync pause'), 0);
  assert.equal(await formOf('pause sync'), 0);
});

test("an answer's opening is matched even when later passages are closer", async () => {
  const question = 'What else should I know?';
  const later = [1, 2, 3, 4, 5].map((n) => `### Part ${n}\n\nRefunds reach your bank card within ${n} working days.`);
  const answer = ['The parrot sleeps in the kitchen and likes apples.', ...later].join('\n\n');
  const { openingMatch, passage } = await signalsOf({ [question]: answer }, 'when do refunds reach my card', question);
  assert.ok(openingMatch !== 0 && openingMatch < passage - 0.1, `${openingMatch} against ${passage}`);
});

test('a narrower question leaves more unasked, and a series is a crowd', async () => {
  const [plain, narrow] = ['How do I install the agent?', 'How do I install the agent on a Raspberry Pi?'];
  const series = { 'How do I install the agent on Linux?': 'So.', 'How do I install the agent on Windows?': 'Thus.' };
  const text = 'install the agent';
  const alone = await signalsOf({ ...ENTRIES, [plain]: 'Run it.' }, text, plain);
  const narrower = await signalsOf({ ...ENTRIES, [narrow]: 'Run it.' }, text, narrow);
  const amongOthers = await signalsOf({ ...ENTRIES, ...series, [plain]: 'Run it.' }, text, plain);
  assert.ok(narrower.unasked > 2 * alone.unasked && narrower.echo < alone.echo);
  assert.ok(amongOthers.crowd > alone.crowd + 0.2);
});
