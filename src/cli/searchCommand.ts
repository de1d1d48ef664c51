import type { Explanation, Ranker, SearchResponse } from '../protocol/search';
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

const ADVICE = 'Try other words, or grep for a pattern.';

export function runSearch(words: string[], options: SearchOptions): Promise<ExitStatus> {
  const { limit, literal, ranker } = options;
  return answerEach(words, options, {
    example: 'gloss search "why do we retry only twice"',
    async answer(engine, query) {
      const request = { query, limit, literal, ranker };
      const response = await engine.search(request);
      if (response.noPassages) tellOnce(printableLine(response.noPassages));
      const { hits } = response;
      const explained = options.explain
        ? await Promise.all(hits.map((hit) => engine.explain(request, hit)))
        : undefined;
      if (options.json) await printJson(searchJson(response, explained));
      else if (options.queries === undefined) await printAlone(response, explained);
      else await printAmongOthers(response, explained);
      return hits.length > 0;
    },
  });
}

/** Only hits go to stdout, so that it is empty when there are none. */
async function printAlone(response: SearchResponse, explained?: Explanation[]): Promise<void> {
  const plain = new Plain();
  if (response.noPassages) return;
  for (const remark of remarksOn(response)) tell(remark);
  if (response.hits.length > 0)
    return print(response.hits.map((hit, i) => plain.hit(hit, explained?.[i])).join('\n\n'));
}

function printAmongOthers(response: SearchResponse, explained?: Explanation[]): Promise<void> {
  const plain = new Plain();
  const hits = response.hits.map((hit, i) => `\n${plain.hit(hit, explained?.[i])}`);
  return print([plain.query(response.query), ...remarksOn(response), ...hits, ''].join('\n'));
}

function remarksOn({ hits, closest, weak, notes }: SearchResponse): string[] {
  const verdict = hits.length === 0 ? 'No results.' : weak ? 'Nothing matches well.' : undefined;
  return [
    ...notes.map(printableLine),
    ...(verdict ? [`${verdict} ${ADVICE}`] : []),
    ...(closest ? [`Closest question in the FAQ: ${new Plain().entry(closest)}`] : []),
  ];
}
