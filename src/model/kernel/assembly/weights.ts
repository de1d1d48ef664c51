import { directions, embeddingSize, stateSize, units } from './layout';
import { Matrix } from './matrix';
import { dot, reserve, scale, setFloat } from './vectors';

export const inputKernels = new StaticArray<i32>(2);
export const stateKernels = new StaticArray<i32>(2);
export let gateBias: i32 = 0;

export let meanGain: f32 = 0;
/** W, from states to positions. */
export let projection: Matrix = new Matrix(0, 0);
/** The transpose of W, which lifts a position back to the states: x . (h W) = (W x) . h */
export let lift: Matrix = projection;
/** A triangular T with h T h = |h W|^2, at a quarter of the cost of h W. */
export let gram: Matrix = projection;

export let summaryGate: i32 = 0;
export let summaryProjection: Matrix = projection;

/** Takes the floats of one direction, and changes them. */
export function loadDirection(direction: i32, inputSize: i32, kernel: i32, bias: i32): void {
  const gates = 4 * units;
  // sigmoid(x) = (1 + tanh(x / 2)) / 2, so with these halved, all four gates need only tanh.
  for (let row: i32 = 0; row <= inputSize + units; row++) {
    const floats = row < inputSize + units ? kernel + 4 * gates * row : bias;
    scale(floats, 0.5, 2 * units);
    scale(floats + 12 * units, 0.5, units);
  }
  if (!direction) gateBias = reserve(4 * gates * directions);
  memory.copy(gateBias + 4 * gates * direction, bias, 4 * gates);
  inputKernels[direction] = changetype<i32>(matrixOf(kernel, inputSize, gates));
  stateKernels[direction] = changetype<i32>(matrixOf(kernel + 4 * gates * inputSize, units, gates));
}

export function loadPositions(gain: f32, floats: i32): void {
  meanGain = gain;
  projection = matrixOf(floats, stateSize, embeddingSize);
  lift = new Matrix(embeddingSize, stateSize).pack(floats, stateSize, 1, embeddingSize);
  const products = reserve(4 * stateSize * stateSize);
  for (let row: i32 = 0; row < stateSize; row++) {
    for (let column = row; column < stateSize; column++) {
      const product = dot(floats + 4 * embeddingSize * row, floats + 4 * embeddingSize * column, embeddingSize);
      setFloat(products, row * stateSize + column, column > row ? 2 * product : product);
    }
  }
  gram = matrixOf(products, stateSize, stateSize);
  gram.triangular = true;
}

export function loadSummary(gate: i32, floats: i32): void {
  summaryGate = gate;
  summaryProjection = matrixOf(floats, stateSize, embeddingSize);
}

function matrixOf(floats: i32, rows: i32, columns: i32): Matrix {
  return new Matrix(rows, columns).pack(floats, columns, columns, 1);
}
