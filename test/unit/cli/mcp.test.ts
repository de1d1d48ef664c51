import assert from 'node:assert/strict';
import { once } from 'node:events';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, before, describe, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { folderWith, write } from '../workspace/folders';
import { cacheDir, CLI, DIFF, FAQ, gloss, PROJECT, start } from './gloss';

describe("with the SDK's client", () => {
  const root = folderWith({ ...PROJECT, 'FAQ.md': FAQ });
  const client = new Client({ name: 'test', version: '1' });
  const args = [CLI, 'mcp', '--root', root, '--cache-dir', cacheDir];
  before(() => client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' })));
  after(() => client.close());

  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;

  /** On macOS and Windows, news of a change takes a moment to arrive. */
  async function settles(query, pattern) {
    for (let tries = 0; process.platform !== 'linux' && tries < 50; tries++) {
      if (pattern.test(await call('search', { query }))) break;
      await setTimeout(100);
    }
    assert.match(await call('search', { query }), pattern);
  }

  test('it lists three read-only tools', async () => {
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name, inputSchema, annotations }) => [name, inputSchema.required, annotations.readOnlyHint]),
      [
        ['search', ['query'], true],
        ['faq', ['query'], true],
        ['affected', ['diff'], true],
      ],
    );
  });

  test('search cites path and lines', async () => {
    const answer = await call('search', { query: 'failed uploads are retried', limit: 1 });
    assert.equal(
      answer,
      'src/retry.ts:2 [comment] retry\nFailed uploads are retried twice, with a growing pause between attempts.\n3 | function retry() {}',
    );
  });

  test('faq answers, or says that it cannot', async () => {
    assert.match(await call('faq', { query: 'How do I reset my password?' }), /^FAQ\.md:3-7\nQ: How do.*\nA: Open the/);
    assert.match(await call('faq', { query: 'what is the boiling point of nitrogen' }), /^The FAQ has no confident/);
  });

  test('affected lists passages under their change, and refuses what is no diff', async () => {
    const answer = await call('affected', { diff: DIFF, limit: 1 });
    assert.match(answer, /\n\nAdded retry \(src\/retry\.ts:3\)\. May be described in:\n\n\S+:\d+ \[/);
    assert.match(await call('affected', { diff: '' }), /no changes/);
    assert.match(await call('affected', { diff: 'main' }), /is no diff/);
  });

  test('search and faq take a path and a kind', async () => {
    const heads = async (input) => (await call('search', { query: 'uploads', ...input })).match(/^[\w/.]+(?=:\d)/gm);
    assert.deepEqual(await heads({ path: 'src' }), ['src/retry.ts']);
    assert.deepEqual(await heads({ path: join(root, 'docs', 'storage.md') }), ['docs/storage.md']);
    assert.deepEqual(await heads({ path: join(root, 'src', '*.ts') }), ['src/retry.ts']);
    assert.deepEqual(await heads({ kind: 'comments', literal: true }), ['src/retry.ts']);
    const query = 'How do I reset my password?';
    assert.match(await call('faq', { query, path: 'FAQ.md', kind: 'faq' }), /^FAQ\.md:3-7/);
    assert.match(await call('faq', { query, path: 'docs' }), /^No FAQ entry passes/);
  });

  test('an argument or a kind that it does not know is refused by name', async () => {
    for (const [name, input, named] of [
      ['search', { folder: 'src' }, /folder/],
      ['faq', { limit: 2 }, /limit/],
      ['search', { kind: 'tests' }, /"tests" is not a kind/],
    ]) {
      const { isError, content } = await client.callTool({ name, arguments: { query: 'uploads', ...input } });
      assert.deepEqual([isError, named.test(content[0].text)], [true, true], content[0].text);
    }
  });

  test('a bad query is an error of that call alone', async () => {
    const { isError, content } = await client.callTool({ name: 'search', arguments: { query: ' ' } });
    assert.deepEqual([isError, /query is empty/.test(content[0].text)], [true, true]);
  });

  test('results follow creates, edits, ignore rules and deletes', async () => {
    await call('search', { query: 'uploads' });
    write(root, { 'new/notes.md': 'The zeppelin docks at the northern mast.\n' });
    await settles('zeppelin path:new/**', /^new\/notes\.md:1 /m);
    write(root, { 'new/notes.md': '\n\nThe zeppelin docks at the southern mast.\n' });
    await settles('zeppelin path:new/**', /^new\/notes\.md:3 .*\n.*southern/m);
    write(root, { '.gitignore': 'new/' });
    await settles('zeppelin path:new/**', /^No results/m);
    rmSync(join(root, 'src'), { recursive: true });
    await settles('retried path:src/**', /^No results/m);
  });
});

