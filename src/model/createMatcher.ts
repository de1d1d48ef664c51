import { GlossError, messageOf } from '../common/errors';
import type { EncoderOptions } from './kernel/encoder';
import { kernelRuns } from './kernel/kernel';
import { KernelMatcher } from './kernel/kernelMatcher';
import type { Matcher } from './matcher';
import type { Model } from './model';

export interface MatcherOptions extends Pick<EncoderOptions, 'cachePassages'> {
  /** An installed @tensorflow/tfjs-node to run on: its own folder, or a project or node_modules that holds it. */
  tensorflowDir?: string;
  /** Runs the TF.js graph even where the kernel could run, to compare the two. */
  graph?: boolean;
}

/** The kernel where it can run the model, and otherwise the graph. The build gives each `import()` its own bundle. */
export async function createMatcher(model: Model, options: MatcherOptions = {}): Promise<Matcher> {
  if (options.tensorflowDir) return onTensorflowNode(model, options.tensorflowDir);
  if (!options.graph && kernelRuns(model.config)) return new KernelMatcher(model, options);
  const { wasmMatcher } = await import('./backends/wasmMatcher');
  return wasmMatcher(model);
}

async function onTensorflowNode(model: Model, dir: string): Promise<Matcher> {
  const { nodeMatcher } = await import('./backends/nodeMatcher');
  try {
    return await nodeMatcher(model, dir);
  } catch (error) {
    const cause = messageOf(error).trim().split('\n')[0].replace(/\.$/, '');
    throw new GlossError(
      'bad-tensorflow',
      `@tensorflow/tfjs-node cannot be loaded from ${dir}: ${cause}. ` +
        'Name a folder where it is installed and built, or leave the path out to use the built-in matcher.',
    );
  }
}
