import * as tf from '@tensorflow/tfjs-core';
import { PRESETS } from '../../../model/config';
import type { EncodedTexts, Graph } from '../../../model/graph/encode';
import { unrolledLstm } from '../../../model/graph/lstm';
import { score } from '../../../model/graph/score';
import { weightShapes } from '../../../model/weightShapes';
import type { Examples } from '../examples';
import type { ByKindOfWeight, Loss } from '../learn/learner';
import { Random } from '../../data/random';
import { imitationLoss, teacherEncoding } from './imitation';
import { findNeighbourhoods, type Neighbourhood } from './neighbourhoods';
import { idfOfPieces } from './pieceIdf';
import type { Phase } from './runPhase';

export interface RankingRecipe {
  steps: number;
  rates: ByKindOfWeight<number>;
  /** The teacher's score is this share of its pooled cosine; the rest is its idf-weighted best match. */
  pooledShare: number;
  /** Added to the teacher's score for a query's known answer. */
  answerBonus: number;
  /** The weight of the hinge loss, where phase 1's loss weighs 1. */
  hingeWeight: number;
  /** The weight of the same hinge for the text vectors' cosines alone, against the teacher's pooled cosine. */
  vectorHingeWeight: number;
  tasks: RankingTask[];
}

export interface RankingTask {
  /** The share of the steps that train on this task. */
  share: number;
  /** Names of sources. */
  queries: string[];
  /** Sources of the passages. Without any, queries are matched against each other. */
  passages?: string[];
}

/** Each of the teacher's best few passages should beat every lower one. */
const LEADERS = 3;
/** Keeps Adagrad from giving a rare word's trained row a full step at its first sight. */
export const DAMPING = 1e-7;

/** Phase 2: the whole matcher learns to order passages, by a pairwise hinge whose margins are the teacher's. */
export function rankingPhase(examples: Examples, recipe: RankingRecipe): Phase {
  const idf = idfOfPieces(examples);
  let neighbourhoods: (() => Neighbourhood)[] | undefined;
  return {
    name: 'Phase 2',
    steps: recipe.steps,
    rates: recipe.rates,
    damping: DAMPING,
    batchAt(step) {
      neighbourhoods ??= neighbourhoodsOf(examples, recipe, idf);
      const { queries, passages } = neighbourhoods[step]();
      // Short and long passages are encoded apart, so that less of the work is padding.
      passages.sort((a, b) => examples.lengthOf(a) - examples.lengthOf(b));
      const cut = Math.ceil(0.6 * passages.length);
      const batches = [queries, passages.slice(0, cut), passages.slice(cut)];
      return {
        texts: batches.map((texts) => texts.map((text) => examples.idsOf(text))),
        loss: rankingLoss(examples, recipe, batches, idf),
      };
    },
  };
}

function neighbourhoodsOf(examples: Examples, recipe: RankingRecipe, idf: Float32Array): (() => Neighbourhood)[] {
  const random = new Random(3);
  const textsOf = (sources: string[], isQuery: boolean): number[] =>
    examples.textsOf((source) => sources.includes(source)).filter((text) => examples.isQuery[text] === Number(isQuery));
  const all = recipe.tasks.flatMap((task) => {
    const queries = textsOf(task.queries, true);
    const passages = task.passages ? textsOf(task.passages, false) : queries;
    return findNeighbourhoods(examples, { queries, passages }, Math.ceil(task.share * recipe.steps), idf, random);
  });
  return random.shuffled(all);
}

/** The first of `batches` holds the queries, and the others the passages. */
function rankingLoss(examples: Examples, recipe: RankingRecipe, batches: number[][], idf: Float32Array): Loss {
  const [queries, passages] = [batches[0], batches.slice(1).flat()];
  const queryIdf = queries.map((query) => Array.from(examples.idsOf(query), (id) => idf[id]));
  const scoreAll = (graph: Graph, [left, ...right]: EncodedTexts[]): { scores: tf.Tensor; features: tf.Tensor[] } => {
    const scored = right.map((encoded) => score(graph, left, queryIdf, encoded));
    const features = tf.concat(
      scored.map((part) => part.features),
      1,
    );
    return {
      scores: tf.concat(
        scored.map((part) => part.scores),
        1,
      ),
      features: tf.unstack(tf.slice(features, [0, 0, features.shape[2] - 2]), 2),
    };
  };
  const isAnswer = queries.map((query) => passages.map((passage) => Number(examples.answers[query] === passage)));

  return (graph, encoded) => {
    const taught = batches.map((texts) => teacherEncoding(examples, texts));
    const teacher = scoreAll(teacherGraph(examples, recipe), taught);
    const model = scoreAll(graph, encoded);
    const withBonus = (scores: tf.Tensor): number[][] =>
      tf.add<tf.Tensor2D>(scores, tf.mul(isAnswer, recipe.answerBonus)).arraySync();
    const vectorHinges = model.features.map((cosines) => hinge(cosines, withBonus(teacher.features[0])));
    const imitations = encoded.map((texts, at) => imitationLoss(texts, taught[at]));
    return tf.addN([
      tf.mul<tf.Scalar>(hinge(model.scores, withBonus(teacher.scores)), recipe.hingeWeight),
      tf.mul<tf.Scalar>(tf.addN(vectorHinges), recipe.vectorHingeWeight / vectorHinges.length),
      tf.div<tf.Scalar>(tf.addN(imitations), imitations.length),
    ]);
  };
}

/** The graph that scores the teacher's own states: no MLP, only a fixed mix of best match and pooled cosine. */
function teacherGraph(examples: Examples, { pooledShare }: RankingRecipe): Graph {
  const config = {
    ...PRESETS.gloss,
    embeddingSize: examples.layout.stateSize,
    lstm: null,
    globalK: 0,
    perPositionK: 1,
    hiddenUnits: 1,
  };
  const weights = Object.fromEntries(
    Object.entries(weightShapes(config)).map(([name, shape]) => [name, tf.zeros(shape)]),
  );
  weights['output.shortcut'] = tf.tensor2d([1 - pooledShare, pooledShare, 0], [3, 1]);
  return { config, weights, recurrence: unrolledLstm };
}

/** The mean of max(0, margin − s⁺ + s⁻), where s⁺ is one of the leaders by `wanted`, and the margin is its lead. */
function hinge(scores: tf.Tensor, wanted: number[][]): tf.Scalar {
  const leaders = wanted.map((row) => [...row.keys()].sort((a, b) => row[b] - row[a]).slice(0, LEADERS));
  const margins = tf.tensor3d(
    wanted.map((row, at) => leaders[at].map((leader) => row.map((value) => row[leader] - value))),
  );
  const isLeader = tf.cast(tf.oneHot(tf.tensor2d(leaders, undefined, 'int32'), wanted[0].length), 'float32');
  const leads = tf.sub(tf.matMul(isLeader, tf.expandDims(scores, 2)), tf.expandDims(scores, 1));
  return tf.mean(tf.mul(tf.relu(tf.sub(margins, leads)), tf.cast(tf.greater(margins, 0), 'float32')));
}
