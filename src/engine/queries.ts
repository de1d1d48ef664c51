import type { PassageIndex } from '../index/passageIndex';
import { createMatcher } from '../model/createMatcher';
import type { Matcher } from '../model/matcher';
import { grouped } from '../common/counted';
import { GlossError } from '../common/errors';
import { MAX_QUERY_LENGTH } from '../common/limits';
import type { Faq } from '../search/faq/faq';
import { Searcher } from '../search/searcher';

/** What answers queries over one index. Loading it loads the matcher, which indexing does not need. */
export interface Answerers {
  matcher: Matcher;
  searcher: Searcher;
  faq: Faq;
}

export async function loadAnswerers(index: PassageIndex, tensorflowDir?: string): Promise<Answerers> {
  const matcher = await createMatcher(index.model, { tensorflowDir });
  const searcher = new Searcher(index, index.model, matcher);
  return { matcher, searcher, faq: searcher.faq };
}

export function checkQuery(query: string): void {
  if (query.length > MAX_QUERY_LENGTH) {
    const [length, limit] = [query.length, MAX_QUERY_LENGTH].map(grouped);
    throw new GlossError(
      'query-too-long',
      `The query has ${length} characters, and the query length limit is ${limit}. Keep the part that matters.`,
    );
  }
  if (query.trim() === '') {
    throw new GlossError('empty-query', 'The query is empty. Ask in plain words, such as "how are retries limited".');
  }
}

export function noFolder(): GlossError {
  return new GlossError('no-folder', 'No folder is open. Open a folder to search its comments and docs.');
}
