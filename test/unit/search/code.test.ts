import assert from 'node:assert/strict';
import { test } from 'node:test';
import { intentOf } from '../../../src/search/query/intent';
import FITTED from '../../../src/search/query/intentWeights.json';
import { withoutLogNoise } from '../../../src/search/query/logNoise';
import { fitIntent } from '../../../src/tools/training/intent/fitIntent';
import { intentExamples } from '../../../src/tools/training/intent/labels';
import { placesOf, ROOT, searcherOf } from './workspace';

const symbol = (name, rest = {}) => ({ kind: 'symbol', title: name, declares: name, text: `${name}()`, ...rest });
const message = (text) => ({ kind: 'message', text });

const searcher = searcherOf({
  'jobs.ts': [
    symbol('schedulePeriodicBackup', { keywords: 'cron zqxinterval' }),
    symbol('start', { keywords: 'schedulePeriodicBackup listen' }),
    { title: 'pruneParcels', declares: 'pruneParcels', text: 'Drops old parcels.' },
    'Calls schedulePeriodicBackup once, since a second timer would race with the first.',
    symbol('retryUpload'),
    'An upload is retried only once, because the carrier bills each attempt.',
  ],
  'other.ts': [symbol('start', { keywords: 'render' })],
  'carrier.ts': [
    message('Connection refused by … after … attempts'),
    message('Unknown option …'),
    message('Delete a parcel'),
  ],
  'jobs.test.ts': [
    {
      kind: 'symbol',
      testTitle: true,
      title: 'drops old parcels after a month',
      text: 'drops old parcels after a month',
    },
    message('Connection refused by depot after two attempts'),
  ],
  'guide.md': [
    { title: 'Backups', text: 'The server calls schedulePeriodicBackup when it starts, and keeps seven copies.' },
    { title: 'Errors', text: 'An error is logged when a connection is lost. The option max_weight limits a parcel.' },
    { title: 'Delete a parcel', text: 'To delete a parcel, open it and choose Delete.' },
  ],
});
const search = async (query) => (await searcher).search({ query, limit: 20 });
const first = async (query, count = 1) => placesOf(await search(query)).slice(0, count);

test('in: picks kinds, and a documented declaration is a symbol too', async () => {
  const found = async (filter) =>
    placesOf(await search(`parcels path:jobs.ts,carrier.ts ${filter}`.replace(',', ' path:'))).sort();
  const symbols = ['jobs.ts:1', 'jobs.ts:2', 'jobs.ts:3', 'jobs.ts:5'];
  const messages = ['carrier.ts:1', 'carrier.ts:2', 'carrier.ts:3'];
  assert.deepEqual(await found('in:symbols'), symbols);
  assert.deepEqual(await found('in:messages'), messages);
  assert.deepEqual(await found('in:code'), [...messages, ...symbols]);
  assert.deepEqual(await found('in:comments'), ['jobs.ts:3', 'jobs.ts:4', 'jobs.ts:6']);
});

test('an identifier finds its definition, then its docs, then mentions', async () => {
  for (const query of ['schedulePeriodicBackup', 'schedule_periodic_backup', 'where is schedulePeriodicBackup defined'])
    assert.deepEqual(await first(query, 4), ['jobs.ts:1', 'guide.md:1', 'jobs.ts:4', 'jobs.ts:2'], query);
});

test('an identifier that exists nowhere gets a note, and is weak', async () => {
  for (const name of [
    'scheduleParcelBackup',
    'backup_parcels',
    'ParcelBackup',
    'jobs.parcelBackup',
    '--parcel-backup',
  ]) {
    const { weak, notes } = await search(name);
    assert.ok(weak && notes.length === 1 && notes[0].includes(`"${name}"`), name);
  }
  for (const query of ['maxWeight', 'jobs.pruneParcels']) {
    const { weak, notes } = await search(query);
    assert.deepEqual([weak, notes], [false, []], query);
  }
});

