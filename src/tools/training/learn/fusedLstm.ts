import * as tf from '@tensorflow/tfjs-core';
import type { NodeJSKernelBackend } from '@tensorflow/tfjs-node/dist/nodejs_kernel_backend';
import type { Recurrence } from '../../../model/graph/lstm';

/** The graph's LSTM as TensorFlow's own fused operation, which tfjs-node can run but does not expose. */
export const fusedLstm: Recurrence = (inputs, kernel, bias) =>
  tf.customGrad((...args) => {
    const [x, w, b] = args as tf.Tensor[];
    const save = args[3] as tf.GradSaveFunc;
    const steps = run('BlockLSTMV2', leadingInputs(x, w, b), 7);
    save([x, w, b, ...steps]);
    return {
      value: steps[6],
      gradFunc: (stateGradient: tf.Tensor, [sx, sw, sb, ...saved]: tf.Tensor[]) => {
        const cellGradient = tf.zeros(stateGradient.shape);
        const gradients = run(
          'BlockLSTMGradV2',
          [...leadingInputs(sx, sw, sb), ...saved, cellGradient, stateGradient],
          8,
        );
        return [gradients[0], gradients[3], gradients[7]];
      },
    };
  })(inputs, kernel, bias) as tf.Tensor3D;

/** The first cell and state, and the peephole weights that both operations take and do not use, are zeros. */
function leadingInputs(inputs: tf.Tensor, kernel: tf.Tensor, bias: tf.Tensor): tf.Tensor[] {
  const [start, peephole] = [tf.zeros([inputs.shape[1] ?? 0, bias.size / 4]), tf.zeros([bias.size / 4])];
  return [inputs, start, start, kernel, peephole, peephole, peephole, bias];
}

function run(operation: string, inputs: tf.Tensor[], outputCount: number): tf.Tensor[] {
  const backend = tf.backend() as unknown as NodeJSKernelBackend;
  const { TF_ATTR_BOOL, TF_ATTR_TYPE, TF_FLOAT, TF_INT64 } = backend.binding;
  const attributes = [
    { name: 'T', type: TF_ATTR_TYPE, value: TF_FLOAT },
    { name: 'use_peephole', type: TF_ATTR_BOOL, value: false },
  ];
  // TF.js has no int64, so the number of steps goes to the binding directly.
  const stepCount = backend.binding.createTensor([], TF_INT64, Int32Array.of(inputs[0].shape[0], 0));
  const internals = backend as unknown as {
    getInputTensorIds(tensors: tf.Tensor[]): number[];
    createOutputTensor(metadata: unknown): tf.Tensor;
  };
  try {
    const ids = [stepCount, ...internals.getInputTensorIds(inputs)];
    const outputs = backend.binding.executeOp(operation, attributes, ids, outputCount);
    return outputs.map((metadata) => internals.createOutputTensor(metadata));
  } finally {
    backend.binding.deleteTensor(stepCount);
  }
}
