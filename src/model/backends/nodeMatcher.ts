import type { Matcher } from '../matcher';
import type { Model } from '../model';
import { findTensorflowNode, loadTensorflowNode } from './tensorflowNode';

/** The graph on the tfjs-node that is installed at or in `dir`. Throws an Error that says why it does not load. */
export async function nodeMatcher(model: Model, dir: string): Promise<Matcher> {
  const tf = loadTensorflowNode(findTensorflowNode(dir));
  if (!(await tf.setBackend('tensorflow'))) throw new Error('its backend did not start');
  // The graph is imported last, because in the bundle it uses the TF.js that was just loaded.
  const { GraphMatcher } = await import('../graph/graphMatcher');
  return new GraphMatcher(model, `TF.js graph (tfjs-node ${tf.version['tfjs-node']})`);
}
