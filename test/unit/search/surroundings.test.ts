import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileSubject } from '../../../src/text/passageText';
import { numbered, placesOf, searcherOf } from './workspace';

/** Surroundings count little in a small workspace. */
const OTHERS = { 'notes.md': numbered(2000, 'Fonts are bundled with release') };
const NONE = { fileCoverage: 0, folderSupport: 0, bodySupport: 0, neighbours: 0, fileSupport: 0 };

/** How far the second place is ahead of the first with only this weight, less how far it is with none. */
async function gainOf(weight, files, query, [first, second]) {
  const [without, withIt] = await Promise.all(
    [0, 0.1].map(async (value) => {
      const searcher = await searcherOf({ ...OTHERS, ...files }, { ...NONE, [weight]: value });
      const response = searcher.search({ query, filters: { exclude: Object.keys(OTHERS) } });
      const scoreOf = (place) => response.hits[placesOf(response).indexOf(place)].score;
      return scoreOf(second) - scoreOf(first);
    }),
  );
  return withIt - without;
}

test('a declaration gains from a message in its body, and the one after it does not', async () => {
  const declared = (name) => ({ kind: 'symbol', title: name, declares: name, text: `${name}(peer)` });
  const message = { kind: 'message', title: 'checkPeer', text: 'the protocol versions do not match' };
  const files = { 'peer.go': [declared('checkPeer'), message, declared('closePeer')] };
  assert.ok((await gainOf('bodySupport', files, 'protocol version mismatch', ['peer.go:3', 'peer.go:1'])) > 0.05);
});

test('a passage gains if the rest of its file has the words that it lacks', async () => {
  const files = {
    'a.go': ['Retries three times', 'Paints the border'],
    'b.go': ['Retries two times', 'Sends a webhook'],
  };
  assert.ok((await gainOf('fileCoverage', files, 'webhook retries', ['a.go:1', 'b.go:1'])) > 0.04);
});

test('a passage gains from neighbours on the subject, and not from those further off', async () => {
  const drafts = ['Waits a second', 'Paints the border', 'Draws the logo', 'Waits a minute', 'Uploads are throttled'];
  assert.ok((await gainOf('neighbours', { 'a.go': drafts }, 'upload throttling', ['a.go:1', 'a.go:4'])) > 0.03);
});

test('a passage gains from a good match elsewhere in its folder', async () => {
  const files = { 'x/a.go': ['Rounds down'], 'y/a.go': ['Rounds up'], 'y/b.go': ['Computes the invoice total'] };
  assert.ok((await gainOf('folderSupport', files, 'invoice total', ['x/a.go:1', 'y/a.go:1'])) > 0.05);
});

test('a file with a stock name is known by its folder', async () => {
  assert.deepEqual(
    ['src/billing/index.ts', 'api/share/[slug]/route.ts', 'billing/src/lib.rs', 'src/index.ts', 'billing/tax.ts'].map(
      fileSubject,
    ),
    ['billing index', 'share route', 'billing lib', 'index', 'tax'],
  );
  const files = { 'avatars/index.ts': ['Deletes the old ones'], 'invoices/index.ts': ['Deletes the old ones too'] };
  const searcher = await searcherOf({ ...OTHERS, ...files });
  assert.equal(placesOf(searcher.search({ query: 'remove outdated bills' }))[0], 'invoices/index.ts:1');
  assert.equal(placesOf(searcher.search({ query: 'remove outdated profile pictures' }))[0], 'avatars/index.ts:1');
});

test('a translation follows the English text, except for a query in its own script', async () => {
  const searcher = await searcherOf({
    ...OTHERS,
    'en.md': ['Before the first start, put the address and port of your Redis cluster into the settings file'],
    'zh.md': ['首次启动之前，请把 Redis cluster 的地址和端口写入配置文件'],
  });
  assert.equal(placesOf(searcher.search({ query: 'redis cluster' }))[0], 'en.md:1');
  assert.equal(placesOf(searcher.search({ query: 'redis 端口' }))[0], 'zh.md:1');
});

test('a lower-case word in a sentence is a topic, however the workspace spells it', async () => {
  const searcher = await searcherOf({
    ...OTHERS,
    'a.go': ['Adds the OAuth header to an upload'],
    'b.go': ['Gets a new access token with the refresh token when the old one has expired'],
  });
  assert.equal(placesOf(searcher.search({ query: 'refresh an expired oauth token' }))[0], 'b.go:1');
  assert.equal(placesOf(searcher.search({ query: 'refresh an expired OAuth token' }))[0], 'a.go:1');
});
