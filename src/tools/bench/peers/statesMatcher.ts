import { dot } from '../../../model/textVector';
import { meanPooled, MINILM, MINILM_SIZE, type PeerOptions, type Score } from './models';
import { Transformer } from './transformer';

interface States {
  pooled: Float32Array;
  /** Of its word pieces, without the two markers around them. Each is at unit length. */
  positions: Float32Array[];
}

/** About 600 MB. Queries to one set share many candidates. */
const MOST_POSITIONS_KEPT = 400_000;

/**
 * MiniLM as a matcher: half the cosine of its pooled vectors, and half each query word's best cosine with a word of the
 * passage, weighted by rarity. The pooled cosine alone would make it a weaker peer than it can be.
 */
export async function loadStatesMatcher({ threads }: PeerOptions = {}): Promise<Score> {
  const model = await Transformer.load(MINILM, threads);
  const read = (texts: string[]): Promise<States[]> =>
    model.run(
      texts.map((text) => model.tokensOf(text)),
      statesOf,
    );
  const kept = new Map<string, States>();
  let positionCount = 0;
  return async (query, passages, idfOf) => {
    if (positionCount > MOST_POSITIONS_KEPT) {
      kept.clear();
      positionCount = 0;
    }
    const missing = passages.filter((text) => !kept.has(text));
    for (const [at, states] of (await read(missing)).entries()) {
      kept.set(missing[at], states);
      positionCount += states.positions.length;
    }
    const [asked] = await read([query]);
    const weights = model.piecesOf(query).map(idfOf);
    const total = weights.reduce((sum, weight) => sum + weight, Number.MIN_VALUE);
    return passages.map((text) => {
      const { pooled, positions } = kept.get(text)!;
      const best = (state: Float32Array): number => Math.max(0, ...positions.map((other) => dot(state, other)));
      const matched = asked.positions.reduce((sum, state, at) => sum + weights[at] * best(state), 0);
      return (dot(asked.pooled, pooled) + matched / total) / 2;
    });
  };
}

function statesOf(output: Float32Array, tokenCount: number): States {
  const positions = Array.from({ length: tokenCount - 2 }, (_, at) =>
    meanPooled(output.subarray((at + 1) * MINILM_SIZE), 1),
  );
  return { pooled: meanPooled(output, tokenCount), positions };
}
