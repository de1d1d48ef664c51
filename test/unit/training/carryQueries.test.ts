import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WordPieces } from '../../../src/text/wordPieces';
import { passagesIn, textsOf } from '../../../src/tools/data/corpus';
import { stableHash } from '../../../src/tools/data/heldOut';
import { carryOver, withPassages } from '../../../src/tools/data/successors';
import { folderWith } from '../workspace/folders';

const OLD = 'Failed uploads are retried twice, with a growing pause between the attempts.';
const passagesOf = (texts, path = 'a.md') => texts.map((text) => ({ path, title: '', text }));
const rowFor = (text) => ({ source: 'a', hash: stableHash(text), queries: [`about ${text}`] });

function check(name, passages, fate, expected = OLD) {
  test(name, () => {
    const [carried] = carryOver(withPassages([rowFor(OLD)], passagesOf([OLD])), passages);
    assert.deepEqual(carried, { row: { ...rowFor(OLD), hash: stableHash(expected) }, fate });
  });
}

const reworded = OLD.replace('twice', 'twice (see MAX_TRIES)');
const neighbour = 'The pause between failed attempts is growing, and uploads are twice retried with a limit.';
const [head, tail] = [OLD.slice(0, 54), OLD.slice(54)];
check('case and punctuation change nothing', passagesOf([OLD.toUpperCase().replace(',', ';')]), 'same');
check('queries follow a passage whose words changed', passagesOf([neighbour, reworded]), 'carried', reworded);
check('or that was joined to another', passagesOf([`${neighbour} ${OLD}`]), 'carried', `${neighbour} ${OLD}`);
check('or its larger part, if it was split', passagesOf([tail, head]), 'carried', head);
check('they do not go to a neighbour with the same words', passagesOf([neighbour]), 'lost');
check('nor to another file', passagesOf([reworded], 'b.md'), 'lost');
check('nor to text that the model does not reach', passagesOf([`${'word '.repeat(100)}${OLD}`]), 'lost');

test('nor to a passage that has kept its own', () => {
  const saved = withPassages([OLD, reworded].map(rowFor), passagesOf([OLD, reworded]));
  assert.deepEqual(
    carryOver(saved, passagesOf([reworded])).map(({ fate }) => fate),
    ['lost', 'same'],
  );
});

test('training takes a passage with queries whole, even past the cap', () => {
  const texts = Array.from({ length: 40 }, (_, at) => `The lock is taken for the time number ${at}. Then it is free.`);
  const take = (asked) => textsOf(passagesOf(texts), 1, new Set(asked), new WordPieces(['the', 'lock']));
  assert.equal(take([]).length, 1);
  const hashes = texts.map(stableHash);
  assert.deepEqual(
    take(hashes).map(({ hash }) => hash),
    hashes,
  );
});

test('the corpus has comments and docs, and only an application adds symbols and messages', async () => {
  const root = folderWith({
    'a.md': `${neighbour}\n`,
    'a.ts': `// ${OLD}\nfunction retry() {}\n\nfunction giveUp() {\n  throw new Error('The upload failed three times in a row, so it was dropped');\n}\n`,
  });
  assert.deepEqual((await passagesIn(root)).map(({ text }) => text).sort(), [OLD, neighbour]);
  const kinds = (await passagesIn(root, { code: true })).map(({ kind }) => kind);
  assert.deepEqual(kinds.sort(), ['comment', 'doc', 'message', 'symbol']);
});
