import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { AGENT_WAIT_MS } from '../../common/limits';
import { FAQ_TOOL_DESCRIPTION, faqText, SEARCH_TOOL_DESCRIPTION, searchText } from '../../present/agentText';
import { withFreshness } from '../../present/freshness';
import type { Engine } from '../../protocol/engine';

const MAX_LIMIT = 100;
const RELATED_QUESTIONS = 3;
const annotations = { readOnlyHint: true, openWorldHint: false };

/** `call` runs an answer once the folders are known, and makes a result of its text or its error. */
export function registerTools(
  server: McpServer,
  engine: Engine,
  call: (answer: (roots: string[]) => Promise<string>) => Promise<CallToolResult>,
): void {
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
    (request, { signal }) =>
      call(async (roots) => {
        const response = await engine.search(request, signal, AGENT_WAIT_MS);
        return withFreshness(response, searchText(response, { roots }));
      }),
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
      call(async (roots) => {
        const response = await engine.askFaq(query, RELATED_QUESTIONS, signal, AGENT_WAIT_MS);
        return withFreshness(response, faqText(response, { roots }));
      }),
  );
}
