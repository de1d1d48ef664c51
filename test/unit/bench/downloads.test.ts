import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { fetchModelFile, fetchPackage } from '../../../src/tools/data/downloads';
import { folderWith } from '../workspace/folders';

const digest = (algorithm, bytes) => createHash(algorithm).update(bytes).digest('hex');

/** Serves what `files` holds at the time, and answers anything else with 404. */
async function serve(t, files) {
  const server = createServer(({ url }, response) => response.writeHead(url in files ? 200 : 404).end(files[url]));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("a model's file is kept only if it has the pinned checksum", async (t) => {
  const files = { '/a/b/resolve/main/w.onnx': 'newer weights' };
  const models = { 'a/b': { commit: 'c1', files: { 'w.onnx': digest('sha256', 'weights') } } };
  const places = { hub: await serve(t, files), cacheDir: folderWith(), models };
  const path = join(places.cacheDir, 'models/a/b/w.onnx');
  const fetched = async () => readFileSync(await fetchModelFile('a/b', 'w.onnx', places), 'utf8');
  await assert.rejects(fetched(), /checksum is not/);
  assert.ok(!existsSync(path));

  files['/a/b/resolve/c1/w.onnx'] = 'weights';
  assert.equal(await fetched(), 'weights');
  delete files['/a/b/resolve/c1/w.onnx'];
  assert.equal(await fetched(), 'weights');

  writeFileSync(path, 'damaged');
  files['/a/b/resolve/main/w.onnx'] = 'weights';
  assert.equal(await fetched(), 'weights');
  await assert.rejects(fetchModelFile('a/b', 'other.onnx', places), /has no checksum/);
});

const skip = !existsSync('/usr/bin/dpkg-deb') && 'needs dpkg-deb';
test('a version that Debian has dropped comes from its snapshot archive', { skip }, async (t) => {
  const folder = folderWith({
    'bin/apt-get': '#!/bin/sh\necho "E: Version was not found" >&2; exit 100\n',
    'kettle/DEBIAN/control':
      'Package: kettle\nVersion: 1:2+deb12u2\nArchitecture: amd64\nMaintainer: x\nDescription: x\n',
    'kettle/usr/notes.md': 'It boils.',
  });
  chmodSync(join(folder, 'bin/apt-get'), 0o755);
  const { PATH } = process.env;
  process.env.PATH = join(folder, 'bin') + delimiter + PATH;
  t.after(() => void (process.env.PATH = PATH));
  execFileSync('dpkg-deb', ['--nocheck', '--build', 'kettle'], { cwd: folder, stdio: 'ignore' });
  const archive = readFileSync(join(folder, 'kettle.deb'));
  const hash = digest('sha1', archive);
  const result = [
    { architecture: 'arm64', hash: '0'.repeat(40) },
    { architecture: 'amd64', hash },
  ];
  const files = { '/mr/binary/kettle/1%3A2%2Bdeb12u2/binfiles': JSON.stringify({ result }), [`/file/${hash}`]: 'cut' };
  const places = { snapshot: await serve(t, files), cacheDir: folderWith() };
  const pinned = { registry: 'debian', name: 'kettle', version: '1:2+deb12u2' };

  await assert.rejects(fetchPackage(pinned, places), /checksum is not/);
  await assert.rejects(fetchPackage({ ...pinned, version: '3' }, places), /Version was not found\n.*HTTP 404/);
  assert.deepEqual(readdirSync(join(places.cacheDir, 'packages')), []);
  files[`/file/${hash}`] = archive;
  assert.equal(readFileSync(join(await fetchPackage(pinned, places), 'usr/notes.md'), 'utf8'), 'It boils.');
});

test("a tarball inside a package takes the package's place", { skip }, async (t) => {
  const folder = folderWith({
    'bin/apt-get': '#!/bin/sh\ncp "$(dirname "$0")/../pot.deb" .\n',
    'pot/DEBIAN/control': 'Package: pot\nVersion: 1\nArchitecture: all\nMaintainer: x\nDescription: x\n',
    'pot-1/.gitignore': '/*',
    'pot-1/notes.md': 'It brews.',
  });
  chmodSync(join(folder, 'bin/apt-get'), 0o755);
  const { PATH } = process.env;
  process.env.PATH = join(folder, 'bin') + delimiter + PATH;
  t.after(() => void (process.env.PATH = PATH));
  execFileSync('tar', ['czf', 'pot/source.tar.gz', 'pot-1'], { cwd: folder });
  execFileSync('dpkg-deb', ['--nocheck', '--build', 'pot'], { cwd: folder, stdio: 'ignore' });
  const inner = { tarball: 'source.tar.gz', without: ['.gitignore'] };
  const pinned = { registry: 'debian', name: 'pot', version: '1', inner };
  assert.deepEqual(readdirSync(await fetchPackage(pinned, { cacheDir: folderWith() })), ['notes.md']);
});
