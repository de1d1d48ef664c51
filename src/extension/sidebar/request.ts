import { kindsNamed } from '../../common/kindNames';
import { hitsBesideAnswer } from '../../common/results';
import type { Filters, SearchResponse } from '../../protocol/search';
import type { Results, SearchForm } from '../../protocol/webview';

export function filtersOf(form: SearchForm): Filters {
  return {
    ...(form.kind && { kinds: kindsNamed(form.kind) }),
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
