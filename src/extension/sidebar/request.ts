import { affectedVerdict, byChange } from '../../common/affected';
import { GlossError } from '../../common/errors';
import { kindsNamed } from '../../common/kindNames';
import { hitsBesideAnswer } from '../../common/results';
import type { AffectedRequest } from '../../protocol/affected';
import type { Engine } from '../../protocol/engine';
import type { Cursor, ExplainRequest, Filters, SearchResponse } from '../../protocol/search';
import type { ChangeSet, Results, SearchForm } from '../../protocol/webview';

/** What the sidebar asks. It is stored, so a field that is added must be optional. */
export interface Search {
  form: SearchForm;
  typing: boolean;
  limit: number;
  /** Where the passage of `form.relatedTo` was last seen. */
  source?: Cursor;
}

export interface Found {
  results: Results;
  /** What explains its hits. */
  request?: ExplainRequest;
}

export type DiffSource = (changes: ChangeSet) => Promise<AffectedRequest & { notes: string[] }>;

export function isEmpty({ query, relatedTo, affectedBy }: SearchForm): boolean {
  return !relatedTo && !affectedBy && query.text.trim() === '';
}

export function filtersOf(form: SearchForm): Filters {
  return {
    ...(form.kind && { kinds: kindsNamed(form.kind) }),
    ...(form.language && { languages: [form.language] }),
    ...(form.include.trim() && { include: [form.include] }),
    ...(form.exclude.trim() && { exclude: [form.exclude] }),
    ...(form.folder && { folder: form.folder }),
  };
}

/** Throws `bad-input` with a sentence for the user where there is nothing to search. */
export async function find(engine: Engine, search: Search, diffOf: DiffSource, signal: AbortSignal): Promise<Found> {
  const { form, typing, limit, source } = search;
  if (form.affectedBy) {
    const { diff, base, notes } = await diffOf(form.affectedBy);
    const response = await engine.affected({ diff, base, limit }, signal);
    const hits = byChange(response.hits).flat();
    const more = hits.filter(({ sort }) => sort === 'related').length >= limit;
    const verdict = affectedVerdict(response);
    return { results: { form, hits, answer: null, weak: false, more, notes: [...notes, ...response.notes], verdict } };
  }
  const filters = filtersOf(form);
  if (form.relatedTo) {
    const response = await engine.related(source ?? form.relatedTo, limit, filters);
    if (!response) throw new GlossError('bad-input', source ? GONE : NO_PASSAGE);
    const results = { ...resultsOf(form, response), source: response.source };
    return { results, request: { query: '', relatedTo: response.source, limit, filters } };
  }
  const request = { query: form.query.text, literal: form.query.literal, typing, limit, filters };
  const response = await engine.search(request, signal);
  if (response.noPassages) throw new GlossError('bad-input', response.noPassages);
  return { results: resultsOf(form, response), request };
}

const NO_PASSAGE = 'Gloss has no passage at that line. Put the cursor in a comment, a function or a paragraph.';
const GONE = 'That passage is no longer in its file.';

function resultsOf(form: SearchForm, response: SearchResponse): Results {
  const { answer, closest, weak, more, notes, unfiltered } = response;
  return { form, hits: hitsBesideAnswer(response), answer, closest, weak, more, notes, unfiltered };
}
