import type { PassageIndex } from '../index/passageIndex';
import type { PassageRef } from '../index/passageRef';
import { Scanner } from '../index/scanner';
import type { Selection } from '../index/selection';
import type { Matcher } from '../model/matcher';
import type { Model } from '../model/model';
import type { FileRef } from '../protocol/engine';
import { GlossError } from '../common/errors';
import type { Explanation, Hit, Place, Ranker, SearchRequest, SearchResponse } from '../protocol/search';
import { Faq } from './faq/faq';
import { Candidates, type Candidate } from './retrieve/candidates';
import { explainMatch } from './results/explain';
import { highlightsOf } from './results/highlights';
import { hitWithoutMatches } from './results/plainHit';
import { orderedHits, orderedPassages } from './rank/order';
import { readQuery, type Query, type Reading } from './query/query';
import { literalQuery, parseQuery, type ParsedQuery } from './query/querySyntax';
import { scopeOf, scopeWithout, wholeScope, type Scope } from './retrieve/scope';
import type { Ranked, Ranking } from './rank/scoreRound';
import { HITS_JUDGED, isWeak } from './results/weak';
import { WEIGHTS, type RankWeights } from './rank/weights';

export interface RankOptions {
  ranker?: Ranker;
  /** Default 10, or all of `among`. */
  limit?: number;
  /** Rank these, in place of the index's best candidates. */
  among?: PassageRef[];
}

const DEFAULT_LIMIT = 10;
/** The FAQ's answer must have a passage among this many hits, whatever the limit. */
const HITS_FOR_CARD = 10;

/** Answers queries from an index as it is at that moment. */
export class Searcher {
  readonly faq: Faq;
  private readonly weights: RankWeights;
  private readonly scanner: Scanner;

  constructor(
    readonly index: PassageIndex,
    readonly model: Model,
    readonly matcher: Matcher,
    weights: Partial<RankWeights> = {},
  ) {
    this.weights = { ...WEIGHTS, ...weights };
    this.scanner = new Scanner(index, this.weights);
    this.faq = new Faq(this);
  }

  /** Throws `empty-query` or `bad-query`. */
  search(request: SearchRequest): SearchResponse {
    const started = performance.now();
    const parsed = parse(request);
    const scope = scopeOf(this.index, parsed, request.filters);
    const query = readQuery(this.index, parsed.text, this.weights, { typing: request.typing });
    return this.respond(request.query, this.ranking(query, scope, request.ranker), request.limit, started, parsed.text);
  }

  /** Throws `stale-result` if the hit's passage is no longer in its file. */
  explain(request: SearchRequest, hit: Place & { text: string }): Explanation {
    const query = readQuery(this.index, parse(request).text, this.weights, { typing: request.typing });
    const [nearest] = this.index
      .passagesOf(hit.root, hit.path)
      .map((passage) => ({ passage, ...passage.read() }))
      .filter(({ text, cell }) => text === hit.text && cell === hit.cell)
      .sort((a, b) => Math.abs(a.startLine - hit.startLine) - Math.abs(b.startLine - hit.startLine));
    if (!nearest) throw new GlossError('stale-result', `${hit.path} has changed since this result. Search again.`);
    return explainMatch(this.model, this.matcher, query, nearest.passage);
  }

  /** Other places that explain the same as the passage at a 1-based line. Null when no passage is there. */
  related(at: FileRef & { line: number; cell?: number }, limit?: number): SearchResponse | null {
    const started = performance.now();
    const inFile = this.index.passagesOf(at.root, at.path).map((passage) => ({ passage, ...passage.read() }));
    const here = inFile.find(
      ({ cell, startLine, endLine }) => cell === at.cell && startLine <= at.line && at.line <= endLine,
    );
    if (!here) return null;
    // The rest of its own comment or section is not another place.
    const heading = ({ trail, title }: typeof here): string => [...trail, title].join('\n');
    const own = inFile.filter((other) => other === here || (here.title && heading(other) === heading(here)));
    const scope = scopeWithout(
      this.index,
      own.map(({ passage }) => passage),
    );
    const query = readQuery(this.index, `${here.title}: ${here.text}`, this.weights, { verbatim: true });
    return this.respond(here.text, this.ranking(query, scope), limit, started);
  }

