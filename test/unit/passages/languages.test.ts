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
    'faq.json': 'json',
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

test('a sample is read as the file that it is a sample of', () => {
  check({
    '.env.example': 'dotenv',
    '.env.production.sample': 'dotenv',
    '.env.example.complete': 'dotenv',
    'env.template': 'dotenv',
    'deploy/sample.env': 'dotenv',
    'redis.conf.example': 'properties',
    'php.ini-dist': 'ini',
    'phpunit.xml.dist': 'xml',
    'secrets.example.yml': 'yaml',
    'config.php.sample': 'php',
    'kiln.service.in': 'ini',
    sshd_config: 'properties',
    'photo.png.dist': undefined,
  });
});

test('a file that exists to hold credentials is never read, whatever it is associated with', () => {
  const paths = `.env .ENV api/.env.local .env.production prod.env .envrc .npmrc .pypirc .aws/credentials .aws/config
    config/secrets.yml app-secrets.json client_secret_12.json serviceAccountKey.json keystore.properties .my.cnf
    terraform.tfvars terraform.tfstate .docker/config.json .m2/settings.xml secrets/db.txt secrets/db_root passwords.txt
    local.settings.json wg0.conf C:\\app\\.env`.split(/\s+/);
  check(Object.fromEntries(paths.map((path) => [path, undefined])), {
    associations: { '*': 'ini' },
    firstLine: '#!/bin/sh',
  });
});

test('files about credentials are read', () => {
  check({
    'docs/secrets.md': 'markdown',
    'secrets/rotate.go': 'go',
    'credentials.py': 'python',
    'src/env.ts': 'typescript',
    'password_reset.html': 'html',
    'environment.yml': 'yaml',
  });
});

test('a number for an extension names a manual page only if the text is roff', () => {
  check({ 'kiln.1': 'man', 'kiln.conf.5': 'man', 'kiln.8.in': 'man', 'v2.0.1': undefined, 'libkiln.so.1': undefined });
  check({ 'kiln.1': 'man' }, { firstLine: '.TH KILN 1' });
  check({ 'backup.1': undefined }, { firstLine: 'Monday: two firings' });
});
