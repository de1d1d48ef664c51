import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folderWith } from '../workspace/folders';

test('a bundle runs from its bytecode, and from its source once the two differ', () => {
  const file = join(folderWith(), 'program.js');
  const node = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8' });
  const build = `import('./scripts/writePrecompiled.mjs').then((m) => m.writePrecompiled(...process.argv.slice(1)))`;
  node('-e', build, file, 'process.stdout.write("old");');
  const [bundle, bytecode] = ['bundle.js', `${process.version}-${process.arch}.bytecode`].map((end) =>
    file.replace(/js$/, end),
  );
  const edit = (path) => writeFileSync(path, readFileSync(path, 'latin1').replace('"old"', '"new"'), 'latin1');

  edit(bundle);
  assert.equal(node(file), 'new');
  // With the copy of the source changed too, only the bytecode still has the old word.
  edit(bytecode);
  assert.equal(node(file), 'old');
  rmSync(bytecode);
  assert.equal(node(file), 'new');
});
