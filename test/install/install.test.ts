import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { before, test } from 'node:test';
import { folderWith, git, repositoryWith } from '../unit/workspace/folders';

const checkout = resolve(__dirname, '../..');
const home = folderWith({
  'package.json': '{ "private": true }',
  'project/retry.py': 'def retry():\n    """Failed uploads are retried twice, with a growing pause."""\n',
  'project/guide.md': '# Storage\n\nThumbnails are kept on disk for thirty days.\n',
});
let packed;

/** As in a new shell: nothing of the checkout, or of the npm that runs this test, is in the environment. */
function run(command, cwd, input = '') {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_)/i.test(name)));
  return execSync(command, { cwd, env, input, encoding: 'utf8', stdio: 'pipe' });
}

function gloss(args, input?, installedIn = home) {
  return run(`"${join(installedIn, 'node_modules/.bin/gloss')}" ${args} --root project --cache-dir cache`, home, input);
}

before(() => {
  const output = run(`npm pack --json --silent --pack-destination "${home}"`, checkout);
  // npm 10 prints the build's output first. npm 12 prints an object by name, and earlier ones a list.
  [packed] = Object.values(JSON.parse(output.slice(output.search(/^[[{]$/m))));
  run(`npm install --offline --no-audit --no-fund ./${packed.filename}`, home);
});

test('the package holds the bundles and the model, and needs no other package', () => {
  const tops = new Set(packed.files.map(({ path }) => path.split('/')[0]));
  tops.delete('README.md');
  assert.deepEqual([...tops].sort(), ['CHANGELOG.md', 'LICENSE', 'dist', 'model', 'package.json']);
  assert.deepEqual(
    packed.files.filter(({ path }) => /\.(node|so|dll|dylib)$/.test(path)),
    [],
  );
  assert.equal(existsSync(join(home, 'node_modules/@tensorflow')), false);
});

test('gloss search runs outside the checkout', () => {
  const lines = gloss('search --queries - --json', 'failed uploads retried\nthumbnails kept on disk\n')
    .trim()
    .split('\n');
  assert.deepEqual(
    lines.map((line) => JSON.parse(line).hits[0]).map(({ path, startLine, title }) => [path, startLine, title]),
    [
      ['retry.py', 2, 'retry'],
      ['guide.md', 3, 'Storage'],
    ],
  );
});

test('so does gloss mcp', () => {
  const { result } = JSON.parse(gloss('mcp', '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n'));
  assert.deepEqual(
    result.tools.map(({ name }) => name),
    ['search', 'faq', 'affected'],
  );
});

test('it installs from a git URL, which builds it', () => {
  // A commit of the files as they are now, so that changes are tested before they are committed.
  const repository = repositoryWith();
  const paths = git(checkout, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const path of paths.filter((path) => path && existsSync(join(checkout, path)))) {
    cpSync(join(checkout, path), join(repository, path));
  }
  git(repository, 'add', '--force', '.');
  git(repository, '-c', 'commit.gpgsign=false', 'commit', '--no-verify', '-m', 'Gloss');

  const project = folderWith({ 'package.json': '{ "private": true }' });
  run(`npm install --allow-git=root --prefer-offline --no-audit --no-fund "git+${pathToFileURL(repository)}"`, project);
  assert.match(gloss('search thumbnails', '', project), /guide\.md:3/);
});
