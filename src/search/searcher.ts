import type { PassageIndex } from '../index/passageIndex';
import type { PassageRef } from '../index/passageRef';
import { Scanner } from '../index/scanner';
import type { Selection } from '../index/selection';
import type { Matcher } from '../model/matcher';
import type { Model } from '../model/model';
import { GlossError } from '../common/errors';
import type { Passage } from '../protocol/passage';
import type {
  Cursor,
  ExplainRequest,
  Explanation,
  Filters,
  Hit,
  Ranker,
  RelatedResponse,
  SearchRequest,
  SearchResponse,
} from '../protocol/search';
import { Faq } from './faq/faq';
import { Candidates, type Candidate } from './retrieve/candidates';
import { passageAtCursor } from './related';
import { explainHit, rankedAs, type ShownHit } from './results/explain';
import { highlightsOf } from './results/highlights';
import { hitWithoutMatches } from './results/plainHit';
import { soughtInCode } from './results/soughtInCode';
import { orderedHits, orderedPassages } from './rank/order';
import { readQuery, type Query, type Reading } from './query/query';
import { literalQuery, parseQuery, type ParsedQuery } from './query/querySyntax';
import { areValuesOf } from './retrieve/quotedMessages';
import { scopeOf, wholeScope, type Scope } from './retrieve/scope';
import type { Ranked, Ranking } from './rank/scoreRound';
import { worthOfSurroundings } from './rank/surroundings';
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
  private explained?: { key: string; ranking?: Ranking; hits: Ranked[] };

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
    const { ranking, text } = this.searchRanking(request);
    const response = this.respond(request.query, ranking, request.limit, started, text);
    return text === request.query ? response : { ...response, unfiltered: text.replace(/ {2,}/g, ' ').trim() };
  }

  /** Throws `stale-result` if the request no longer finds the hit. */
  explain(request: ExplainRequest, hit: ShownHit): Explanation {
    // The hits of one search are explained one after another.
    const key = JSON.stringify([this.index.revision, request]);
    if (this.explained?.key !== key) {
      const ranking = request.relatedTo
        ? this.relatedRanking(request.relatedTo, request.filters)?.ranking
        : this.searchRanking(request).ranking;
      this.explained = { key, ranking, hits: ranking ? rankedHits(ranking, request.limit).hits : [] };
    }
    const { ranking, hits } = this.explained;
    const nearest = rankedAs(hit, hits);
    if (!nearest) throw new GlossError('stale-result', `${hit.path} has changed since this result. Search again.`);
    return explainHit(this.model, this.matcher, ranking!, nearest);
  }

  /** Other places that explain the same as the passage at a cursor. Null when no passage is there. */
  related(at: Cursor, limit?: number, filters?: Filters): RelatedResponse | null {
    const started = performance.now();
    const found = this.relatedRanking(at, filters);
    if (!found) return null;
    const { title, text, cell, startLine } = found.here;
    const source = { root: at.root, path: at.path, cell, line: startLine, passage: { title, text } };
    return { ...this.respond(text, found.ranking, limit, started), source };
  }

  /** Ranks passages as `search` does for a literal query, but each for itself: no copies fold, and no file's share is cut. */
  rank(text: string, { ranker, among, limit = among?.length ?? DEFAULT_LIMIT }: RankOptions = {}): Ranked[] {
    return orderedPassages(this.ranking(this.read(text), wholeScope(this.index), ranker), limit, among);
  }

  /** A literal query as it was read, and the hits by which `search` would judge whether it is weak. */
  judged(text: string): { query: Query; hits: Ranked[] } {
    const query = this.read(text);
    return { query, hits: orderedHits(this.ranking(query, wholeScope(this.index)), HITS_JUDGED).hits };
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

  /** `text` is the query without its operators. */
  private searchRanking(request: SearchRequest): { ranking: Ranking; text: string } {
    const parsed = parse(request);
    const scope = scopeOf(this.index, parsed, request.filters);
    const query = readQuery(this.index, parsed.text, this.weights, { typing: request.typing });
    if (scope.byPhrase) {
      // A pasted message may have quotes around the values that were filled in.
      const unquoted = scopeOf(this.index, { ...parsed, phrases: [] }, request.filters);
      const ranking = this.ranking(query, unquoted, request.ranker);
      if (ranking.candidates.quoted.some(({ message }) => areValuesOf(message, parsed.phrases)))
        return { ranking, text: parsed.text };
    }
    return { ranking: this.ranking(query, scope, request.ranker), text: parsed.text };
  }

  private relatedRanking(at: Cursor, filters?: Filters): { ranking: Ranking; here: Passage } | undefined {
    const inFile = this.index.passagesOf(at.root, at.path).map((passage) => ({ passage, ...passage.read() }));
    const here = passageAtCursor(inFile, at);
    if (!here) return undefined;
    // The rest of its own comment or section is not another place.
    const heading = ({ trail, title }: Passage): string => [...trail, title].join('\n');
    const own = inFile.filter((other) => other === here || (here.title && heading(other) === heading(here)));
    const filtered = scopeOf(this.index, literalQuery(''), filters);
    const scope = { ...filtered, passages: filtered.passages.without(own.map(({ passage }) => passage)) };
    const query = readQuery(this.index, `${here.title}: ${here.text}`, this.weights, { verbatim: true });
    return { ranking: this.ranking(query, scope), here };
  }

  private ranking(query: Query, scope: Scope, ranker: Ranker = 'mv-lstm'): Ranking {
    const candidates = new Candidates(this.scanner, this.weights, query, scope, ranker === 'keywords');
    return {
      query,
      scope,
      candidates,
      weights: this.weights,
      matcher: ranker === 'mv-lstm' ? this.matcher : undefined,
      surroundings: worthOfSurroundings(query, this.index.passageCount, this.weights),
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
    const { hits, more } = rankedHits(ranking, limit);
    const first = hits.slice(0, HITS_FOR_CARD).flatMap(({ passage, copies = [] }) => [passage, ...copies]);
    const card = question ? this.faq.cardFor(question, first) : { answer: null };
    // In a message that was pasted, they are the values that were filled in.
    const unknown = candidates.quoted.length ? [] : query.unknownNames;
    return {
      query: text,
      hits: hits.slice(0, limit).map((hit) => this.hitOf(query, hit)),
      ...card,
      weak: unknown.length > 0 || (!card.answer && !scope.byPhrase && isWeak(this.model, query, hits)),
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
    const hit = { ...hitWithoutMatches(passage.place(read), read, score), matches, alsoAt };
    const sought = hit.context && query.text && soughtInCode(query, passage);
    if (sought) hit.context!.sought = sought;
    return hit;
  }
}

function rankedHits(ranking: Ranking, limit = DEFAULT_LIMIT): ReturnType<typeof orderedHits> {
  return orderedHits(ranking, Math.max(limit, HITS_JUDGED, HITS_FOR_CARD));
}

function parse({ query, literal }: SearchRequest): ParsedQuery {
  if (!query.trim()) throw new GlossError('empty-query', 'The query is empty. Type a question, or a few words.');
  const parsed = literal ? literalQuery(query) : parseQuery(query);
  if (!parsed.text.trim()) {
    throw new GlossError('empty-query', 'The query has only filters. Add a question, or a few words to search for.');
  }
  return parsed;
}
