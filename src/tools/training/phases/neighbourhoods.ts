import * as tf from '@tensorflow/tfjs-core';
import { kMax } from '../../../model/graph/kMax';
import { NO_ANSWER, type Examples } from '../examples';
import type { Random } from '../../data/random';
import { valuesOf } from '../learn/valuesOf';

/** Queries on one subject, and the passages that compete to answer them. */
export interface Neighbourhood {
  queries: number[];
  passages: number[];
}

const QUERIES = 32;
const PASSAGES = 64;
/** The queries are drawn from this many nearest to a seed, and the passages from this many. */
const NEAR_QUERIES = 64;
const NEAR_PASSAGES = 400;
const SEEDS_AT_ONCE = 128;

/** `count` neighbourhoods, each around a random query. `idf` is by word piece. */
export function findNeighbourhoods(
  examples: Examples,
  among: Neighbourhood,
  count: number,
  idf: Float32Array,
  random: Random,
): (() => Neighbourhood)[] {
  const seeds = Array.from({ length: count }, () => random.pick(among.queries));
  const nearQueries = nearest(examples, seeds, among.queries, NEAR_QUERIES);
  const nearPassages = nearest(examples, seeds, among.passages, NEAR_PASSAGES);
  return seeds.map((_, at) => {
    const queries = random.shuffled(nearQueries[at]).slice(0, QUERIES);
    return () => ({ queries, passages: choosePassages(examples, queries, nearPassages[at], idf) });
  });
}

/** For each seed, the `count` texts whose pooled vectors are nearest under the teacher. */
function nearest(examples: Examples, seeds: number[], texts: number[], count: number): number[][] {
  const found: number[][] = [];
  tf.tidy(() => {
    const all = rowsOf(examples, texts);
    for (let first = 0; first < seeds.length; first += SEEDS_AT_ONCE) {
      const some = seeds.slice(first, first + SEEDS_AT_ONCE);
      const cosines = valuesOf(() => tf.matMul(rowsOf(examples, some), all, false, true));
      found.push(...some.map((_, row) => bestOfRow(cosines, row, texts.length, count).map((column) => texts[column])));
    }
  });
  return found;
}

function rowsOf(examples: Examples, texts: number[]): tf.Tensor {
  return tf.tensor2d(examples.pooledOf(texts), [texts.length, examples.layout.stateSize]);
}

function bestOfRow(values: Float32Array, row: number, columns: number, count: number): number[] {
  const best = new Int32Array(Math.min(count, columns));
  kMax(values, { start: row * columns, rows: 1, columns, rowStride: columns }, best.length, best, 0);
  return Array.from(best, (index) => index - row * columns);
}

/** The known answers; then in turn each query's best by the teacher, and its best by shared words, which may mislead. */
function choosePassages(examples: Examples, queries: number[], near: number[], idf: Float32Array): number[] {
  const pool = near.filter((text) => !queries.includes(text));
  const cosines = valuesOf(() => tf.matMul(rowsOf(examples, queries), rowsOf(examples, pool), false, true));
  const rankings = [cosines, sharedWords(examples, queries, pool, idf)].flatMap((scores) =>
    queries.map((_, row) => bestOfRow(scores, row, pool.length, PASSAGES)),
  );
  const answers = queries.map((query) => examples.answers[query]);
  const chosen = new Set(answers.filter((answer) => answer !== NO_ANSWER && examples.lengthOf(answer)));
  for (let rank = 0; rank < rankings[0].length; rank++) {
    for (const ranking of rankings) if (chosen.size < PASSAGES) chosen.add(pool[ranking[rank]]);
  }
  return [...chosen];
}

/** The idf of the word pieces that each query shares with each passage, marked down for the passage's length. */
function sharedWords(examples: Examples, queries: number[], passages: number[], idf: Float32Array): Float32Array {
  const queriesByPiece = new Map<number, number[]>();
  queries.forEach((query, row) => {
    for (const id of new Set(examples.idsOf(query))) queriesByPiece.set(id, [...(queriesByPiece.get(id) ?? []), row]);
  });
  const scores = new Float32Array(queries.length * passages.length);
  passages.forEach((passage, column) => {
    const ids = examples.idsOf(passage);
    ids.forEach((id, at) => {
      const rows = queriesByPiece.get(id);
      if (!rows || ids.indexOf(id) < at) return;
      for (const row of rows) scores[row * passages.length + column] += idf[id] / (1 + ids.length / 100);
    });
  });
  return scores;
}
