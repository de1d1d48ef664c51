import { BATCH, gatesOffset, positionOf, stateOffset, Token, units } from './layout';
import { Matrix } from './matrix';
import { batchLengths, batchTexts, floats, moreFloats, products, rows, tokensOf } from './scratch';
import { addressAt, fourInts, fourShorts, rounded, setAddress, SHORT_RANGE } from './vectors';
import { stateKernels } from './weights';

/** Writes one direction's states into the positions of the batch's first `count` texts. */
export function runLstm(direction: i32, count: i32): void {
  const kernel = changetype<Matrix>(stateKernels[direction]);
  const stateAt = stateOffset() + 2 * units * direction;
  const cells = moreFloats;
  memory.fill(cells, 0, 4 * units * BATCH);
  memory.fill(products, 0, 16 * units * BATCH);
  for (let step: i32 = 0; ; step++) {
    while (count && addressAt(batchLengths, count - 1) <= step) count--;
    if (!count) return;
    if (step) kernel.multiply(rows, stateAt, count, products);
    for (let text: i32 = 0; text < count; text++) {
      const at = direction ? addressAt(batchLengths, text) - 1 - step : step;
      const token = addressAt(tokensOf(text), at);
      const position = positionOf(addressAt(batchTexts, text), at);
      openGates(
        token + gatesOffset() + 8 * units * direction,
        changetype<Token>(token).gateScale,
        products + 16 * units * text,
        kernel.scale / SHORT_RANGE,
      );
      updateCell(cells + 4 * units * text, position + stateAt);
      setAddress(rows, text, position);
    }
  }
}

/** Leaves `scaledTanh` of the four gates in `floats`. */
function openGates(fromInput: i32, inputScale: f32, fromState: i32, stateScale: f32): void {
  const inputScales = f32x4.splat(inputScale);
  const stateScales = f32x4.splat(stateScale);
  const into = floats;
  const end = 16 * units;
  for (let at: i32 = 0; at < end; at += 16) {
    const input = f32x4.mul(fourShorts(fromInput + (at >> 1)), inputScales);
    v128.store(into + at, scaledTanh(f32x4.add(input, f32x4.mul(fourInts(fromState + at), stateScales))));
  }
}

function updateCell(cell: i32, state: i32): void {
  const gates = floats;
  const size = 4 * units;
  // With t = scaledTanh(x / 2), sigmoid(x) = (t + one) * TANH_SCALE / 2.
  const one = f32x4.splat(1 / TANH_SCALE);
  for (let at: i32 = 0; at < size; at += 16) {
    const kept = f32x4.mul(f32x4.add(v128.load(gates + size + at), one), v128.load(cell + at));
    const added = f32x4.mul(f32x4.add(v128.load(gates + at), one), v128.load(gates + 2 * size + at));
    const sum = f32x4.add(kept, f32x4.mul(added, f32x4.splat(TANH_SCALE)));
    v128.store(cell + at, f32x4.mul(sum, f32x4.splat(TANH_SCALE / 2)));
  }
  for (let at: i32 = 0; at < size; at += 16) {
    const output = f32x4.mul(f32x4.add(v128.load(gates + 3 * size + at), one), scaledTanh(v128.load(cell + at)));
    const ints = rounded(f32x4.mul(output, f32x4.splat((SHORT_RANGE * TANH_SCALE * TANH_SCALE) / 2)));
    v128.store64_lane(state + (at >> 1), i16x8.narrow_i32x4_s(ints, ints), 0);
  }
}

const TANH_SCALE: f32 = 0.05109306;

/** tanh(x) / TANH_SCALE, as the minimax rational function of degrees 5 and 4. tanh is right to within .00006. */
function scaledTanh(values: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(values, f32x4.splat(-5.2)), f32x4.splat(5.2));
  const square = f32x4.mul(x, x);
  const above = f32x4.add(f32x4.mul(f32x4.add(square, f32x4.splat(158.978906)), square), f32x4.splat(1572.9949));
  const below = f32x4.add(f32x4.mul(f32x4.add(square, f32x4.splat(34.865387)), square), f32x4.splat(80.387968));
  return f32x4.div(f32x4.mul(above, x), below);
}
