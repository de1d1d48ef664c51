import { dirname, sep } from 'node:path';
import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { GraphMatcher } from '../graph/graphMatcher';
import type { Matcher } from '../matcher';
import type { Model } from '../model';

setWasmPaths(dirname(require.resolve('#dist/tfjs/tfjs-backend-wasm-simd.wasm')) + sep);

/** The graph on TF.js's WebAssembly backend, which ships with Gloss. */
export async function wasmMatcher(model: Model): Promise<Matcher> {
  if (!(await tf.setBackend('wasm'))) throw new Error("TF.js's WebAssembly backend did not start. Reinstall Gloss.");
  return new GraphMatcher(model, 'TF.js graph (WASM)');
}
