/** Updates a stretch of one array of weights. It keeps its own memory of each weight's past gradients. */
export interface Optimizer {
  /** What a checkpoint must keep. */
  readonly memory: Float32Array;
  /** `values[offset + i]` moves against `gradient[i]`. */
  update(values: Float32Array, offset: number, gradient: Float32Array, rate: number): void;
}

export type OptimizerKind = (size: number) => Optimizer;

/** `start` is the sum of squares that every weight begins with. It keeps a first, faint gradient from a full step. */
export function adagrad(start = 1e-12): OptimizerKind {
  return (size) => {
    const memory = new Float32Array(size).fill(start);
    return {
      memory,
      update(values, offset, gradient, rate) {
        for (let at = 0; at < gradient.length; at++) {
          const squares = (memory[offset + at] += gradient[at] * gradient[at]);
          values[offset + at] -= (rate * gradient[at]) / Math.sqrt(squares);
        }
      },
    };
  };
}

const [MEAN_DECAY, SQUARE_DECAY] = [0.9, 0.99];

/** For weights that are updated whole at every step. */
export const adam: OptimizerKind = (size) => {
  // The means, the mean squares, and the number of steps.
  const memory = new Float32Array(2 * size + 1);
  return {
    memory,
    update(values, offset, gradient, rate) {
      const step = ++memory[2 * size];
      const corrected = (rate * Math.sqrt(1 - SQUARE_DECAY ** step)) / (1 - MEAN_DECAY ** step);
      for (let at = offset; at < offset + gradient.length; at++) {
        const slope = gradient[at - offset];
        const mean = (memory[at] += (1 - MEAN_DECAY) * (slope - memory[at]));
        const square = (memory[size + at] += (1 - SQUARE_DECAY) * (slope * slope - memory[size + at]));
        values[at] -= (corrected * mean) / (Math.sqrt(square) + 1e-10);
      }
    },
  };
};
