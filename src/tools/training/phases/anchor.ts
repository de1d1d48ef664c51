import * as tf from '@tensorflow/tfjs-core';
import { encode, type EncodedTexts } from '../../../model/graph/encode';
import { byPosition, unitLength } from '../../../model/graph/operations';
import type { Model } from '../../../model/model';
import { embeddedBy, graphOf } from '../learn/learner';
import { parametersOf } from '../learn/parameters';
import { imitationLoss } from './imitation';

/** Encodes texts as the model did before a phase. */
export type Anchor = (texts: ArrayLike<number>[]) => EncodedTexts;

export function anchorTo(model: Model): Anchor {
  const parameters = parametersOf(model);
  return (texts) => encode(graphOf(parameters), embeddedBy(parameters, texts));
}

/** How far each batch's encoding has turned from the anchor's, summed. */
export function drift(now: EncodedTexts[], before: EncodedTexts[]): tf.Scalar {
  return tf.addN(now.map((encoded, at) => imitationLoss(encoded, asTarget(before[at]))));
}

/** At unit length, with zeros for padding. */
function asTarget(encoded: EncodedTexts): EncodedTexts {
  const { positions, lengths, mean, summary } = encoded;
  const isReal = byPosition(lengths, positions.shape[1], () => 1);
  return {
    ...encoded,
    positions: tf.mul(unitLength(positions), tf.expandDims(isReal, 2)),
    mean: unitLength(mean),
    summary: unitLength(summary),
  };
}
