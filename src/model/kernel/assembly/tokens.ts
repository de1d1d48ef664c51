import { BATCH, directions, gatesOffset, HEADER, MOST_POSITIONS, stateOffset, stateSize, Token, units } from './layout';
import { Matrix } from './matrix';
import { floats, products } from './scratch';
import { addInts, addressAt, quantize, reserve } from './vectors';
import { gateBias, inputKernels, lift } from './weights';

/** The tokens that `prepareTokens` completes. */
export const newTokens = reserve(4 * BATCH * MOST_POSITIONS);

const GROUP: i32 = 16;

/** Does all the work on a word piece that does not depend on its text: two thirds of an LSTM's. */
export function prepareTokens(count: i32): void {
  if (!stateSize) return;
  for (let first: i32 = 0; first < count; first += GROUP) {
    prepareLifts(newTokens + 4 * first, min(GROUP, count - first));
    prepareGates(newTokens + 4 * first, min(GROUP, count - first));
  }
}

function prepareLifts(tokens: i32, count: i32): void {
  lift.multiply(tokens, HEADER, count, products);
  for (let at: i32 = 0; at < count; at++) {
    const address = addressAt(tokens, at);
    const token = changetype<Token>(address);
    memory.fill(floats, 0, 4 * stateSize);
    addInts(floats, products + 4 * stateSize * at, token.scale * lift.scale, stateSize, floats);
    token.liftScale = quantize(floats, stateSize, address + stateOffset());
  }
}

function prepareGates(tokens: i32, count: i32): void {
  const bytes = 16 * units;
  for (let direction: i32 = 0; direction < directions; direction++) {
    const kernel = changetype<Matrix>(inputKernels[direction]);
    kernel.multiply(tokens, HEADER, count, products);
    for (let at: i32 = 0; at < count; at++) {
      const factor = changetype<Token>(addressAt(tokens, at)).scale * kernel.scale;
      const into = floats + bytes * (at * directions + direction);
      addInts(gateBias + bytes * direction, products + bytes * at, factor, 4 * units, into);
    }
  }
  for (let at: i32 = 0; at < count; at++) {
    const address = addressAt(tokens, at);
    changetype<Token>(address).gateScale = quantize(
      floats + 16 * stateSize * at,
      4 * stateSize,
      address + gatesOffset(),
    );
  }
}
