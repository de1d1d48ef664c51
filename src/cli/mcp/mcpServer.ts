import { setImmediate, setTimeout } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../../package.json';
import { messageOf } from '../../common/errors';
import { shrinkHeapWhenQuiet } from '../../engine/thread/restingMemory';
import { printableText } from '../../present/printable';
import { type McpSession, ServedFolders } from './folders';
import { registerTools } from './tools';

/** Long enough for a bad root or model to be reported, and shorter than a client waits before it kills. */
const WAIT_AT_END_MS = 1000;

/** Resolves once stdin has ended and every call is answered, and fails if indexing does. */
export async function serveMcp(session: McpSession): Promise<void> {
  const server = new McpServer({ name: 'gloss', title: 'Gloss', version });
  const folders = new ServedFolders(server.server, session);
  const calls = new Set<Promise<unknown>>();
  const noteWork = shrinkHeapWhenQuiet();
  registerTools(server, session.engine, (answer) => {
    noteWork();
    const call = resultOf(folders.roots().then(answer)).finally(() => calls.delete(call));
    calls.add(call);
    return call;
  });
  const ended = new Promise((resolve) => {
    process.stdin.once('end', resolve);
    process.stdout.once('error', resolve);
  });
  try {
    await Promise.race([server.connect(new StdioServerTransport()).then(() => ended), folders.failed]);
    // The SDK takes a few turns to hand over the last request, and to send the last result.
    await setImmediate();
    await Promise.all(calls);
    await setImmediate();
    await Promise.race([folders.indexed, setTimeout(WAIT_AT_END_MS, undefined, { ref: false })]);
  } finally {
    await server.close();
    process.stdin.destroy();
  }
}

async function resultOf(answer: Promise<string>): Promise<CallToolResult> {
  const result = (text: string): CallToolResult => ({ content: [{ type: 'text', text: printableText(text) }] });
  return answer.then(result, (error) => ({ ...result(messageOf(error)), isError: true }));
}
