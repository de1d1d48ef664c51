import { setImmediate, setTimeout } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { version } from '../../package.json';
import { shrinkHeapWhenQuiet } from '../engine/restingMemory';
import { FAQ_TOOL_DESCRIPTION, faqText, SEARCH_TOOL_DESCRIPTION, searchText } from '../present/agentText';
import { messageOf } from '../common/errors';
import { printableText } from '../present/printable';
import type { Session } from './session';

/** Clients commonly give up on a call after a minute. Before that, an answer from part of the index is better. */
const WAIT_FOR_INDEX_MS = 30_000;
/** Long enough for a bad root or model to be reported, and shorter than a client waits before it kills. */
const WAIT_AT_END_MS = 1000;
const MAX_LIMIT = 100;
const RELATED_QUESTIONS = 3;
const annotations = { readOnlyHint: true, openWorldHint: false };

/** Resolves once stdin has ended and every call is answered, and fails if indexing does. */
export async function serveMcp(session: Session): Promise<void> {
  const calls = new Set<Promise<unknown>>();
  const noteWork = shrinkHeapWhenQuiet();
  const server = createServer(session, (answer) => {
    noteWork();
    const call = resultOf(session, answer).finally(() => calls.delete(call));
    calls.add(call);
    return call;
  });
  const ended = new Promise((resolve) => {
    process.stdin.once('end', resolve);
    process.stdout.once('error', resolve);
  });
  try {
    await server.connect(new StdioServerTransport());
    await Promise.race([ended, session.indexed.then(() => ended)]);
    // The SDK takes a few turns to hand over the last request, and to send the last result.
    await setImmediate();
    await Promise.all(calls);
    await setImmediate();
    await settlesWithin(session.indexed, WAIT_AT_END_MS);
  } finally {
    await server.close();
    process.stdin.destroy();
  }
}

function createServer(
  { engine, roots }: Session,
  call: (answer: () => Promise<string>) => Promise<CallToolResult>,
): McpServer {
  const server = new McpServer({ name: 'gloss', title: 'Gloss', version });
  server.registerTool(
    'search',
    {
      title: 'Search comments and docs',
      description: SEARCH_TOOL_DESCRIPTION,
      inputSchema: {
        query: z.string().describe('A question in plain words, or an identifier'),
        limit: z.number().int().min(1).max(MAX_LIMIT).default(5).describe('How many passages to return'),
        literal: z.boolean().optional().describe('Read no operators in the query, as for a pasted error message'),
      },
      annotations,
    },
    (request, { signal }) => call(async () => searchText(await engine.search(request, signal), { roots })),
  );
  server.registerTool(
    'faq',
    {
      title: 'Ask the FAQ',
      description: FAQ_TOOL_DESCRIPTION,
      inputSchema: { query: z.string().describe('The question, in plain words') },
      annotations,
    },
    ({ query }, { signal }) =>
      call(async () => faqText(await engine.askFaq(query, RELATED_QUESTIONS, signal), { roots })),
  );
  return server;
}

async function resultOf({ indexed }: Session, answer: () => Promise<string>): Promise<CallToolResult> {
  const result = (text: string): CallToolResult => ({ content: [{ type: 'text', text: printableText(text) }] });
  try {
    const complete = await settlesWithin(indexed, WAIT_FOR_INDEX_MS);
    return result(`${complete ? '' : 'Indexing is still under way, so this may be incomplete.\n\n'}${await answer()}`);
  } catch (error) {
    return { ...result(messageOf(error)), isError: true };
  }
}

async function settlesWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  const timer = new AbortController();
  try {
    return await Promise.race([work.then(() => true), setTimeout(ms, false, { signal: timer.signal })]);
  } finally {
    timer.abort();
  }
}
