import * as vscode from 'vscode';
import { affectedForAgent, type AgentSetting, askFaqForAgent, searchForAgent } from '../present/agentTools';
import { GlossError } from '../common/errors';
import type { EngineRunner } from './indexing/engineRunner';
import { folders, rootOf } from './roots';

interface SearchInput {
  query?: string;
  mode?: 'search' | 'faq';
  limit?: number;
  path?: string;
  kind?: string;
}

interface AffectedInput {
  diff?: string;
  limit?: number;
}

const DEFAULT_LIMIT = 5;
const MAX_LIMIT = 50;

/** The tools `#gloss` and `#glossAffected`. Some forks of VS Code lack the API. */
export function register(context: vscode.ExtensionContext, runner: EngineRunner): void {
  if (typeof vscode.lm?.registerTool !== 'function') return;
  const add = <Input>(
    name: string,
    message: string,
    answer: (input: Input, setting: AgentSetting) => Promise<string>,
  ): void => {
    const tool = vscode.lm.registerTool<Input>(name, {
      prepareInvocation: () => ({ invocationMessage: message }),
      async invoke({ input }, token) {
        const abort = new AbortController();
        const subscription = token.onCancellationRequested(() => abort.abort());
        try {
          const text = await answer(input, {
            engine: await runner.use(),
            roots: folders().map(rootOf),
            signal: abort.signal,
          });
          return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
        } catch (error) {
          throw error instanceof GlossError && error.code === 'cancelled' ? new vscode.CancellationError() : error;
        } finally {
          subscription.dispose();
        }
      },
    });
    context.subscriptions.push(tool);
  };
  add('gloss_search', 'Searching docs, comments, names and messages', search);
  add('gloss_affected', 'Looking for docs that the changes affect', affected);
}

function search(
  { query = '', mode, limit, path, kind, ...others }: SearchInput,
  setting: AgentSetting,
): Promise<string> {
  refuse(others, 'query, mode, limit, path and kind');
  const call = { query: String(query), limit: countOf(limit), path, kind };
  return mode === 'faq' ? askFaqForAgent(call, setting) : searchForAgent(call, setting);
}

function affected({ diff = '', limit, ...others }: AffectedInput, setting: AgentSetting): Promise<string> {
  refuse(others, 'diff and limit');
  return affectedForAgent({ diff: String(diff), limit: countOf(limit) }, setting);
}

/** An agent would take an argument that was dropped for one that was applied. */
function refuse(unknown: object, known: string): void {
  const [name] = Object.keys(unknown);
  if (name) throw new GlossError('bad-query', `"${name}" is not an argument. Use ${known}.`);
}

function countOf(limit: unknown): number {
  return Math.min(Math.max(Math.trunc(Number(limit)) || DEFAULT_LIMIT, 1), MAX_LIMIT);
}