  /** Ranks passages as `search` does for a literal query, but folds no copies and lets one file take every place. */
  rank(text: string, { ranker, among, limit = among?.length ?? DEFAULT_LIMIT }: RankOptions = {}): Ranked[] {
    return orderedPassages(this.ranking(this.read(text), wholeScope(this.index), ranker), limit, among);
  }

  /** What the passages' candidate scores are made of. */
  signals(text: string, passages: PassageRef[]): Candidate[] {
    const { candidates } = this.ranking(this.read(text), wholeScope(this.index));
    return passages.map((passage) => candidates.of(passage));
  }

  /** A literal query, with its typos corrected. */
  read(text: string, reading?: Reading): Query {
    return readQuery(this.index, text, this.weights, reading);
  }

  /** The best candidates among some passages, before the matcher. */
  closest(query: Query, passages: Selection, count: number): PassageRef[] {
    const found: PassageRef[] = [];
    for (const { passage } of this.ranking(query, { passages, byPhrase: false, notes: [] }).candidates.best()) {
      if (found.push(passage) === count) break;
    }
    return found;
  }

  /** As `signals`, for a query that is already read, and with keywords relative to the best of `among`. */
  signalsOf(query: Query, among: Selection, passages: PassageRef[]): Candidate[] {
    const { candidates } = this.ranking(query, { passages: among, byPhrase: false, notes: [] });
    return passages.map((passage) => candidates.of(passage));
  }

  private ranking(query: Query, scope: Scope, ranker: Ranker = 'mv-lstm'): Ranking {
    const candidates = new Candidates(this.scanner, this.weights, query, scope, ranker === 'keywords');
    return {
      query,
      scope,
      candidates,
      weights: this.weights,
      matcher: ranker === 'mv-lstm' ? this.matcher : undefined,
    };
  }

  /** The FAQ is asked only if there is a `question`. */
  private respond(
    text: string,
    ranking: Ranking,
    limit = DEFAULT_LIMIT,
    started: number,
    question?: string,
  ): SearchResponse {
    const { query, scope, candidates } = ranking;
    const { hits, more } = orderedHits(ranking, Math.max(limit, HITS_JUDGED, HITS_FOR_CARD));
    const first = hits.slice(0, HITS_FOR_CARD).flatMap(({ passage, copies = [] }) => [passage, ...copies]);
    const answer = question ? this.faq.cardFor(question, first) : null;
    // In a message that was pasted, they are the values that were filled in.
    const unknown = candidates.quoted.length ? [] : query.unknownNames;
    return {
      query: text,
      hits: hits.slice(0, limit).map((hit) => this.hitOf(query, hit)),
      answer,
      weak: unknown.length > 0 || (!answer && !scope.byPhrase && isWeak(query, hits)),
      tookMs: Math.round((performance.now() - started) * 100) / 100,
      more: more || hits.length > limit,
      notes: [
        ...scope.notes,
        ...query.notes,
        ...unknown.map((name) => `Nothing that Gloss has indexed has "${name}".`),
      ],
    };
  }

  private hitOf(query: Query, { passage, score, match, copies = [] }: Ranked): Hit {
    const read = passage.read();
    const matches = highlightsOf(this.model, query, passage.path, read, match);
    const alsoAt = copies.map((copy) => copy.place());
    return { ...hitWithoutMatches(passage.place(read), read, score), matches, alsoAt };
  }
}

function parse({ query, literal }: SearchRequest): ParsedQuery {
  if (!query.trim()) throw new GlossError('empty-query', 'The query is empty. Type a question, or a few words.');
  const parsed = literal ? literalQuery(query) : parseQuery(query);
  if (!parsed.text.trim()) {
    throw new GlossError('empty-query', 'The query has only filters. Add a question, or a few words to search for.');
  }
  return parsed;
}
