import assert from 'node:assert/strict';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, before, describe, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { folderWith, write } from '../workspace/folders';
import { cacheDir, CLI, FAQ, gloss, PROJECT, start } from './gloss';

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

  test('it lists two read-only tools', async () => {
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name, inputSchema, annotations }) => [name, inputSchema.required, annotations.readOnlyHint]),
      [
        ['search', ['query'], true],
        ['faq', ['query'], true],
      ],
    );
  });

  test('search cites path and lines', async () => {
    const answer = await call('search', { query: 'failed uploads are retried', limit: 1 });
    assert.equal(
      answer,
      'src/retry.ts:2 [comment] retry\nFailed uploads are retried twice, with a growing pause between attempts.',
    );
  });

  test('faq answers, or says that it cannot', async () => {
    assert.match(await call('faq', { query: 'How do I reset my password?' }), /^FAQ\.md:3-7\nQ: How do.*\nA: Open the/);
    assert.match(await call('faq', { query: 'what is the boiling point of nitrogen' }), /^The FAQ has no confident/);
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
