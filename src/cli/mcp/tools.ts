import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { AFFECTED_TOOL_DESCRIPTION, FAQ_TOOL_DESCRIPTION, SEARCH_TOOL_DESCRIPTION } from '../../present/agentText';
import {
  affectedForAgent,
  askFaqForAgent,
  KIND_DESCRIPTION,
  PATH_DESCRIPTION,
  searchForAgent,
} from '../../present/agentTools';
import type { Engine } from '../../protocol/engine';

const MAX_LIMIT = 100;
const RELATED_QUESTIONS = 3;
const annotations = { readOnlyHint: true, openWorldHint: false };
const filters = {
  path: z.string().optional().describe(PATH_DESCRIPTION),
  kind: z.string().optional().describe(KIND_DESCRIPTION),
};

/** `call` runs an answer once the folders are known, and makes a result of its text or its error. */
export function registerTools(
  server: McpServer,
  engine: Engine,
  call: (answer: (roots: string[]) => Promise<string>) => Promise<CallToolResult>,
): void {
  server.registerTool(
    'search',
    {
      title: 'Search docs, comments, names and messages',
      description: SEARCH_TOOL_DESCRIPTION,
      // Strict, since an agent would take a filter that was dropped for one that was applied.
      inputSchema: z.strictObject({
        query: z.string().describe('A question in plain words, an identifier, or a pasted error'),
        limit: z.number().int().min(1).max(MAX_LIMIT).default(5).describe('How many passages to return'),
        literal: z.boolean().optional().describe('Read no operators in the query, as for a pasted error message'),
        ...filters,
      }),
      annotations,
    },
    (input, { signal }) => call((roots) => searchForAgent(input, { engine, roots, signal })),
  );
  server.registerTool(
    'faq',
    {
      title: 'Ask the FAQ',
      description: FAQ_TOOL_DESCRIPTION,
      inputSchema: z.strictObject({ query: z.string().describe('The question, in plain words'), ...filters }),
      annotations,
    },
    (input, { signal }) =>
      call((roots) => askFaqForAgent({ ...input, limit: RELATED_QUESTIONS }, { engine, roots, signal })),
  );
  server.registerTool(
    'affected',
    {
      title: 'Docs affected by a change',
      description: AFFECTED_TOOL_DESCRIPTION,
      inputSchema: z.strictObject({
        diff: z.string().describe('A unified diff whose new side is the files as they are now'),
        limit: z.number().int().min(1).max(MAX_LIMIT).default(5).describe('How many of the closest passages to return'),
      }),
      annotations,
    },
    (input, { signal }) => call((roots) => affectedForAgent(input, { engine, roots, signal })),
  );
}
