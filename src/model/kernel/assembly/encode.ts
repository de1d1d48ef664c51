import {
  directions,
  embeddingSize,
  HEADER,
  Position,
  positionOf,
  stateOffset,
  stateSize,
  summaryOf,
  Token,
} from './layout';
import { runLstm } from './lstm';
import { batchLengths, batchTexts, floats, moreFloats, products, rows, rowWeights, tokensOf } from './scratch';
import {
  addInts,
  addressAt,
  dotShorts,
  EPSILON,
  floatAt,
  fourInts,
  fourShorts,
  laneSum,
  largest,
  normalize,
  quantize,
  rounded,
  scale,
  setAddress,
  setFloat,
  SHORT_RANGE,
  weightedSum,
} from './vectors';
import { gram, meanGain, summaryGate, summaryProjection } from './weights';

/** Fills the records of the batch's first `count` texts. */
export function encode(count: i32): void {
  for (let direction: i32 = 0; direction < directions; direction++) runLstm(direction, count);
  for (let at: i32 = 0; at < count; at++) {
    const text = addressAt(batchTexts, at);
    const length = addressAt(batchLengths, at);
    listPositions(text, length);
    writePositions(text, tokensOf(at), length);
    if (summaryGate) attend(text, tokensOf(at), length, moreFloats + 4 * stateSize * at);
    else memory.copy(summaryOf(text), text, 4 * embeddingSize);
  }
  if (summaryGate) finishSummaries(count);
}

export function listPositions(text: i32, length: i32): void {
  for (let at: i32 = 0; at < length; at++) setAddress(rows, at, positionOf(text, at));
}

function tokenAt(tokens: i32, at: i32): Token {
  return changetype<Token>(addressAt(tokens, at));
}

/** Writes the text's mean s, and each position's u and norm: |p|^2 = |u|^2 + h . (2 W e + 2 g W s + h T). */
function writePositions(text: i32, tokens: i32, length: i32): void {
  let total = EPSILON;
  for (let at: i32 = 0; at < length; at++) total += tokenAt(tokens, at).weight;

  const liftedMean = floats;
  for (let at: i32 = 0; at < length; at++) {
    setFloat(rowWeights, at, (2 * meanGain * tokenAt(tokens, at).weight * tokenAt(tokens, at).liftScale) / total);
  }
  weightedSum(tokens, stateOffset(), rowWeights, length, stateSize, liftedMean);
  for (let at: i32 = 0; at < length; at++) {
    setFloat(rowWeights, at, (tokenAt(tokens, at).weight * tokenAt(tokens, at).scale) / total);
  }
  weightedSum(tokens, HEADER, rowWeights, length, embeddingSize, text);

  gram.multiply(rows, stateOffset(), length, products);
  const largestShift = abs<f32>(meanGain) * largest(text, embeddingSize) + EPSILON;
  for (let at: i32 = 0; at < length; at++) {
    const token = tokenAt(tokens, at);
    const position = changetype<Position>(addressAt(rows, at));
    position.scale = (128 * abs<f32>(token.scale) + largestShift) / SHORT_RANGE;
    const squares = shiftByMean(token, text, position) + stateTerms(token, liftedMean, at, position);
    position.inverseNorm = 1 / sqrt<f32>(max<f32>(squares, 0) + EPSILON);
  }
  normalize(text, embeddingSize);
}

/** Writes u, and returns |u|^2. */
function shiftByMean(token: Token, mean: i32, position: Position): f32 {
  const embedding = changetype<i32>(token) + HEADER;
  const into = changetype<i32>(position) + HEADER;
  const ownFactor = f32x4.splat(token.scale / position.scale);
  const meanFactor = f32x4.splat(meanGain / position.scale);
  const end = 2 * embeddingSize;
  let squares = f32x4.splat(0);
  for (let at: i32 = 0; at < end; at += 16) {
    const low = f32x4.mul(fourShorts(embedding + at), ownFactor);
    const high = f32x4.mul(fourShorts(embedding + at + 8), ownFactor);
    const shorts = i16x8.narrow_i32x4_s(
      rounded(f32x4.add(low, f32x4.mul(v128.load(mean + 2 * at), meanFactor))),
      rounded(f32x4.add(high, f32x4.mul(v128.load(mean + 2 * at, 16), meanFactor))),
    );
    v128.store(into + at, shorts);
    squares = f32x4.add(squares, f32x4.convert_i32x4_s(i32x4.dot_i16x8_s(shorts, shorts)));
  }
  return laneSum(squares) * position.scale * position.scale;
}

/** h . (2 W e + `liftedMean` + h T), where h T is a row of `products`. */
function stateTerms(token: Token, liftedMean: i32, row: i32, position: Position): f32 {
  const lifted = changetype<i32>(token) + stateOffset();
  const state = changetype<i32>(position) + stateOffset();
  const squared = products + 4 * stateSize * row;
  const liftFactor = f32x4.splat(2 * token.liftScale);
  const gramFactor = f32x4.splat(gram.scale / SHORT_RANGE);
  const end = 2 * stateSize;
  let sum = f32x4.splat(0);
  for (let at: i32 = 0; at < end; at += 8) {
    const linear = f32x4.add(f32x4.mul(fourShorts(lifted + at), liftFactor), v128.load(liftedMean + 2 * at));
    const factors = f32x4.add(linear, f32x4.mul(fourInts(squared + 2 * at), gramFactor));
    sum = f32x4.add(sum, f32x4.mul(factors, fourShorts(state + at)));
  }
  return laneSum(sum) / SHORT_RANGE;
}

/** Pools the embeddings into the text's summary, and the states into `states`. */
function attend(text: i32, tokens: i32, length: i32, states: i32): void {
  let total = EPSILON;
  for (let at: i32 = 0; at < length; at++) {
    const gate = dotShorts(addressAt(rows, at) + stateOffset(), summaryGate, stateSize) / SHORT_RANGE;
    setFloat(rowWeights, at, tokenAt(tokens, at).weight * Mathf.exp(gate));
    total += floatAt(rowWeights, at);
  }
  weightedSum(rows, stateOffset(), rowWeights, length, stateSize, states);
  scale(states, 1 / total / SHORT_RANGE, stateSize);
  for (let at: i32 = 0; at < length; at++) {
    setFloat(rowWeights, at, (floatAt(rowWeights, at) / total) * tokenAt(tokens, at).scale);
  }
  weightedSum(tokens, HEADER, rowWeights, length, embeddingSize, summaryOf(text));
}

/** Adds the projection of each text's pooled states, for the whole batch at once. */
function finishSummaries(count: i32): void {
  for (let at: i32 = 0; at < count; at++) {
    setAddress(rows, at, floats + 2 * stateSize * at);
    setFloat(rowWeights, at, quantize(moreFloats + 4 * stateSize * at, stateSize, addressAt(rows, at)));
  }
  summaryProjection.multiply(rows, 0, count, products);
  for (let at: i32 = 0; at < count; at++) {
    const summary = summaryOf(addressAt(batchTexts, at));
    const factor = floatAt(rowWeights, at) * summaryProjection.scale;
    addInts(summary, products + 4 * embeddingSize * at, factor, embeddingSize, summary);
    normalize(summary, embeddingSize);
  }
}
