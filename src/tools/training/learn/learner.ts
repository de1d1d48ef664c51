import './tensorflow';
import * as tf from '@tensorflow/tfjs-core';
import { embed, encode, type EmbeddedTexts, type EncodedTexts, type Graph } from '../../../model/graph/encode';
import { weightShapes, type ModelWeights } from '../../../model/weightShapes';
import { fusedLstm } from './fusedLstm';
import type { Optimizer, OptimizerKind } from './optimizers';
import type { Parameters } from './parameters';

/** A loss over batches of texts, which arrive encoded and in the order given. */
export type Loss = (graph: Graph, batches: EncodedTexts[]) => tf.Scalar;

export interface ByKindOfWeight<T> {
  table: T;
  logPieceWeights: T;
  weights: T;
}

export function scaled(rates: ByKindOfWeight<number>, share: number): ByKindOfWeight<number> {
  return { table: share * rates.table, logPieceWeights: share * rates.logPieceWeights, weights: share * rates.weights };
}

/** By a dense weight's name, 1 or 0 for each of its values. */
export type Masks = Record<string, Uint8Array>;

export interface Gradients {
  loss: number;
  /** By word piece, for those in the batches: its row's gradient, then that of its log weight. */
  rows: Map<number, Float32Array>;
  weights: ModelWeights;
}

/** Trains parameters in place. A step touches only the table rows of its texts. */
export class Learner {
  private readonly optimizers: Record<string, Optimizer>;

  constructor(
    readonly parameters: Parameters,
    kinds: ByKindOfWeight<OptimizerKind>,
    /** The only dense weights that it may change. By default, all. */
    private readonly free?: Masks,
  ) {
    const { table, logPieceWeights, weights } = parameters;
    this.optimizers = {
      table: kinds.table(table.length),
      logPieceWeights: kinds.logPieceWeights(logPieceWeights.length),
      ...Object.fromEntries(Object.entries(weights).map(([name, values]) => [name, kinds.weights(values.length)])),
    };
  }

  /** Every array that training changes, in a fixed order, for checkpoints. */
  get state(): Float32Array[] {
    const { table, logPieceWeights, weights } = this.parameters;
    return [table, logPieceWeights, ...Object.values(weights), ...Object.values(this.optimizers).map((o) => o.memory)];
  }

  /** One step down the loss, which it returns. */
  step(batches: ArrayLike<number>[][], loss: Loss, rates: ByKindOfWeight<number>): number {
    const { config, table, logPieceWeights, weights } = this.parameters;
    const size = config.embeddingSize;
    const gradients = gradientsOf(this.parameters, batches, loss);
    if (!Number.isFinite(gradients.loss)) throw new Error('Training diverged: the loss is not a number.');
    for (const [id, gradient] of gradients.rows) {
      this.optimizers.table.update(table, id * size, gradient.subarray(0, size), rates.table);
      this.optimizers.logPieceWeights.update(logPieceWeights, id, gradient.subarray(size), rates.logPieceWeights);
    }
    for (const [name, gradient] of Object.entries(gradients.weights)) {
      const mask = this.free?.[name];
      if (this.free && !mask) continue;
      if (mask) for (let at = 0; at < mask.length; at++) gradient[at] *= mask[at];
      this.optimizers[name].update(weights[name], 0, gradient, rates.weights);
    }
    return gradients.loss;
  }
}

/** Weights that the loss does not depend on are left out. */
export function gradientsOf(parameters: Parameters, batches: ArrayLike<number>[][], loss: Loss): Gradients {
  const size = parameters.config.embeddingSize;
  const result: Gradients = { loss: 0, rows: new Map(), weights: {} };
  tf.tidy(() => {
    const graph = graphOf(parameters);
    const weights = Object.entries(graph.weights);
    const embedded = batches.map((texts) => embeddedBy(parameters, texts));
    const inputs = [...embedded.flatMap((batch) => [batch.embeddings, batch.logWeights]), ...weights.map(([, w]) => w)];
    const forward = (): tf.Scalar =>
      loss(
        graph,
        embedded.map((batch) => encode(graph, batch)),
      );
    const { value, grads } = tf.engine().gradients(forward, inputs, undefined, true);
    const values = (grads as (tf.Tensor | undefined)[]).map((gradient) => gradient?.dataSync<'float32'>());

    result.loss = value.dataSync()[0];
    batches.forEach((texts, at) => addToRows(result.rows, texts, size, values[2 * at], values[2 * at + 1]));
    weights.forEach(([name], at) => {
      const gradient = values[2 * batches.length + at];
      if (gradient) result.weights[name] = gradient;
    });
  });
  return result;
}

export function graphOf({ config, weights }: Parameters): Graph {
  const tensors = Object.entries(weightShapes(config)).map(([name, shape]) => [name, tf.tensor(weights[name], shape)]);
  return { config, weights: Object.fromEntries(tensors), recurrence: fusedLstm };
}

export function embeddedBy({ config, table, logPieceWeights }: Parameters, texts: ArrayLike<number>[]): EmbeddedTexts {
  const size = config.embeddingSize;
  return embed(texts, size, logPieceWeights, (id, into, offset) =>
    into.set(table.subarray(id * size, (id + 1) * size), offset),
  );
}

function addToRows(
  rows: Gradients['rows'],
  texts: ArrayLike<number>[],
  size: number,
  ofEmbeddings?: Float32Array,
  ofLogWeights?: Float32Array,
): void {
  if (!ofEmbeddings) return;
  const width = ofEmbeddings.length / size / texts.length;
  texts.forEach((ids, text) => {
    for (let at = 0, position = text * width; at < ids.length; at++, position++) {
      let row = rows.get(ids[at]);
      if (!row) rows.set(ids[at], (row = new Float32Array(size + 1)));
      for (let d = 0, from = position * size; d < size; d++) row[d] += ofEmbeddings[from + d];
      if (ofLogWeights) row[size] += ofLogWeights[position];
    }
  });
}
