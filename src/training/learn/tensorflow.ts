// Import this before any other use of TF.js in training: it makes tfjs-node the backend.
import util from 'node:util';

// tfjs-node still calls these, which Node 23 removed.
Object.assign(util, {
  isArray: Array.isArray,
  isNullOrUndefined: (value: unknown) => value === null || value === undefined,
});
process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- it must load after the lines above
require('@tensorflow/tfjs-node');