test('a pasted error finds its message, whatever was filled in or put in front', async () => {
  for (const [query, place] of Object.entries({
    'Error: Connection refused by 10.0.0.1 after 3 attempts': 'carrier.ts:1',
    '2026-01-05T10:00:00Z [ERROR] Connection refused by depot after two attempts': 'carrier.ts:1',
    'ERR connection refused by depot after 3 attempts source=file max_weight=3 retries=0 mode=strict user=ann':
      'carrier.ts:1',
    'Unknown option max_weight': 'carrier.ts:2',
    'error: Unknown option max_hieght_cm': 'carrier.ts:2',
  })) {
    const response = await search(query);
    assert.deepEqual([placesOf(response)[0], response.weak], [place, false], query);
  }
});

test('a name or a label does not push down the prose that explains', async () => {
  assert.deepEqual(await first('why is an upload retried only once'), ['jobs.ts:6']);
  assert.deepEqual(await first('how do I delete a parcel'), ['guide.md:3']);
});

test('a question that shares most of its words with a long message does not quote it', async () => {
  const workspace = await searcherOf({
    'a.ts': [
      message('Run when the van at the gate leaves, unless the clerk has turned this hook off for the whole day'),
    ],
    'b.md': ['When the van at the gate leaves, its parcels are marked as sent.'],
  });
  assert.equal(placesOf(workspace.search({ query: 'what happens when the van at the gate leaves' }))[0], 'b.md:1');
});

test('a name answers what no prose does', async () => {
  const others = await searcherOf({
    'jobs.ts': [symbol('schedulePeriodicBackup', { context: { startLine: 1, endLine: 12 } }), symbol('printLabel')],
    'guide.md': [
      'Run the build script, then start the server.',
      'Parcels are kept in a database.',
      'Labels are printed at the counter.',
    ],
  });
  assert.equal(placesOf(others.search({ query: 'How do I schedule database backups' }))[0], 'jobs.ts:1');
});

test('code ranks lower where most declarations have a comment', async () => {
  const priorAmong = async (kind) => {
    const others = Array.from({ length: 40 }, (_, at) => symbol(`draw${at}`, { kind }));
    const workspace = await searcherOf({ 'a.ts': [symbol('printLabel')], 'b.ts': others });
    return workspace.signals('print a label', workspace.index.passagesOf(ROOT, 'a.ts'))[0].prior;
  };
  assert.ok((await priorAmong('comment')) < (await priorAmong('symbol')) - 0.1);
});

test('a test comes first only when one is asked for', async () => {
  assert.deepEqual(await first('which test covers dropping old parcels'), ['jobs.test.ts:1']);
  assert.deepEqual(await first('dropping old parcels'), ['jobs.ts:3']);
});

test('two declarations with one signature are both listed', async () => {
  assert.deepEqual((await first('start in:symbols', 2)).sort(), ['jobs.ts:2', 'other.ts:1']);
});

test("a body's words find its declaration, but the cache does not hold them as text", async () => {
  assert.deepEqual(await first('zqxinterval'), ['jobs.ts:1']);
  const stored = (await searcher).index.passagesOf(ROOT, 'jobs.ts').map((passage) => passage.read());
  assert.doesNotMatch(JSON.stringify(stored), /zqxinterval/);
});

test('only what a logger adds is dropped from a query', () => {
  const left = (text) => withoutLogNoise(text).trim().replace(/\s+/g, ' ');
  assert.equal(left('2026/03/04 07:12:55 WARN: disk on 10.0.0.1:80 is full'), 'disk on is full');
  for (const text of [
    'ERROR level in the log',
    'set the level to DEBUG for more',
    'bind 0.0.0.0',
    'TimeoutError: it took too long',
  ])
    assert.equal(left(text), text);
});

test('wording sets the intent', () => {
  const [where, why] = ['where are labels printed', 'why are labels printed'].map((query) => intentOf(query));
  assert.ok(where.symbol > why.symbol);
  assert.ok(intentOf('is there a test for labels').test > 0.3 && why.test < 0.05);
  assert.ok(intentOf('Error: label 7 could not be printed').message > 0.3 && why.message < 0.05);
});

test("the intent's weights are those that the labels give", () => {
  assert.deepEqual(fitIntent(intentExamples()), FITTED);
});
