import assert from 'node:assert/strict';
import { test } from 'node:test';
import { languageOf } from '../../../src/passages/read';

function check(expected, options?) {
  assert.deepEqual(
    Object.fromEntries(Object.keys(expected).map((path) => [path, languageOf(path, options)])),
    expected,
  );
}

test('by extension or name, in any letter case', () => {
  check({
    'docs/Guide.MD': 'markdown',
    'C:\\my docs\\faq.rst.txt': 'restructuredtext',
    'a.b.txt': 'plaintext',
    'CMakeLists.txt': 'cmake',
    README: 'plaintext',
    'ReadMe.Debian': 'plaintext',
    'docs/FAQ': 'plaintext',
    INSTALL: 'plaintext',
    'install.sh': 'shellscript',
    'README.pdf': undefined,
    'faq.json': undefined,
    'install.jl': 'julia',
    'Dockerfile.dev': 'dockerfile',
    constructor: undefined,
  });
});

test('licence files are left out, but not files about licences', () => {
  check({
    LICENSE: undefined,
    'Licence.md': undefined,
    'LICENSE-APACHE.txt': undefined,
    'MIT-LICENSE.txt': undefined,
    'ThirdPartyNotices.txt': undefined,
    'license-server.md': 'markdown',
    'license.ts': 'typescript',
  });
});

test('a script by its first line', () => {
  check(
    { 'bin/fire': 'python', install: 'python', 'a.rb': 'ruby' },
    { firstLine: '#!/usr/bin/env -S python3.11 -u\r' },
  );
  check({ 'bin/fire': undefined }, { firstLine: '#!/usr/bin/unknown' });
});

test('associations come first, and the longest wins', () => {
  const associations = { '*.txt': 'markdown', '**/notes/*.txt': 'asciidoc', '*.INC': 'php', '*.ts': 'unknown' };
  check(
    { 'a.txt': 'markdown', 'my/notes/a.txt': 'asciidoc', 'lib/a.inc': 'php', 'a.ts': 'typescript' },
    { associations },
  );
});

test('an association with a slash matches the absolute path, as in VS Code', () => {
  const associations = { '/srv/app/conf/*.txt': 'yaml', '**/app/*.txt': 'markdown', 'notes/*.txt': 'asciidoc' };
  check({ 'conf/a.txt': 'yaml', 'a.txt': 'markdown', 'notes/a.txt': 'plaintext' }, { associations, root: '/srv/app' });
  check({ 'conf/a.txt': 'yaml' }, { associations: { 'c:/app/conf/*': 'yaml' }, root: 'C:\\app' });
});
