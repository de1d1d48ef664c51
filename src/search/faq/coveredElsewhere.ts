import type { Hit } from '../../protocol/search';
import { isCode } from '../rank/priors';
import { coverageOf } from '../retrieve/coverage';
import type { Searcher } from '../searcher';
import type { PreparedEntry } from './entry';

const CANDIDATES = 12;
const LEAST_KEYWORDS = 2;
const LEAST_COVERAGE = 0.75;
const LEAST_EVIDENCE = 1.4;

/** A passage of another file that answers an entry's question well. */
export function coveredElsewhere(searcher: Searcher, { file, source }: PreparedEntry): Hit | undefined {
  const query = searcher.read(source.question);
  if (query.keywords.length < LEAST_KEYWORDS) return undefined;
  const others = searcher
    .rank(source.question, { ranker: 'candidates', limit: CANDIDATES })
    .filter(({ passage }) => passage.file !== file && !passage.traits.origin && !isCode(passage.traits));
  const coverages = coverageOf(
    query.keywords,
    others.map(({ passage }) => passage),
  );
  const among = others
    .filter(({ cosine }, at) => {
      const seen = coverages[at].all - coverages[at].unseen;
      return seen >= LEAST_COVERAGE && seen + cosine >= LEAST_EVIDENCE;
    })
    .map(({ passage }) => passage);
  if (!among.length) return undefined;
  const [{ passage, score }] = searcher.rank(source.question, { among });
  const read = passage.read();
  const { kind, language, title, trail, text } = read;
  return { ...passage.place(read), kind, language, title, trail, text, score, matches: [], alsoAt: [] };
}
