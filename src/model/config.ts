/** One type for every form of the matcher. docs/model.md has the equations. */
export interface ModelConfig {
  embeddingSize: number;
  /** Null leaves the LSTM out, which only the `sum` position allows. It reads the first `inputSize` dimensions. */
  lstm: { inputSize: number; units: number; directions: 1 | 2 } | null;
  /** p_t: the LSTM's states, those joined with the embedding, or embedding + text mean + projected states. */
  position: 'states' | 'joined' | 'sum';
  /** Whether every position of a text is matched, or only its last. */
  positions: 'all' | 'last';
  interaction: { kind: 'cosine' } | { kind: 'bilinear' } | { kind: 'tensor'; slices: number };
  /** The k largest values of each whole matrix; 0 for none. */
  globalK: number;
  /** The k largest values for each query position, averaged by the positions' weights; 0 for none. */
  perPositionK: number;
  /** Gives the MLP the cosines of the two texts' mean embeddings and of their pooled positions. */
  textVectors: boolean;
  hiddenUnits: number;
  /** Adds a linear function of the MLP's input to the score, so that the MLP can start at nothing. */
  shortcut: boolean;
}

const published = {
  embeddingSize: 50,
  lstm: { inputSize: 50, units: 50, directions: 2 },
  position: 'states',
  positions: 'all',
  interaction: { kind: 'cosine' },
  globalK: 5,
  perPositionK: 0,
  textVectors: false,
  hiddenUnits: 200,
  shortcut: false,
} satisfies ModelConfig;

export const PRESETS = {
  gloss: {
    embeddingSize: 256,
    lstm: { inputSize: 128, units: 64, directions: 2 },
    position: 'sum',
    positions: 'all',
    interaction: { kind: 'cosine' },
    globalK: 10,
    perPositionK: 3,
    textVectors: true,
    hiddenUnits: 32,
    shortcut: true,
  },
  'mv-lstm-cosine': published,
  'mv-lstm-bilinear': { ...published, interaction: { kind: 'bilinear' } },
  'mv-lstm-tensor': { ...published, interaction: { kind: 'tensor', slices: 5 } },
  // The authors' own tensor script, which departs from their paper in p_t.
  'mv-lstm-tensor-joined': { ...published, position: 'joined', interaction: { kind: 'tensor', slices: 5 } },
  'lstm-rnn': { ...published, lstm: { ...published.lstm, directions: 1 }, positions: 'last', globalK: 1 },
} satisfies Record<string, ModelConfig>;

export type PresetName = keyof typeof PRESETS;

export function stateSize({ lstm }: ModelConfig): number {
  return lstm ? lstm.units * lstm.directions : 0;
}

export function positionSize(config: ModelConfig): number {
  return (
    (config.position === 'sum' ? 0 : stateSize(config)) + (config.position === 'states' ? 0 : config.embeddingSize)
  );
}

export function sliceCount({ interaction }: ModelConfig): number {
  return interaction.kind === 'tensor' ? interaction.slices : 1;
}

/** The MLP's input is, in order: per-position k-max by slice, global k-max by slice, the text vectors' cosines. */
export function featureCount(config: ModelConfig): number {
  return sliceCount(config) * (config.perPositionK + config.globalK) + (config.textVectors ? 2 : 0);
}
