import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MAX_QUERY_LENGTH } from '../../../src/common/limits';
import { folderWith } from '../workspace/folders';
import { gloss, PROJECT } from './gloss';

const root = folderWith({ ...PROJECT, 'broken/model.json': '{' });

function check(args, message) {
  test(`gloss ${args.join(' ').slice(0, 60)}`, async () => {
    const { status, stdout, stderr } = await gloss(root, args);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /\n\s+at /);
    assert.deepEqual([status, stdout], [2, '']);
  });
}

check(['search'], /query is empty/);
check(['faq', ' '], /query is empty/);
check(['search', 'a'.repeat(MAX_QUERY_LENGTH + 1)], /limit of 20000/);
check(['search', 'uploads path:[a'], /glob/);
check(['search', 'uploads', '--jsno'], /unknown option '--jsno'[^]*put -- before/);
check(['search', 'uploads', '--limit', '0'], /whole number/);
check(['search', 'uploads', '--ranker', 'best'], /mv-lstm, candidates, keywords/);
check(['search', 'uploads', '--root', 'missing'], /missing does not exist/);
check(['search', 'uploads', '--root', ''], /Name a folder/);
check(['search', 'uploads', '--model', 'broken'], /model in .*broken/);
check(['search', 'uploads', '--queries', '-'], /not both/);
check(['search', '--queries', 'missing.txt'], /missing\.txt: it does not exist/);
check(['search', '--queries', 'docs'], /it is a folder/);
check(['index', '--encoding', 'klingon'], /"klingon" is unknown/);
check(['index', '--include', '[a'], /malformed/);
check(['index', '--tensorflow', 'docs'], /tfjs-node/);
check(['faq', '--list', '--duplicates'], /cannot be used with/);
check(['faq', '--list', 'proxy'], /takes no question/);

test('--help has examples, and exits 0', async () => {
  const { status, stdout } = await gloss(root, ['search', 'uploads', '--help']);
  assert.equal(status, 0);
  assert.match(stdout, /Examples:\n {2}gloss search/);
});
