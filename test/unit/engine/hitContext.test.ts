import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { folderWith, write } from '../workspace/folders';
import { cacheFiles, indexed, inMemory, ROOT } from './setup';

async function contextIn(path, text, query) {
  const { engine } = await indexed({ roots: [ROOT] }, { workspace: inMemory({ [path]: text }) });
  return (await engine.search({ query })).hits[0].context;
}

const WALRUS = 'class Zoo:\n    # The walrus is fed twice a day.\n    def feed(self):\n        return 2\n';

for (const [variant, save] of Object.entries({
  'line feeds': (text) => text,
  'Windows line ends and a byte order mark': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'bare carriage returns': (text) => text.replaceAll('\n', '\r'),
})) {
  test(`a comment brings its declaration, without the shared indentation, from a file with ${variant}`, async () => {
    assert.deepEqual(await contextIn('zoo.py', save(WALRUS), 'how often is the walrus fed'), {
      startLine: 3,
      endLine: 4,
      language: 'python',
      text: 'def feed(self):\n    return 2',
      more: false,
    });
  });
}

test('a paragraph brings its command', async () => {
  const page = '# Setup\n\nRun the migrations with:\n\n```sh\nmake migrate\n```\n';
  assert.equal((await contextIn('a.md', page, 'how do I run the migrations')).text, 'make migrate');
});

test("a notebook's comment brings the code of its cell", async () => {
  const cells = ['x = 1\n', WALRUS].map((source) => ({ cell_type: 'code', source: source.split(/(?<=\n)/) }));
  const context = await contextIn('a.ipynb', JSON.stringify({ cells }, null, 1), 'how often is the walrus fed');
  assert.deepEqual([context.startLine, context.text], [3, 'def feed(self):\n    return 2']);
});

test('a long body and a long line are cut', async () => {
  const body = Array.from({ length: 30 }, (_, at) => `  step(${String(at).repeat(300)});`).join('\n');
  const { text, endLine, more } = await contextIn(
    'a.js',
    `// Feeds the walrus.\nfunction feed() {\n${body}\n}\n`,
    'walrus',
  );
  assert.deepEqual([endLine, more, text.split('\n').length, text.split('\n')[1].length], [9, true, 8, 201]);
});

test('credentials in the code are masked, and numbers and variables stay', async () => {
  const code = [
    '# Connects to the walrus database.',
    'def connect(given):',
    '    password = "zqxhunter2pw"',
    '    url = "postgres://app:s3cr3tvalue@db/app"',
    '    max_tokens = 4096',
    '    secret = given',
  ];
  const { text } = await contextIn('db.py', code.join('\n'), 'walrus database');
  assert.doesNotMatch(text, /zqxhunter2pw|s3cr3tvalue/);
  assert.match(text, /password = "•••"[^]*max_tokens = 4096\n *secret = given/);
});

test('the code is that of the unsaved text, and the cache holds no body', async () => {
  const workspace = inMemory({ 'zoo.py': WALRUS.replace('return 2', 'return tusks * 21 + 7') });
  const { engine, settings } = await indexed({ roots: [ROOT] }, { workspace });
  assert.ok(!readFileSync(cacheFiles(settings.cacheDir)[0], 'latin1').includes('21 + 7'));
  await engine.setUnsaved([{ root: ROOT, path: 'zoo.py', text: `\n${WALRUS.replace('2', '3')}` }]);
  const { context } = (await engine.search({ query: 'how often is the walrus fed' })).hits[0];
  assert.deepEqual([context.startLine, context.text], [4, 'def feed(self):\n    return 3']);
});

test('a file that changed without an event never shows other lines as its code', async () => {
  const root = folderWith({ 'zoo.py': WALRUS });
  const { engine } = await indexed({ roots: [root] }, { waitForEditsMs: 30_000 });
  write(root, { 'zoo.py': `import os\nimport sys\n\n${WALRUS}` });
  const [{ startLine, context }] = (await engine.search({ query: 'how often is the walrus fed' })).hits;
  assert.deepEqual([startLine, context.text], [5, 'def feed(self):\n    return 2']);
});

test('a hit that its body found shows the lines that have the words, and one that its name found its start', async () => {
  const steps = Array.from({ length: 12 }, (_, at) => `  step(${at});`).join('\n');
  const code = `function registerUser() {\n${steps}\n  if (env.DISABLE_SIGNUP) return;\n  const password = "zqxhunter2pw";\n}\n`;
  assert.deepEqual(await contextIn('a.js', code, 'DISABLE_SIGNUP'), {
    startLine: 14,
    endLine: 16,
    language: 'javascript',
    text: '  if (env.DISABLE_SIGNUP) return;\n  const password = "•••";\n}',
    more: false,
  });
  assert.equal((await contextIn('a.js', code, 'register user')).startLine, 1);
});

for (const [path, line] of [
  ['config.php', "define('DB_PASSWORD', 'zqxtulip');"],
  ['config.php', "define( 'NONCE_KEY', 'zqx|a-B+9 ;c~D=e^F!g:H@i]J7k,L`m)N>o%P?q&R.s/T4u*Vw' );"],
  ['config.go', 'viper.SetDefault("db.password", "zqxtulip")'],
  ['deploy.rb', "set :password, 'zqxtulip'"],
  ['devise.rb', "config.pepper = 'zqx81f0a7c4e9b2d6f3a5'"],
  ['build.gradle', 'storePassword "zqxtulip"'],
  ['build.gradle', 'buildConfigField "String", "API_KEY", "\\"zqxtulip\\""'],
  ['build.gradle', `buildConfigField "String", "API_KEY", '"zqxtulip"'`],
  ['client.ex', '@api_key "zqxtulip"'],
  ['config.exs', 'config :zoo, signing_salt: "zqxtulip"'],
]) {
  test(`no hit shows the credential in ${line}`, async () => {
    const comment = `${/php|go$|gradle/.test(path) ? '//' : '#'} Lets the walrus in.`;
    const text = `${path.endsWith('php') ? '<?php\n' : ''}${comment}\n${line}\n`;
    const { engine } = await indexed({ roots: [ROOT] }, { workspace: inMemory({ [path]: text }) });
    const shown = JSON.stringify((await engine.search({ query: 'lets the walrus in' })).hits);
    assert.match(shown, /•••/);
    assert.doesNotMatch(shown, /zqx/);
  });
}
