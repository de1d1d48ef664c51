import { hitsBesideAnswer } from '../../common/results';
import type { PassageKind } from '../../protocol/passage';
import type { Filters, SearchResponse } from '../../protocol/search';
import type { Results, SearchForm } from '../../protocol/webview';

/** A FAQ is documentation too. */
const KINDS: Record<PassageKind, PassageKind[]> = {
  comment: ['comment'],
  doc: ['doc', 'faq'],
  faq: ['faq'],
  symbol: ['symbol'],
  message: ['message'],
};

export function filtersOf(form: SearchForm): Filters {
  return {
    ...(form.kind && { kinds: KINDS[form.kind] }),
    ...(form.language && { languages: [form.language] }),
    ...(form.include.trim() && { include: [form.include] }),
    ...(form.exclude.trim() && { exclude: [form.exclude] }),
    ...(form.folder && { folder: form.folder }),
  };
}

export function resultsOf(form: SearchForm, response: SearchResponse): Results {
  const { answer, weak, more, notes } = response;
  return { form, hits: hitsBesideAnswer(response), answer, weak, more, notes };
}
