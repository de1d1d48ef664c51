// What the MCP server and the editor's tool both do with an agent's call.
import { isAbsolute, relative, sep } from 'node:path';
import { GlossError } from '../common/errors';
import { KINDS_BY_NAME, kindsNamed } from '../common/kindNames';
import { AGENT_WAIT_MS } from '../common/limits';
import type { AffectedRequest } from '../protocol/affected';
import type { Engine, Freshness } from '../protocol/engine';
import type { Filters } from '../protocol/search';
import { affectedText, faqText, searchText } from './agentText';

export interface AgentCall {
  query: string;
  limit: number;
  literal?: boolean;
  /** A glob as after `path:`, or an absolute file or folder. */
  path?: string;
  /** A name as after `in:`. */
  kind?: string;
}

export interface AgentSetting {
  engine: Engine;
  roots: readonly string[];
  signal: AbortSignal;
}

export const PATH_DESCRIPTION = 'Only this file, folder or glob, such as src/server or **/*.go';
export const KIND_DESCRIPTION = `Only one kind of passage: ${Object.keys(KINDS_BY_NAME).join(', ')}. Code is symbols and messages.`;

const WARNINGS = {
  indexing: 'Indexing is still under way, so this may be incomplete or out of date.',
  paused: 'Indexing is paused, so this may be out of date.',
};

export async function searchForAgent(call: AgentCall, { engine, roots, signal }: AgentSetting): Promise<string> {
  const { query, limit, literal } = call;
  const response = await engine.search(
    { query, limit, literal, filters: filtersOf(call, roots) },
    signal,
    AGENT_WAIT_MS,
  );
  return withFreshness(response, searchText(response, { roots }));
}

export async function askFaqForAgent(call: AgentCall, { engine, roots, signal }: AgentSetting): Promise<string> {
  const filters = filtersOf(call, roots);
  const response = await engine.askFaq({ query: call.query, limit: call.limit, filters }, signal, AGENT_WAIT_MS);
  const isFilteredOut = response.entryCount === 0 && (call.path || call.kind);
  return withFreshness(response, isFilteredOut ? 'No FAQ entry passes the filters.' : faqText(response, { roots }));
}

export async function affectedForAgent(
  request: AffectedRequest,
  { engine, roots, signal }: AgentSetting,
): Promise<string> {
  const response = await engine.affected(request, signal, AGENT_WAIT_MS);
  return withFreshness(response, affectedText(response, { roots }));
}

function filtersOf({ path, kind }: AgentCall, roots: readonly string[]): Filters {
  const kinds = kind ? kindsNamed(kind) : undefined;
  if (kind && !kinds) throw new GlossError('bad-query', `"${kind}" is not a kind. ${KIND_DESCRIPTION}`);
  if (!path) return { kinds };
  // The innermost root has the file.
  const [within] = roots
    .map((root) => ({ root, path: relative(root, path).replaceAll(sep, '/') }))
    .filter((file) => isAbsolute(path) && !isAbsolute(file.path) && file.path.split('/')[0] !== '..')
    .sort((a, b) => a.path.length - b.path.length);
  if (!within) return { kinds, include: [path] };
  return within.path.includes('*')
    ? { kinds, folder: { root: within.root, path: '' }, include: [`./${within.path}`] }
    : { kinds, folder: within };
}

function withFreshness({ behind }: Freshness, text: string): string {
  return behind ? `${WARNINGS[behind]}\n\n${text}` : text;
}
