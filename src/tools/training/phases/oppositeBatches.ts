import * as tf from '@tensorflow/tfjs-core';
import { score } from '../../../model/graph/score';
import type { WordPieces } from '../../../text/wordPieces';
import { Random } from '../../data/random';
import { drawOpposites, readRelations } from '../../data/relations';
import type { Batch } from './runPhase';

export interface OppositesRecipe {
  /** The lead of the passage that says what was asked over its opposite. */
  margin: number;
  hingeWeight: number;
}

const PAIRS_A_BATCH = 24;
/** A real passage says more than the one sentence, so some get this many word pieces of another text on either side. */
const MOST_PADDING = 8;
const LEAST_USES_OF_A_NOUN = 3;

/** Batches in which only word order, or a negation, tells the answer from its rival. `prose` lends them its nouns. */
export function oppositeBatches(
  pieces: WordPieces,
  prose: ArrayLike<number>[],
  idf: Float32Array,
  { margin, hingeWeight }: OppositesRecipe,
): (step: number) => Batch {
  const relations = readRelations();
  const nouns = nounsOf(pieces, prose);
  return (step) => {
    const random = new Random(Math.imul(step + 1, 0x9e3779b1));
    const padding = (): number[] =>
      Array.from(random.pick(prose)).slice(0, Math.max(0, random.below(2 * MOST_PADDING) - MOST_PADDING));
    const pairs = Array.from({ length: PAIRS_A_BATCH }, () => drawOpposites(relations, nouns, random));
    const queries = pairs.flatMap((pair) => pair.queries.map((text) => pieces.ids(text)));
    const passages = pairs.flatMap((pair) => {
      const [before, after] = [padding(), padding()];
      return pair.passages.map((text) => [...before, ...pieces.ids(text), ...after]);
    });
    const queryIdf = queries.map((ids) => ids.map((id) => idf[id]));
    const signs = queries.map((_, at) => (at % 2 ? [-1, 1] : [1, -1]));
    return {
      texts: [queries, passages],
      loss(graph, [left, right]) {
        const leads = tf.sum(tf.mul(score(graph, left, queryIdf, right, PAIRS_A_BATCH).scores, signs), 1);
        return tf.mul(tf.mean(tf.relu(tf.sub(1, tf.div(leads, margin)))), hingeWeight);
      },
    };
  };
}

/** Words that often stand between "the" and "is". */
function nounsOf(pieces: WordPieces, texts: ArrayLike<number>[]): string[] {
  const [the, is] = ['the', 'is'].map((word) => pieces.idOf(word));
  const uses = new Uint32Array(pieces.vocabulary.length);
  for (const ids of texts) {
    for (let at = 1; at < ids.length - 1; at++) if (ids[at - 1] === the && ids[at + 1] === is) uses[ids[at]]++;
  }
  return pieces.vocabulary.filter((_, id) => uses[id] >= LEAST_USES_OF_A_NOUN);
}
