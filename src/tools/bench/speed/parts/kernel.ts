import { resolve } from 'node:path';
import { loadTensorflowNode } from '../../../../model/backends/tensorflowNode';
import { Encoder } from '../../../../model/kernel/encoder';
import { loadKernel } from '../../../../model/kernel/kernel';
import type { Model } from '../../../../model/model';
import { figure } from '../../../evaluate/markdown';
import { measure } from '../../../evaluate/measure';
import { mean } from '../../../evaluate/metrics';
import { duration, megabytes, timesAsMuch, timesFaster, whole, type Figure } from '../figures';
import { SearchProcess } from '../processes';
import { placeOptions, runIndex, type Setting } from '../setting';
import { everyNth, inTurn, median, sum, timeOf } from '../timing';

const TWO_THREADS = { TF_NUM_INTRAOP_THREADS: '2', TF_NUM_INTEROP_THREADS: '2' };
const CHECKOUT = resolve(__dirname, '../../../../..');
const TEXTS_A_BATCH = 100;
const MOST_MRR_DIFFERENCE = 0.005;

/** The kernel on one thread, beside the same model as a TF.js graph on tfjs-node with two. */
export async function kernel(setting: Setting): Promise<Figure[]> {
  const ours = await answerAll(setting, []);
  const graph = await answerAll(setting, ['--tensorflow', CHECKOUT]);
  const difference = Math.abs(ours.mrr - graph.mrr);
  return [
    await encoding(setting),
    {
      measure: 'Query on each backend',
      gloss: duration(ours.ms),
      beside: `tfjs-node: ${duration(graph.ms)}`,
      ...timesFaster(ours.ms, graph.ms),
    },
    {
      measure: 'Peak memory on each',
      gloss: megabytes(ours.peakBytes),
      beside: `tfjs-node: ${megabytes(graph.peakBytes)}`,
      ...timesAsMuch(ours.peakBytes, graph.peakBytes),
    },
    {
      measure: 'MRR@10 on each',
      gloss: figure(ours.mrr),
      beside: `tfjs-node: ${figure(graph.mrr)}`,
      result: `${difference.toFixed(4).slice(1)} apart`,
      target: `≤ ${figure(MOST_MRR_DIFFERENCE)}`,
      met: difference <= MOST_MRR_DIFFERENCE,
    },
  ];
}

async function answerAll(setting: Setting, options: string[]): Promise<{ ms: number; mrr: number; peakBytes: number }> {
  const times: number[] = [];
  const sessions = await inTurn(await setting.workspaces(), async ({ folder, queries }) => {
    await runIndex([folder], setting.cacheDir);
    const cli = new SearchProcess([...placeOptions([folder], setting.cacheDir), ...options], TWO_THREADS);
    const outcomes = await measure(queries, async ({ text }) => {
      const { hits, tookMs } = await cli.ask(text);
      times.push(tookMs);
      return { hits };
    });
    return { outcomes, ...(await cli.close()) };
  });
  return {
    ms: median(times),
    mrr: mean(sessions.flatMap(({ outcomes }) => outcomes.map(({ mrr }) => mrr))),
    peakBytes: Math.max(...sessions.map(({ peakBytes }) => peakBytes)),
  };
}

/** Batches hold passages of like length, which spares the graph its padding. */
async function encoding(setting: Setting): Promise<Figure> {
  const model = await setting.model();
  const passages = (await setting.workspaces()).flatMap(({ index }) => [...index.passages()]);
  const texts = everyNth(passages, setting.sizes.sample)
    .map((passage) => passage.ids())
    .filter((ids) => ids.length)
    .sort((a, b) => a.length - b.length);
  const batches = everyNth([...texts.keys()], TEXTS_A_BATCH).map((at) => texts.slice(at, at + TEXTS_A_BATCH));
  const timeAll = async (encode: (batch: Uint16Array[]) => void): Promise<number> => {
    encode(batches[0]);
    return timeOf(() => batches.forEach(encode));
  };
  const encoder = new Encoder(loadKernel(model), model, { cachePassages: false });
  const ms = await timeAll((batch) => encoder.encode(batch, () => {}));
  const graphMs = await timeAll(await graphEncoder(model));
  const rate = (time: number): string => whole(sum(texts.map((ids) => ids.length)) / time) + ',000';
  return {
    measure: 'Word pieces encoded a second, on one thread',
    gloss: rate(ms),
    beside: `tfjs-node on two: ${rate(graphMs)}`,
    ...timesFaster(ms, graphMs, 3),
  };
}

async function graphEncoder(model: Model): Promise<(batch: Uint16Array[]) => void> {
  Object.assign(process.env, TWO_THREADS);
  const tf = loadTensorflowNode();
  const { GraphMatcher } = await import('../../../../model/graph/graphMatcher');
  const graph = new GraphMatcher(model, tf.getBackend());
  return (batch) => tf.tidy(() => void graph.encode(batch));
}
