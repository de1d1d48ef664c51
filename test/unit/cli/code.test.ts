import assert from 'node:assert/strict';
import { test } from 'node:test';
import { folderWith } from '../workspace/folders';
import { gloss } from './gloss';

const root = folderWith({
  'backup.go': 'package main\n\nfunc schedulePeriodicBackup() {\n\trun("\x1b[2J")\n}\n',
  'README.md': 'The server keeps its data in one file.\n',
});
const QUESTION = 'how do I schedule backups';

test('a hit has its code: numbered and harmless in plain output, and a field in JSON', async () => {
  const { stdout } = await gloss(root, ['search', QUESTION, '--limit', '1']);
  assert.match(
    stdout,
    /^backup\.go:3 .*\[symbol\]\n {4}3 \| func schedulePeriodicBackup\(\) \{\n {4}4 \| \trun\("␛\[2J"\)\n/,
  );
  const [{ hits }] = (await gloss(root, ['search', QUESTION, '--json'])).json();
  const text = 'func schedulePeriodicBackup() {\n\trun("\x1b[2J")\n}';
  assert.deepEqual(hits[0].context, { startLine: 3, endLine: 5, text, more: false, language: 'go' });
});

test('--no-code leaves names out, and does not cost the next search them', async () => {
  const kinds = async (...flags) =>
    (await gloss(root, ['search', QUESTION, '--json', ...flags])).json()[0].hits.map(({ kind }) => kind);
  assert.ok((await kinds()).includes('symbol'));
  assert.ok(!(await kinds('--no-code')).includes('symbol'));
  assert.ok((await kinds()).includes('symbol'));
});
