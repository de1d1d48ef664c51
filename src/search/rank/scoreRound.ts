import type { PassageRef } from '../../index/passageRef';
import { keysOfWord } from '../../index/wordKeys';
import type { Matcher, MatchResult } from '../../model/matcher';
import { words } from '../../text/words';
import { byRank, type Candidate, type Candidates } from '../retrieve/candidates';
import { coverageOf } from '../retrieve/coverage';
import type { Keyword, Query } from '../query/query';
import type { Scope } from '../retrieve/scope';
import { isCode } from './priors';
import { fileSupport, sharesOf, surroundingsOf } from './surroundings';
import type { RankWeights } from './weights';

export interface Ranked extends Candidate {
  /** Undefined where the matcher did not run. */
  match?: MatchResult;
  /** The other passages with its text. */
  copies?: PassageRef[];
  /** They add up to the score that its round gave it. Undefined where the matcher did not run. */
  parts?: Record<ScorePartName, number>;
}

export type ScorePartName =
  'model' | 'title' | 'rarity' | 'file' | 'around' | 'unseen' | 'coverage' | 'unreadable' | 'prior';

/** One query under way. */
export interface Ranking {
  query: Query;
  scope: Scope;
  candidates: Candidates;
  weights: RankWeights;
  /** Undefined to keep the candidates' scores. */
  matcher?: Matcher;
  /** How much the passages around a candidate count, from 0 to 1. */
  surroundings: number;
}

/** Gives a round of candidates its final scores, and sorts it by them. docs/ranking.md has the formula. */
export function scoreRound({ query, matcher, weights, surroundings }: Ranking, round: Ranked[]): Ranked[] {
  if (!matcher || !query.match) return round.sort(byRank);
  const read = round.map((hit) => ({ hit, ids: hit.passage.ids() })).filter(({ ids }) => ids.length);
  const texts = read.map(({ ids }) => ids);
  const results = texts.length ? matcher.match(query.match, texts) : [];
  read.forEach(({ hit }, at) => (hit.match = results[at]));

  const widening = Math.min(weights.mostWidening, Math.sqrt(weights.candidates / round.length));
  const matched = scaledScores(round, weights.spread * Math.max(1, widening));
  const passages = round.map((hit) => hit.passage);
  const coverages = coverageOf(query.keywords, passages);
  const withPriors = round.map((hit, at) => matched[at] + hit.prior);
  const support = fileSupport(passages, sharesOf(withPriors, weights));
  const around = surroundings ? surroundingsOf(query, passages, sharesOf(matched, weights), weights) : undefined;
  const seen = round.map(({ passage, cosine }, at) => {
    const { title } = coverages[at];
    return {
      model: matched[at],
      title: weights.titleMatch * (title && title * shareAsked(passage.read().title, query.keywords)),
      rarity: weights.rarity * (cosine - passage.cosine(query.plainVector)),
      file: weights.fileSupport * support[at],
    };
  });
  const scores = seen.map(sumOf);
  const best = round.reduce((most, { prior }, at) => Math.max(most, scores[at] + prior), -Infinity);
  const mostSeen = coverages.reduce((most, { all, unseen }) => Math.max(most, all - unseen), 0);
  round.forEach((hit, at) => {
    const { all, unseen, file } = coverages[at];
    // Any long body has many words. It is lifted only for those that no passage has in plain sight.
    const { traits } = hit.passage;
    const strength = isCode(traits) || traits.declares ? Math.max(0, all - mostSeen) : weights.unseen;
    const lift = strength * unseen ** 2 * (best - scores[at] - hit.prior);
    const inBody = isCode(traits) && !query.isName ? weights.unseenInCode * unseen : 0;
    const { readable } = query;
    hit.parts = {
      model: readable * seen[at].model,
      title: readable * seen[at].title,
      rarity: readable * seen[at].rarity,
      file: readable * (seen[at].file + surroundings * weights.fileCoverage * file),
      around: readable * surroundings * (around?.[at] ?? 0),
      unseen: readable * (lift + inBody),
      coverage: readable * (weights.coverage * all ** 2),
      unreadable: (1 - readable) * weights.unreadableKeywords * hit.keywords,
      prior: hit.prior,
    };
    hit.score = sumOf(hit.parts);
  });
  return round.sort(byRank);
}

function sumOf(parts: Record<string, number>): number {
  return Object.values(parts).reduce((sum, part) => sum + part, 0);
}

/** The matcher's scores at a mean of 0 and a standard deviation of `spread`. What it could not read gets the worst. */
function scaledScores(round: Ranked[], spread: number): number[] {
  const scores = round.flatMap(({ match }) => match?.score ?? []);
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const deviation = Math.sqrt(scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / scores.length);
  const worst = scores.reduce((a, b) => Math.min(a, b), Infinity);
  return round.map(({ match }) => (deviation > 1e-6 ? (((match?.score ?? worst) - mean) / deviation) * spread : 0));
}

/** The share of a title's terms that are keywords of the query. */
function shareAsked(title: string, keywords: Keyword[]): number {
  const terms = new Set(words(title).flatMap((word) => keysOfWord(word.text).terms));
  return keywords.filter(({ term }) => terms.has(term)).length / (terms.size || 1);
}