/** A client, and a way to search through it. With `roots`, it offers the folders that this returns. */
async function connect(t, args, { roots, ...spawning } = {}) {
  const client = new Client(
    { name: 'test', version: '1' },
    { capabilities: roots && { roots: { listChanged: true } } },
  );
  if (roots) {
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots().map((root) => ({ uri: pathToFileURL(root).href })),
    }));
  }
  const command = { command: process.execPath, args: [CLI, 'mcp', '--cache-dir', cacheDir, ...args], stderr: 'ignore' };
  await client.connect(new StdioClientTransport({ ...command, ...spawning }));
  t.after(() => client.close());
  const search = async (query) => (await client.callTool({ name: 'search', arguments: { query } })).content[0].text;
  return { client, search };
}

const dockAt = (mast) => ({ [`${mast}.md`]: `The zeppelin docks at the ${mast} mast.\n` });

test('a call right after a change to many files waits for it', { skip: process.platform !== 'linux' }, async (t) => {
  const pages = (word) =>
    Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`docs/${at}.md`, `Berth ${at} is for the ${word}.\n`]));
  const root = folderWith(pages('zeppelin'));
  const { search } = await connect(t, ['--root', root]);
  assert.match(await search('berth'), /zeppelin/);
  write(root, pages('catamaran'));
  assert.doesNotMatch(await search('berth zeppelin'), /for the zeppelin|under way/);
  renameSync(join(root, 'docs'), join(root, 'manual'));
  assert.match(await search('berth for the catamaran'), /^manual\//);
});

test("without --root it serves the client's roots as they change, or else the current folder", async (t) => {
  const [north, south, cwd] = ['north', 'south', 'west'].map((mast) => folderWith(dockAt(mast)));
  let offered = [north];
  const { client, search } = await connect(t, [], { cwd, roots: () => offered });
  assert.match(await search('where does the zeppelin dock'), /^north\.md:1 /m);
  for (const [roots, expected] of [
    [[south], /^south\.md:1 /m],
    [[join(north, 'missing')], /missing does not exist/],
    [[], /^west\.md:1 /m],
  ]) {
    offered = roots;
    await client.sendRootsListChanged();
    assert.match(await search('where does the zeppelin dock'), expected);
  }
});

test("--root goes before the client's roots, and may begin with ~", async (t) => {
  const home = folderWith({ 'project/east.md': dockAt('east')['east.md'] });
  const env = { HOME: home, USERPROFILE: home };
  const { search } = await connect(t, ['--root', '~/project'], { env, roots: () => [folderWith(dockAt('north'))] });
  assert.match(await search('where does the zeppelin dock'), /^east\.md:1 /m);
});

test('requests that were piped in are answered before it exits', async () => {
  const initialize = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const requests = [
    { id: 1, method: 'initialize', params: initialize },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name: 'search', arguments: { query: 'thumbnails' } } },
  ];
  const input = requests.map((request) => `${JSON.stringify({ jsonrpc: '2.0', ...request })}\n`).join('');
  const run = await gloss(folderWith(PROJECT), ['mcp'], input);
  assert.deepEqual([run.status, run.json().map(({ id }) => id)], [0, [1, 2]]);
  assert.match(run.json()[1].result.content[0].text, /docs\/storage\.md:3/);
});

test('a missing root ends the server, with a message', async () => {
  const child = start(folderWith(), ['mcp', '--root', 'missing']);
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  assert.match(stderr, /missing does not exist/);
  assert.equal(status, 2);
});
