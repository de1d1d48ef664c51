// Times one of the peers in a process of its own, so that the peak memory is that peer's. The job comes on stdin.
import { json } from 'node:stream/consumers';
import { CROSS_ENCODER, MINILM } from '../peers/models';
import { Transformer, type Tokens } from '../peers/transformer';
import { everyNth, inTurn, sum, timeOf } from './timing';

export type PeerJob =
  | { kind: 'embed'; texts: string[]; every: number }
  | { kind: 'rerank'; rounds: { query: string; passages: string[] }[] };

/** The time for all the texts, scaled by tokens from that of a sample. Tokenizing is left out, to the peer's gain. */
async function embed(texts: string[], every: number): Promise<number[]> {
  const model = await Transformer.load(MINILM);
  const all = texts.map((text) => model.tokensOf(text));
  const sample = everyNth(all, every);
  const tokensIn = (some: Tokens[]): number => sum(some.map(({ ids }) => ids.length));
  await model.run(sample.slice(0, 20), () => undefined);
  return [((await timeOf(() => model.run(sample, () => undefined))) * tokensIn(all)) / tokensIn(sample)];
}

/** The time for each round, again without tokenizing. */
async function rerank(rounds: { query: string; passages: string[] }[]): Promise<number[]> {
  const model = await Transformer.load(CROSS_ENCODER);
  const tokens = rounds.map(({ query, passages }) => passages.map((passage) => model.tokensOf(query, passage)));
  return inTurn(tokens, (pairs) => timeOf(() => model.run(pairs, () => undefined)));
}

void json(process.stdin).then(async (input) => {
  const job = input as PeerJob;
  console.log(JSON.stringify(await (job.kind === 'embed' ? embed(job.texts, job.every) : rerank(job.rounds))));
});
