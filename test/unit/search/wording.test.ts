import assert from 'node:assert/strict';
import { test } from 'node:test';
import { placesOf, searcherOf } from './workspace';

const symbol = (name, rest = {}) => ({ kind: 'symbol', title: name, declares: name, text: `${name}()`, ...rest });

const searcher = searcherOf({
  'guide.md': [
    'Sepia is a warm colour scheme, and the theme can be installed by hand',
    'The server is reached by remote calls, and gives clients the reason when it refuses one',
    'A stale session id is answered with a 409',
    'The archive has the hash 53d08a55a5ca55010d409acb7e',
    'A sync error means that the local store has failed to sync',
    'Log.close_drive/1 is called when the car has parked',
    'Each request is sent to the logging service',
    'Go back to the prompt to see what the database is up to',
    { title: 'Backup', text: 'Dump all tables into one file' },
  ],
  'app.ts': [
    { kind: 'message', text: 'The theme “…” has been installed.' },
    symbol('SyncError', { text: 'SyncError', keywords: 'LocalStoreError Offline' }),
    symbol('close_drive'),
  ],
});
const search = async (query) => (await searcher).search({ query });
const first = async (query) => placesOf(await search(query))[0];

test('quotes around a value in a pasted message are no phrase, and other quotes still are', async () => {
  for (const query of ['The theme “Sepia” has been installed.', 'The theme "Sepia" has been installed.'])
    assert.equal(await first(query), 'app.ts:1');
  assert.deepEqual(placesOf(await search('install the theme "Sepia"')), ['guide.md:1']);
});

test('a status code counts in a sentence, and is not found inside a hash', async () => {
  assert.equal(await first('why does the server refuse remote calls with a 409'), 'guide.md:3');
  const { hits } = (await searcher).search({ query: '409', ranker: 'keywords' });
  assert.deepEqual(placesOf({ hits }), ['guide.md:3']);
  assert.equal(await first('53d08a55a5ca55010d409acb7e'), 'guide.md:4');
});

test('a qualified name finds its declaration, with an arity too', async () => {
  assert.equal(await first('SyncError::LocalStoreError'), 'app.ts:2');
  assert.equal(await first('App.Log.close_drive/1'), 'app.ts:3');
});

test('a verb and its particle find the one word', async () => {
  for (const query of ['back up', 'backing up']) {
    const { keywords } = (await searcher).read(query);
    assert.equal(keywords.find(({ term }) => term === 'backup')?.typed, query);
    assert.equal(await first(query), 'guide.md:9');
  }
});

test('an inflected English word is no typo', async () => {
  const { notes } = await search('stop one user from hogging the queue');
  assert.deepEqual(notes, []);
});
