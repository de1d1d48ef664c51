import type { AffectedHit } from '../protocol/affected';
import type { FaqDuplicate, FaqResponse } from '../protocol/faq';
import type { Explanation, Hit, SearchResponse } from '../protocol/search';

// Other programs rely on these shapes. Each field is named here, so that none joins the contract by accident.

export function searchJson(response: SearchResponse, explained?: Explanation[]): object {
  const { query, answer, closest, weak, notes, tookMs } = response;
  const hits = response.hits.map((hit, i) => ({ ...hitJson(hit), explanation: explained?.[i] }));
  return { query, hits, answer: answer && hitJson(answer), weak, notes, tookMs, closest: closest && hitJson(closest) };
}

export function faqJson({ query, answer, related, tookMs, unsure }: FaqResponse): object {
  return { query, answer: answer && hitJson(answer), related: related.map(hitJson), tookMs, unsure };
}

export function duplicateJson({ entries, score, likely }: FaqDuplicate): object {
  return { entries: entries.map(hitJson), score, likely };
}

export function affectedJson(hit: AffectedHit): object {
  const { root, path, startLine, endLine, summary } = hit.change;
  return { ...hitJson(hit), sort: hit.sort, change: { root, path, startLine, endLine, summary } };
}

export function hitJson(hit: Hit): Hit {
  const { root, path, cell, startLine, endLine, kind, language, title, trail, text, score, matches, alsoAt } = hit;
  const passage = { root, path, cell, startLine, endLine, kind, language, title, trail, text };
  return { ...passage, score, matches, alsoAt, context: hit.context };
}
