import { counted } from '../common/counted';
import type { SearchRequest, SearchResponse } from '../protocol/search';
import { pathPattern } from '../search/query/pathPattern';
import { parseQuery } from '../search/query/querySyntax';
import type { Indexer } from './indexing/indexer';
import { typeOf } from './indexing/unreadFiles';

const HOW_TO_MAP = 'Map it to a language that Gloss knows, with files.associations or --associate.';

/** Adds what the index lacks to a response that found nothing good. */
export function withGaps(
  response: SearchResponse,
  request: SearchRequest,
  indexer: Indexer,
  isReady: boolean,
): SearchResponse {
  if (response.hits.length > 0 && !response.weak) return response;
  const named = notesOnNamedFiles(request, indexer, response.hits.length > 0);
  const { skippedCount } = indexer;
  const skips = `${counted(skippedCount, 'file was', 'files were')} skipped`;
  if (isReady && indexer.parts.index.passageCount === 0) {
    const noPassages = [
      `No comments or docs were found in ${indexer.sources.workspace.roots.join(', ')}.`,
      ...(skippedCount > 0 ? [`${skips}.`] : []),
      ...named,
      'Choose a folder with source files or documents, and check that .gitignore or an exclude does not hide them.',
    ];
    return { ...response, noPassages: noPassages.join(' ') };
  }
  const general = skippedCount > 0 ? [`${skips}; gloss index or Show Skipped Files says why.`] : [];
  return { ...response, notes: [...response.notes, ...(named.length > 0 ? named : general)] };
}

/** Why files that the query's paths name have no passages. */
function notesOnNamedFiles({ query, literal, filters }: SearchRequest, indexer: Indexer, hasHits: boolean): string[] {
  const globs = [literal ? [] : parseQuery(query).paths, filters?.include ?? []].filter(({ length }) => length > 0);
  if (globs.length === 0 || hasHits) return [];
  const patterns = globs.map((alternatives) => pathPattern(alternatives));
  const isNamed = (path: string): boolean => patterns.every((matches) => matches(path));
  const skipped = indexer.skipped().find(({ path }) => isNamed(path));
  const unread = [...indexer.roots.values()].flatMap((files) => files.unread.paths().filter(isNamed)).sort();
  const others = unread.length > 1 ? ` The same goes for ${counted(unread.length - 1, 'other file')} there.` : '';
  return [
    ...(skipped ? [`${skipped.path} was skipped. ${skipped.reason}`] : []),
    ...(unread.length > 0
      ? [`${unread[0]} is not read: Gloss has no reader for ${typeOf(unread[0])} files.${others} ${HOW_TO_MAP}`]
      : []),
  ];
}
