import { isDeepStrictEqual } from 'node:util';
import { pairedDifference } from '../../evaluate/bootstrap';
import { mean, reciprocalRank } from '../../evaluate/metrics';
import { PRESETS, type ModelConfig, type PresetName } from '../../../model/config';
import { kernelRuns } from '../../../model/kernel/kernel';
import { loadModel, saveModel, type Model } from '../../../model/model';
import { GlossError } from '../../../common/errors';
import type { Searcher } from '../../../search/searcher';
import { modelOf, parametersOf, type Parameters } from '../learn/parameters';
import { Random } from '../../data/random';
import { StepProgress } from '../progress';
import { adapt, isAdaptable } from './adapt';
import { tunedCardOf, heldOutSummary, UNCALIBRATED, type FineTuneResult } from './card';
import { asRead, examplesOf } from './examples';
import { freshParameters } from './freshParameters';
import { checkOutFolder, replaceFolder } from './outFolder';
import { readPairs, splitQuestions, type Pairs, type Question } from './pairs';
import { FROM_SCRATCH, RankingTrainer, type RankingExample } from './rankingTrainer';
import { withSearcher } from './withSearcher';

export interface FineTuneOptions {
  /** JSON Lines of `{query, positive, negatives?}`. */
  pairs: string;
  out: string;
  /** A model folder; by default the shipped one. */
  from?: string;
  /** Trains this configuration. If it is not that of `from`, only the vocabulary and embeddings carry over. */
  preset?: string;
  /** By default more for a small file than for a large one. */
  epochs?: number;
  /** Fits the FAQ's confidence to the new weights. That of `start`, the model before training, would not suit them. */
  calibrate?: (model: Model, start: Model) => Promise<Model['calibration']>;
}

/** More would take minutes to rank, and add little. */
const MOST_MEASURED = 500;

/** Trains a model on a team's questions and answers, and writes it to `out`. Throws a GlossError for bad input. */
export async function fineTune(options: FineTuneOptions): Promise<FineTuneResult> {
  const config = presetNamed(options.preset);
  await checkOutFolder(options.out);
  const source = await loadModel(options.from);
  const pairs = readPairs(options.pairs, source.pieces);
  warnOfUnreadable(pairs);
  const { training, heldOut } = splitQuestions(pairs.questions);
  const measured = heldOut.slice(0, MOST_MEASURED);

  const random = new Random(1);
  const fresh = config !== undefined && !isDeepStrictEqual(config, source.config);
  const parameters = fresh ? freshParameters(config, source, random) : parametersOf(source);
  const start = fresh ? modelOf(parameters) : source;
  const epochs = options.epochs ?? defaultEpochs(training.length, fresh);
  const before = withSearcher(start, pairs.passages, (searcher) => {
    const read = asRead(training, searcher);
    const ranks = reciprocalRanks('Measuring before', measured, searcher);
    if (!fresh && isAdaptable(start.config)) adapt(parameters, start, read, epochs, random);
    else trainAsPublished(parameters, examplesOf(read, searcher), epochs, random);
    return ranks;
  });
  const model = modelOf(parameters);
  const after = withSearcher(model, pairs.passages, (searcher) =>
    reciprocalRanks('Measuring after', measured, searcher),
  );

  const calibration = await calibrationOf(model, start, options.calibrate);

  const result: FineTuneResult = {
    pairs: options.pairs,
    from: source.id,
    preset: fresh ? options.preset : undefined,
    trainingQuestions: training.length,
    heldOutQuestions: measured.length,
    passages: pairs.passages.length,
    epochs,
    before: mean(before),
    after: mean(after),
    gain: pairedDifference(after, before),
    calibrated: Object.keys(calibration).length > 0,
  };
  await replaceFolder(options.out, tunedCardOf(result), (folder) => saveModel({ ...model, calibration }, folder));
  console.log(`${heldOutSummary(result)}\nThe model is in ${options.out}. Use it with --model or gloss.modelPath.`);
  return result;
}

/** Calibration fetches packages, which not every machine can do. The model is worth having without it. */
async function calibrationOf(
  model: Model,
  start: Model,
  calibrate: FineTuneOptions['calibrate'],
): Promise<Model['calibration']> {
  // Off the kernel it would take longer than the training.
  if (!calibrate || !kernelRuns(model.config)) return {};
  try {
    console.error("Calibrating the FAQ's confidence");
    return await calibrate(model, start);
  } catch (error) {
    if (!(error instanceof GlossError)) throw error;
    console.error(`${error.message}\n${UNCALIBRATED}`);
    return {};
  }
}

function presetNamed(name?: string): ModelConfig | undefined {
  if (name === undefined) return undefined;
  if (Object.hasOwn(PRESETS, name)) return PRESETS[name as PresetName];
  throw new GlossError('bad-input', `There is no preset "${name}". Choose from ${Object.keys(PRESETS).join(', ')}.`);
}

function warnOfUnreadable({ unreadableLines: lines }: Pairs): void {
  if (!lines.length) return;
  const shown = lines.slice(0, 10).join(', ') + (lines.length > 10 ? ` and ${lines.length - 10} more` : '');
  console.error(`Left out, as the model reads no word of the query or of the answer: line ${shown}.`);
}

function defaultEpochs(questionCount: number, fresh: boolean): number {
  const [wanted, most] = fresh ? [20_000, 10] : [5_000, 3];
  return Math.min(most, Math.ceil(wanted / questionCount));
}

function trainAsPublished(parameters: Parameters, examples: RankingExample[], epochs: number, random: Random): void {
  const trainer = new RankingTrainer(parameters, FROM_SCRATCH, random);
  const progress = new StepProgress('Training, pairs', epochs * examples.length);
  for (let epoch = 1; epoch <= epochs; epoch++) {
    const loss = trainer.epoch(examples, (count) => progress.advance(count));
    console.error(`Epoch ${epoch} of ${epochs}: loss ${loss.toFixed(3)}`);
  }
}

function reciprocalRanks(label: string, questions: Question[], searcher: Searcher): number[] {
  const progress = new StepProgress(`${label}, held-out questions`, questions.length);
  return questions.map(({ text, positives }) => {
    const ranked = searcher.rank(text);
    progress.advance();
    return reciprocalRank(ranked.map(({ passage }) => positives.has(passage.position)));
  });
}
