import * as vscode from 'vscode';
import { askFaqForAgent, searchForAgent } from '../present/agentTools';
import { GlossError } from '../common/errors';
import type { EngineRunner } from './indexing/engineRunner';
import { folders, rootOf } from './roots';

interface ToolInput {
  query?: string;
  mode?: 'search' | 'faq';
  limit?: number;
  path?: string;
  kind?: string;
}

const DEFAULT_LIMIT = 5;
const MAX_LIMIT = 50;

/** The `#gloss` tool. Some forks of VS Code lack the API. */
export function register(context: vscode.ExtensionContext, runner: EngineRunner): void {
  if (typeof vscode.lm?.registerTool !== 'function') return;
  const tool = vscode.lm.registerTool<ToolInput>('gloss_search', {
    prepareInvocation: () => ({ invocationMessage: 'Searching comments and docs' }),
    async invoke({ input }, token) {
      const abort = new AbortController();
      const subscription = token.onCancellationRequested(() => abort.abort());
      try {
        const text = await answer(runner, input, abort.signal);
        return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
      } catch (error) {
        throw error instanceof GlossError && error.code === 'cancelled' ? new vscode.CancellationError() : error;
      } finally {
        subscription.dispose();
      }
    },
  });
  context.subscriptions.push(tool);
}

async function answer(runner: EngineRunner, input: ToolInput, signal: AbortSignal): Promise<string> {
  const { query = '', mode, limit, path, kind, ...unknown } = input;
  const [stray] = Object.keys(unknown);
  if (stray) throw new GlossError('bad-query', `"${stray}" is not an argument. Use query, mode, limit, path and kind.`);
  const count = Math.min(Math.max(Math.trunc(Number(limit)) || DEFAULT_LIMIT, 1), MAX_LIMIT);
  const setting = { engine: await runner.use(), roots: folders().map(rootOf), signal };
  return (mode === 'faq' ? askFaqForAgent : searchForAgent)(
    { query: String(query), limit: count, path, kind },
    setting,
  );
}
