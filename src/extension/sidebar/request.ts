import type { FaqHit } from '../../protocol/faq';
import type { PassageKind } from '../../protocol/passage';
import type { Filters, Hit, SearchResponse } from '../../protocol/search';
import type { Results, SearchForm } from '../../protocol/webview';

/** A FAQ is documentation too. */
const KINDS: Record<PassageKind, PassageKind[]> = { comment: ['comment'], doc: ['doc', 'faq'], faq: ['faq'] };

export function filtersOf(form: SearchForm): Filters {
  return {
    ...(form.kind && { kinds: KINDS[form.kind] }),
    ...(form.language && { languages: [form.language] }),
    ...(form.include.trim() && { include: [form.include] }),
    ...(form.exclude.trim() && { exclude: [form.exclude] }),
    ...(form.folder && { folder: form.folder }),
  };
}

/** Joins a search and the FAQ's answer. The answer's own passages are not listed again below it. */
export function resultsOf(form: SearchForm, response: SearchResponse, faqAnswer: FaqHit | null): Results {
  // The FAQ knows no filters. Under one, its answer counts only if the filtered search found it too.
  const narrowed = Object.keys(filtersOf(form)).length > 0 || hasOperator(form);
  const others = response.hits.filter((hit) => !faqAnswer || !isPartOf(hit, faqAnswer));
  const answer = narrowed && others.length === response.hits.length ? null : faqAnswer;
  return { form, hits: others, answer, weak: response.weak && !answer, more: response.more, notes: response.notes };
}

function hasOperator({ query }: SearchForm): boolean {
  return !query.literal && /(^|\s)(in|lang|path|not):\S/i.test(query.text);
}

function isPartOf(hit: Hit, entry: FaqHit): boolean {
  const sameFile = hit.root === entry.root && hit.path === entry.path && hit.cell === entry.cell;
  return sameFile && hit.startLine >= entry.startLine && hit.endLine <= entry.endLine;
}
