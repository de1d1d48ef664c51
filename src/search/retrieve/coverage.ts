import { isInFileOf, occurrencesOf } from '../../index/occurrences';
import type { PassageRef } from '../../index/passageRef';
import type { Keyword } from '../query/query';

/** The shares of a query's keywords, by weight, that a passage has. */
export interface Coverage {
  all: number;
  /** Those that it has only where the model does not read. */
  unseen: number;
  title: number;
  /** Those that any passage of its file has. */
  file: number;
}

export function coverageOf(keywords: Keyword[], passages: PassageRef[]): Coverage[] {
  const coverages = passages.map(() => ({ all: 0, unseen: 0, title: 0, file: 0 }));
  const typed = keywords.filter((keyword) => !keyword.guessed);
  const total = typed.reduce((sum, keyword) => sum + keyword.weight, 0);
  for (const { term, weight } of typed) {
    occurrencesOf(term, passages).forEach((counts, at) => {
      if (counts || isInFileOf(passages[at], term)) coverages[at].file += weight / total;
      if (!counts) return;
      coverages[at].all += weight / total;
      if (counts.title) coverages[at].title += weight / total;
      else if (!counts.body && !counts.fileName) coverages[at].unseen += weight / total;
    });
  }
  return coverages;
}
