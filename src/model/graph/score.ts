import * as tf from '@tensorflow/tfjs-core';
import { sliceCount } from '../config';
import type { EncodedTexts, Graph } from './encode';
import { kMax } from './kMax';
import { byPosition, project, shares, unitLength, weightedSum } from './operations';

export interface PairScores {
  /** [queries, passages of a group] */
  scores: tf.Tensor2D;
  /** The MLP's input, as [queries, passages of a group, features]. */
  features: tf.Tensor3D;
  /** [queries, query width, slices, passages of a group, passage width], flat. */
  interactions: Float32Array;
  /** Indices into `interactions`, or -1 where k exceeds the matrix: [queries, query width, passages, slices, k]. */
  perPosition: Int32Array;
  /** Likewise, as [queries, passages, slices, k]. */
  global: Int32Array;
  /** Each query position's share of the per-position features, as [queries, query width]. */
  positionShares: tf.Tensor2D;
}

/**
 * Scores each query against the passages of its group. Queries and passages are both cut into `groups` equal runs:
 * one group scores all pairs, and a group for each query gives it passages of its own. `idf` has a row for each query.
 */
export function score(
  graph: Graph,
  queries: EncodedTexts,
  idf: ArrayLike<number>[],
  passages: EncodedTexts,
  groups = 1,
): PairScores {
  const { config } = graph;
  const [queryCount, queryWidth] = queries.positions.shape;
  const pairs = [queryCount, passages.lengths.length / groups];
  const cells = tf.reshape(interact(graph, queries.positions, passages.positions, groups), [-1]);
  const interactions = cells.dataSync<'float32'>();
  const { perPosition, global } = choosePooled(graph, interactions, queries, passages, groups);
  const positionShares = weighPositions(graph, queries, idf);

  const parts: tf.Tensor[] = [];
  if (config.perPositionK) {
    parts.push(weightedSum(tf.reshape(take(cells, perPosition), [queryCount, queryWidth, -1]), positionShares));
  }
  if (config.globalK) parts.push(take(cells, global));
  if (config.textVectors) {
    parts.push(cosines(queries.mean, passages.mean, groups), cosines(queries.summary, passages.summary, groups));
  }
  const features = tf.concat(
    parts.map((part) => tf.reshape<tf.Rank.R3>(part, [pairs[0], pairs[1], -1])),
    2,
  );
  const scores = tf.squeeze<tf.Tensor2D>(mlp(graph, features), [2]);
  return { scores, features, interactions, perPosition, global, positionShares };
}

function interact({ config, weights }: Graph, queries: tf.Tensor3D, passages: tf.Tensor3D, groups: number): tf.Tensor {
  if (config.interaction.kind === 'cosine') return cosines(queries, passages, groups);
  const slices = sliceCount(config);
  const products = tf.reshape(dots(project(queries, weights['interaction.matrices']), passages, groups), [
    groups,
    -1,
    slices,
    (passages.shape[0] * passages.shape[1]) / groups,
  ]);
  const bilinear = tf.add(products, tf.reshape(weights['interaction.bias'], [slices, 1]));
  if (config.interaction.kind === 'bilinear') return bilinear;
  const ofQuery = tf.reshape(project(queries, weights['interaction.query']), [groups, -1, slices, 1]);
  const ofPassage = tf.reshape(project(passages, weights['interaction.passage']), [groups, 1, -1, slices]);
  return tf.relu(tf.add(tf.add(bilinear, ofQuery), tf.transpose(ofPassage, [0, 1, 3, 2])));
}

function cosines(left: tf.Tensor, right: tf.Tensor, groups: number): tf.Tensor {
  return dots(unitLength(left), unitLength(right), groups);
}

function dots(left: tf.Tensor, right: tf.Tensor, groups: number): tf.Tensor {
  const shape = [groups, -1, right.shape[right.rank - 1]];
  return tf.matMul(tf.reshape(left, shape), tf.reshape(right, shape), false, true);
}

/** Chooses on the values themselves, within true lengths: `tf.topk` has no gradient and would see the padding. */
function choosePooled(
  { config }: Graph,
  interactions: Float32Array,
  queries: EncodedTexts,
  passages: EncodedTexts,
  groups: number,
): Pick<PairScores, 'perPosition' | 'global'> {
  const { perPositionK, globalK } = config;
  const slices = sliceCount(config);
  const [queryCount, queryWidth] = queries.positions.shape;
  const [inGroup, passageWidth] = [passages.lengths.length / groups, passages.positions.shape[1]];
  const perPosition = new Int32Array(queryCount * queryWidth * inGroup * slices * perPositionK).fill(-1);
  const global = new Int32Array(queryCount * inGroup * slices * globalK).fill(-1);
  const rowStride = slices * inGroup * passageWidth;
  queries.lengths.forEach((rows, query) => {
    const firstPassage = Math.floor((query * groups) / queryCount) * inGroup;
    for (let passage = 0; passage < inGroup; passage++) {
      const columns = passages.lengths[firstPassage + passage];
      for (let slice = 0; slice < slices; slice++) {
        const start = query * queryWidth * rowStride + (slice * inGroup + passage) * passageWidth;
        const place = (row: number): number => (row * inGroup + passage) * slices + slice;
        kMax(interactions, { start, rows, columns, rowStride }, globalK, global, place(query) * globalK);
        for (let row = 0; row < rows; row++) {
          const oneRow = { start: start + row * rowStride, rows: 1, columns, rowStride };
          kMax(interactions, oneRow, perPositionK, perPosition, place(query * queryWidth + row) * perPositionK);
        }
      }
    }
  });
  return { perPosition, global };
}

/** The cells at `indices`, and 0 for each -1. */
function take(cells: tf.Tensor, indices: Int32Array): tf.Tensor {
  const wanted = tf.tensor1d(indices, 'int32');
  const zero = tf.scalar(0, 'int32');
  return tf.mul(tf.gather(cells, tf.maximum(wanted, zero)), tf.cast(tf.greaterEqual(wanted, zero), 'float32'));
}

function weighPositions({ config, weights }: Graph, queries: EncodedTexts, idf: ArrayLike<number>[]): tf.Tensor2D {
  const { positions, lengths, offsets } = queries;
  if (!config.perPositionK) return shares(byPosition(lengths, positions.shape[1], () => 1));
  const rarity = byPosition(lengths, positions.shape[1], (query, position) => idf[query][offsets[query] + position]);
  return shares(tf.mul(rarity, tf.exp(tf.squeeze(project(positions, weights['query.gate']), [2]))));
}

function mlp({ config, weights }: Graph, features: tf.Tensor3D): tf.Tensor3D {
  const hidden = tf.relu(tf.add<tf.Tensor3D>(project(features, weights['hidden.kernel']), weights['hidden.bias']));
  const output = tf.add<tf.Tensor3D>(project(hidden, weights['output.kernel']), weights['output.bias']);
  return config.shortcut ? tf.add(output, project(features, weights['output.shortcut'])) : output;
}
