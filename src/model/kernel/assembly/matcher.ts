// The kernel's entry point. ../kernel.ts declares these exports for TypeScript.
import { setSizes } from './layout';
import { reserveQuery } from './query';
import { reserveScratch } from './scratch';

export { encode } from './encode';
export { BATCH, HEADER, textBytes, tokenBytes } from './layout';
export {
  globalKeys,
  interact,
  keys,
  meanCosine,
  poolGlobally,
  poolPositions,
  positionKeys,
  summaryCosine,
} from './pool';
export { queryGates, setQuery } from './query';
export { batchLengths, batchTexts, batchTokens } from './scratch';
export { newTokens, prepareTokens } from './tokens';
export { reserve } from './vectors';
export { loadDirection, loadPositions, loadSummary } from './weights';

export function configure(embeddingSize: i32, units: i32, directions: i32): void {
  setSizes(embeddingSize, units, directions);
  reserveScratch();
  reserveQuery();
}
