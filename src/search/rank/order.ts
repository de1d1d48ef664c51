import { byPlace, type IndexedFile, type PassageRef } from '../../index/passageRef';
import { byRank, type Candidate } from '../retrieve/candidates';
import { isCopy } from './priors';
import { scoreRound, type Ranked, type Ranking } from './scoreRound';
import type { RankWeights } from './weights';

/** How many candidates past a round are looked at for other files' passages, as a multiple of its size. */
const LOOK_AHEAD = 4;

/**
 * The hits, with copies folded and no file crowding the list. Each round of candidates is ordered by itself and follows
 * the one before, so a higher limit never changes the start of the list.
 */
export function orderedHits(ranking: Ranking, limit: number): { hits: Ranked[]; more: boolean } {
  const { weights } = ranking;
  const rounds = new Rounds(withoutRepeats(ranking.candidates.best()), weights.candidates, weights.fileShare);
  const hits: Ranked[] = [];
  while (hits.length < limit && !rounds.done) {
    const round = scoreRound(ranking, foldCopies(ranking, rounds.next()));
    hits.push(...spreadOverFiles(round, weights));
  }
  return { hits: withFallingScores(hits.slice(0, limit)), more: hits.length > limit || !rounds.done };
}

/** As `orderedHits`, with every passage standing for itself, whatever is around it. */
export function orderedPassages(ranking: Ranking, limit: number, among?: PassageRef[]): Ranked[] {
  const source = among ? among.map((passage) => ranking.candidates.of(passage)).values() : ranking.candidates.best();
  const rounds = new Rounds(source, among?.length ?? ranking.weights.candidates, 1);
  const alone = { ...ranking, surroundings: 0 };
  let ranked: Ranked[] = [];
  while (ranked.length < limit && !rounds.done) ranked = ranked.concat(scoreRound(alone, rounds.next()));
  return withFallingScores(ranked.slice(0, limit));
}

function* withoutRepeats(candidates: Iterable<Candidate>): Generator<Candidate> {
  const seen = new Set<number>();
  for (const candidate of candidates) {
    const { fingerprint } = candidate.passage;
    if (!seen.has(fingerprint)) yield candidate;
    seen.add(fingerprint);
  }
}

/** The best-scoring place stands for the others, unless it is generated or vendored and one of them is not. */
function foldCopies({ scope, candidates }: Ranking, round: Candidate[]): Ranked[] {
  return round.map((found) => {
    const group = scope.passages.copiesOf(found.passage).sort(sourcesFirst);
    const sources = isCopy(found.passage.traits) ? group.filter((copy) => !isCopy(copy.traits)) : [];
    const [{ passage } = found] = sources.map((source) => candidates.of(source)).sort(byRank);
    const shown = passage === found.passage ? found : { ...candidates.of(passage), exact: found.exact };
    return {
      ...shown,
      copies: group.filter((copy) => !copy.is(passage)),
    };
  });
}

function sourcesFirst(a: PassageRef, b: PassageRef): number {
  return Number(isCopy(a.traits)) - Number(isCopy(b.traits)) || byPlace(a, b);
}

/** Marks down each hit of a sorted round by the number of hits before it from its file. */
function spreadOverFiles(round: Ranked[], weights: RankWeights): Ranked[] {
  const byFile = new Map<IndexedFile, number>();
  for (const hit of round) {
    const count = (byFile.get(hit.passage.file) ?? 0) + 1;
    byFile.set(hit.passage.file, count);
    hit.score -= weights.crowding * Math.max(0, count - weights.freeHits);
  }
  return round.sort(byRank);
}

/** Readers expect scores to fall down the list. An exact hit may score less than the next, and a later round more. */
function withFallingScores(hits: Ranked[]): Ranked[] {
  let ceiling = Infinity;
  for (const hit of hits) ceiling = hit.score = Math.min(ceiling, hit.score + hit.exact);
  return hits;
}

/** Deals candidates in rounds. What a file has beyond its share of one waits for the next, if others can fill it. */
class Rounds {
  private waiting: Candidate[] = [];

  constructor(
    private readonly source: Iterator<Candidate>,
    private readonly size: number,
    private readonly fileShare: number,
  ) {}

  get done(): boolean {
    return !this.has(0);
  }

  next(): Candidate[] {
    const chosen = new Set<Candidate>();
    const byFile = new Map<IndexedFile, number>();
    for (let at = 0; chosen.size < this.size && at < this.size * LOOK_AHEAD && this.has(at); at++) {
      const candidate = this.waiting[at];
      const count = byFile.get(candidate.passage.file) ?? 0;
      byFile.set(candidate.passage.file, count + 1);
      if (count < this.size * this.fileShare || candidate.exact) chosen.add(candidate);
    }
    for (const candidate of this.waiting) if (chosen.size < this.size) chosen.add(candidate);
    this.waiting = this.waiting.filter((candidate) => !chosen.has(candidate));
    return [...chosen];
  }

  private has(at: number): boolean {
    if (at < this.waiting.length) return true;
    const next = this.source.next();
    if (!next.done) this.waiting.push(next.value);
    return !next.done;
  }
}
