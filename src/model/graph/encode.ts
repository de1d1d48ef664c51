import * as tf from '@tensorflow/tfjs-core';
import type { ModelConfig } from '../config';
import { DIRECTIONS } from '../weightShapes';
import { runDirection, type Recurrence } from './lstm';
import { byPosition, project, shares, weightedSum } from './operations';

/** A model as tensors: the definition of the matcher, for inference and for training. */
export interface Graph {
  config: ModelConfig;
  weights: Record<string, tf.Tensor>;
  recurrence: Recurrence;
}

/** Texts after the table lookup, padded to one width. The lookup stays outside, so training touches only its rows. */
export interface EmbeddedTexts {
  /** [texts, width, embeddingSize] */
  embeddings: tf.Tensor3D;
  /** [texts, width] */
  logWeights: tf.Tensor2D;
  lengths: number[];
}

export interface EncodedTexts {
  /** p_t, as [texts, width, positionSize]. */
  positions: tf.Tensor3D;
  /** How many of each text's positions are real. */
  lengths: number[];
  /** The word piece at each text's first position: 0, unless only the last position is kept. */
  offsets: number[];
  /** The weighted mean embedding s, as [texts, embeddingSize]. */
  mean: tf.Tensor2D;
  /** The mean again, adjusted by the LSTM. Without `textVectors` or an LSTM it is the mean. */
  summary: tf.Tensor2D;
}

export function encode(graph: Graph, { embeddings, logWeights, lengths }: EmbeddedTexts): EncodedTexts {
  const { config, weights } = graph;
  const width = embeddings.shape[1];
  const pieceWeights = tf.mul(
    tf.exp(logWeights),
    byPosition(lengths, width, () => 1),
  );
  const mean = weightedSum(embeddings, shares(pieceWeights));
  const states = lstmStates(graph, embeddings, lengths);

  let summary = mean;
  if (config.textVectors && states) {
    const attention = shares(tf.mul(pieceWeights, tf.exp(tf.squeeze(project(states, weights['summary.gate']), [2]))));
    const fromStates = project(weightedSum(states, attention), weights['summary.projection']);
    summary = tf.add(weightedSum(embeddings, attention), fromStates);
  }

  const positions = positionsOf(graph, embeddings, mean, states);
  if (config.positions === 'all') return { positions, lengths, offsets: lengths.map(() => 0), mean, summary };
  const offsets = lengths.map((length) => length - 1);
  const isLast = byPosition(lengths, width, (text, position) => Number(position === offsets[text]));
  const last = tf.expandDims<tf.Tensor3D>(weightedSum(positions, isLast), 1);
  return { positions: last, lengths: lengths.map(() => 1), offsets, mean, summary };
}

function lstmStates(graph: Graph, embeddings: tf.Tensor3D, lengths: number[]): tf.Tensor3D | undefined {
  const { config, weights, recurrence } = graph;
  if (!config.lstm) return undefined;
  const inputs = tf.slice(embeddings, [0, 0, 0], [-1, -1, config.lstm.inputSize]);
  const directions = DIRECTIONS.slice(0, config.lstm.directions).map((direction) => {
    const [kernel, bias] = [weights[`${direction}.kernel`] as tf.Tensor2D, weights[`${direction}.bias`] as tf.Tensor1D];
    return runDirection((steps) => recurrence(steps, kernel, bias), inputs, lengths, direction === 'backward');
  });
  return tf.concat(directions, 2);
}

function positionsOf(graph: Graph, embeddings: tf.Tensor3D, mean: tf.Tensor2D, states?: tf.Tensor3D): tf.Tensor3D {
  const { config, weights } = graph;
  if (states && config.position === 'states') return states;
  if (states && config.position === 'joined') return tf.concat([states, embeddings], 2);
  const inText = tf.add<tf.Tensor3D>(embeddings, tf.expandDims(tf.mul(mean, weights['position.meanGain']), 1));
  return states ? tf.add(inText, project(states, weights['position.projection'])) : inText;
}

/** Looks texts up in a table. `copyRow` writes a word piece's embedding into `into` at `offset`. */
export function embed(
  texts: ArrayLike<number>[],
  size: number,
  logPieceWeights: Float32Array,
  copyRow: (id: number, into: Float32Array, offset: number) => void,
): EmbeddedTexts {
  const lengths = texts.map((ids) => ids.length);
  const width = Math.max(...lengths);
  const values = new Float32Array(texts.length * width * size);
  texts.forEach((ids, text) => {
    for (let at = 0; at < ids.length; at++) copyRow(ids[at], values, (text * width + at) * size);
  });
  return {
    embeddings: tf.tensor3d(values, [texts.length, width, size]),
    logWeights: byPosition(lengths, width, (text, position) => logPieceWeights[texts[text][position]]),
    lengths,
  };
}
