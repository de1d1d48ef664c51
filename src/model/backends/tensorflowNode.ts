import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import util from 'node:util';

type TensorflowNode = typeof import('@tensorflow/tfjs-core') & { version: Record<string, string> };

const NAME = '@tensorflow/tfjs-node';

/** The tfjs-node that was loaded last. The build puts it in the place of @tensorflow/tfjs-core. */
export let loaded: TensorflowNode | undefined;

/** Loads tfjs-node, which makes itself TF.js's backend. Without a folder it takes the checkout's own. */
export function loadTensorflowNode(packageDir = NAME): TensorflowNode {
  // tfjs-node still calls these, which Node 23 removed.
  Object.assign(util, {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
  });
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  return (loaded = createRequire(__filename)(packageDir) as TensorflowNode);
}

/** The package's folder, given that folder, or a project, node_modules or scope folder that holds it. */
export function findTensorflowNode(dir: string): string {
  if (!existsSync(dir)) throw new Error('there is no such folder');
  const places = ['.', `node_modules/${NAME}`, NAME, 'tfjs-node'].map((place) => resolve(dir, place));
  const found = places.find((place) => [NAME, `${NAME}-gpu`].includes(packageNameIn(place)));
  if (!found) throw new Error('the package is not installed there');
  return found;
}

function packageNameIn(dir: string): string {
  const file = join(dir, 'package.json');
  return existsSync(file) ? JSON.parse(new TextDecoder().decode(readFileSync(file))).name : '';
}
