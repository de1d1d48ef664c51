import assert from 'node:assert/strict';
import { test } from 'node:test';
import { placesOf, searcherOf } from './workspace';

const context = { startLine: 1, endLine: 3 };
const command = (keywords) => [
  { kind: 'symbol', title: 'Command', declares: 'Command', text: 'Command(BaseCommand)', context },
  { kind: 'symbol', trail: ['Command'], title: 'handle', declares: 'handle', text: 'handle()', keywords },
];
const built = (owner) => [{ trail: [owner], title: '__construct', declares: '__construct', text: 'Constructor.' }];

test('declarations that only start alike are no copies', async () => {
  const searcher = await searcherOf({
    'a.ts': command('backup'),
    'b.ts': command('restore'),
    'c.ts': command('restore'),
    'd.ts': built('Feed'),
    'e.ts': built('Entry'),
  });
  const heads = async (query) => placesOf(await searcher.search({ query, limit: 20 })).sort();
  assert.deepEqual(
    (await heads('BaseCommand')).filter((place) => /[abc]\.ts:1/.test(place)),
    ['a.ts:1', 'b.ts:1'],
  );
  assert.deepEqual(
    (await heads('constructor')).filter((place) => /[de]\.ts/.test(place)),
    ['d.ts:1', 'e.ts:1'],
  );
});
