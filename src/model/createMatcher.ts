import type { Matcher } from './matcher';
import type { Model } from './model';

export interface MatcherOptions {
  /** An installed @tensorflow/tfjs-node to run on. */
  tensorflowDir?: string;
}

export async function createMatcher(model: Model, _options: MatcherOptions = {}): Promise<Matcher> {
  const tf = await import('@tensorflow/tfjs-core');
  const { setWasmPaths } = await import('@tensorflow/tfjs-backend-wasm');
  const { GraphMatcher } = await import('./graph/graphMatcher');
  if (!tf.engine().registry.wasm) {
    setWasmPaths(require.resolve('#dist/tfjs/tfjs-backend-wasm-simd.wasm').replace(/[^\\/]*$/, ''));
  }
  await tf.setBackend('wasm');
  return new GraphMatcher(model, 'TF.js (WASM)');
}
