import * as z from 'zod/mini';
import type { ModelConfig } from './config';

export const MODEL_FORMAT = 1;

/** A model folder's model.json. */
export interface Manifest {
  format: typeof MODEL_FORMAT;
  config: ModelConfig;
  /** The checksum of the configuration, the vocabulary and the weights. */
  sha256: string;
  /** Named numbers that are fitted after the weights, such as those of the FAQ's confidence. */
  calibration: Record<string, number[]>;
}

const size = z.int().check(z.minimum(1), z.maximum(4096));
const k = z.int().check(z.minimum(0), z.maximum(4096));

const configSchema = z
  .object({
    embeddingSize: size,
    lstm: z.nullable(z.object({ inputSize: size, units: size, directions: z.literal([1, 2]) })),
    position: z.enum(['states', 'joined', 'sum']),
    positions: z.enum(['all', 'last']),
    interaction: z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('cosine') }),
      z.object({ kind: z.literal('bilinear') }),
      z.object({ kind: z.literal('tensor'), slices: size }),
    ]),
    globalK: k,
    perPositionK: k,
    textVectors: z.boolean(),
    hiddenUnits: size,
    shortcut: z.boolean(),
  })
  .check(
    z.refine(({ lstm, position }) => lstm !== null || position === 'sum', 'this position needs an LSTM'),
    z.refine(({ lstm, embeddingSize }) => !lstm || lstm.inputSize <= embeddingSize, 'the LSTM is wider than the table'),
    z.refine(({ globalK, perPositionK }) => globalK + perPositionK > 0, 'nothing is pooled'),
  );

const manifestSchema = z.object({
  format: z.literal(MODEL_FORMAT),
  config: configSchema,
  sha256: z.string(),
  calibration: z.record(z.string(), z.array(z.number())),
});

/** Throws an Error whose message says what is wrong with the file. */
export function parseManifest(json: string): Manifest {
  const value = JSON.parse(json) as { format?: unknown } | null;
  if (typeof value?.format === 'number' && value.format > MODEL_FORMAT) {
    throw new Error(`it has format ${value.format}, which needs a later version of Gloss`);
  }
  const { data, error } = manifestSchema.safeParse(value);
  if (data) return data;
  const [{ path, code, message }] = error.issues;
  throw new Error(`model.json has no valid ${path.join('.') || 'content'}${code === 'custom' ? `: ${message}` : ''}`);
}

/** The same configuration with its fields in a fixed order, so that equal ones have one checksum. */
export function canonicalConfig(config: ModelConfig): ModelConfig {
  return configSchema.parse(config);
}
