import * as vscode from 'vscode';
import { faqText, searchText } from '../present/agentText';
import { GlossError } from '../common/errors';
import { AGENT_WAIT_MS } from '../common/limits';
import { withFreshness } from '../present/freshness';
import type { EngineRunner } from './indexing/engineRunner';
import { folders, rootOf } from './roots';

interface ToolInput {
  query?: string;
  mode?: 'search' | 'faq';
  limit?: number;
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
  const query = String(input.query ?? '');
  const limit = Math.min(Math.max(Math.trunc(Number(input.limit)) || DEFAULT_LIMIT, 1), MAX_LIMIT);
  const engine = await runner.use();
  const options = { roots: folders().map(rootOf) };
  if (input.mode === 'faq') {
    const response = await engine.askFaq(query, limit, signal, AGENT_WAIT_MS);
    return withFreshness(response, faqText(response, options));
  }
  const response = await engine.search({ query, limit }, signal, AGENT_WAIT_MS);
  return withFreshness(response, searchText(response, options));
}
