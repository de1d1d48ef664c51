import { counted } from '../common/counted';
import type { Engine } from '../protocol/engine';
import { GlossError } from '../common/errors';
import type { Explanation, Ranker, SearchRequest, SearchResponse } from '../protocol/search';
import { answerEach } from './answerEach';
import type { ExitStatus } from './exitStatus';
import { searchJson } from './json';
import type { QueryOptions } from './options';
import { Plain } from '../present/plain';
import { printableLine } from '../present/printable';
import { print, printJson, tell, tellOnce } from './streams';

export interface SearchOptions extends QueryOptions {
  literal?: boolean;
  ranker: Ranker;
  explain?: boolean;
}

const CODE_IS_NOT_SEARCHED = 'Gloss searches comments and docs, not code: try other words, or grep.';

export function runSearch(words: string[], options: SearchOptions): Promise<ExitStatus> {
  const { limit, literal, ranker } = options;
  return answerEach(words, options, {
    example: 'gloss search "why do we retry only twice"',
    async answer(engine, query) {
      const request = { query, limit, literal, ranker };
      const response = await search(engine, request);
      const { hits } = response;
      const explained = options.explain
        ? await Promise.all(hits.map((hit) => engine.explain(request, hit)))
        : undefined;
      if (options.json) await printJson(searchJson(response, explained));
      else if (options.queries === undefined) await printAlone(engine, response, explained);
      else await printAmongOthers(response, explained);
      return hits.length > 0;
    },
  });
}

/** A folder with nothing to search has no hits, and the reason goes to stderr. */
async function search(engine: Engine, request: SearchRequest): Promise<SearchResponse> {
  try {
    return await engine.search(request);
  } catch (error) {
    if (!(error instanceof GlossError && error.code === 'no-passages')) throw error;
    tellOnce(error.message);
    return { query: request.query, hits: [], weak: true, tookMs: 0, more: false, notes: [] };
  }
}

/** Only hits go to stdout, so that it is empty when there are none. */
async function printAlone(engine: Engine, response: SearchResponse, explained?: Explanation[]): Promise<void> {
  const plain = new Plain();
  const { passages, skipped } = await engine.status();
  // With nothing to search, `search` has said so.
  if (passages === 0) return;
  for (const remark of remarksOn(response)) tell(remark);
  if (response.hits.length > 0)
    return print(response.hits.map((hit, i) => plain.hit(hit, explained?.[i])).join('\n\n'));
  if (skipped > 0) tell(`${counted(skipped, 'file was', 'files were')} skipped; gloss index says why.`);
}

function printAmongOthers(response: SearchResponse, explained?: Explanation[]): Promise<void> {
  const plain = new Plain();
  const hits = response.hits.map((hit, i) => `\n${plain.hit(hit, explained?.[i])}`);
  return print([plain.query(response.query), ...remarksOn(response), ...hits, ''].join('\n'));
}

function remarksOn({ hits, weak, notes }: SearchResponse): string[] {
  const verdict = hits.length === 0 ? 'No results.' : weak ? 'Nothing matches well.' : undefined;
  return [...notes.map(printableLine), ...(verdict ? [`${verdict} ${CODE_IS_NOT_SEARCHED}`] : [])];
}
