import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { count, dataOption, runCommand, typedPath } from '../evaluate/commandLine';
import { PRESETS } from '../../model/config';
import { loadModel, saveModel } from '../../model/model';
import { GlossError } from '../../common/errors';
import { calibrate, calibrateTuned } from './calibration/calibrate';
import { shippedCardOf } from './card';
import { fineTune, type FineTuneOptions } from './fineTune/fineTune';
import { checkOutFolder, replaceFolder } from './fineTune/outFolder';
import { RECIPE, withoutLstm } from './recipe';
import { distil, refine } from './train';

interface TrainOptions extends Partial<FineTuneOptions> {
  data: string;
  withoutLstm?: boolean;
  distilled?: string;
}

const SHIPPED_MODEL = resolve(__dirname, '../../../model');

const command = new Command('npm run train --')
  .description('Trains the shipped model (docs/training.md), or with --pairs fine-tunes one (docs/fine-tuning.md).')
  .option('--out <dir>', 'the model folder to write; without --pairs, by default model/', typedPath)
  .addOption(dataOption())
  .addOption(
    new Option('--without-lstm', "the same recipe without its LSTM, for the benchmark's ablation").conflicts('pairs'),
  )
  .addOption(
    new Option('--distilled <dir>', 'a model that phases 1 to 3 have made, so that only the last two run')
      .argParser(typedPath)
      .conflicts(['pairs', 'withoutLstm']),
  )
  .option('--pairs <file>', 'your own questions and answers, as JSON Lines', typedPath)
  .option('--from <dir>', 'with --pairs: the model to start from, by default the shipped one', typedPath)
  .option('--preset <name>', `with --pairs: ${Object.keys(PRESETS).join(', ')}`)
  .option('--epochs <n>', 'with --pairs: passes over the file', count);

runCommand(command, async (options: TrainOptions) => {
  const { pairs, out } = options;
  const needsOut = (['pairs', 'withoutLstm'] as const).some((name) => options[name]);
  if (needsOut && !out) throw new GlossError('bad-input', 'Name the folder for the new model with --out.');
  if (pairs && out) return void (await fineTune({ ...options, pairs, out, calibrate: calibrateTuned }));
  const stray = (['from', 'preset', 'epochs'] as const).find((name) => options[name]);
  if (stray)
    throw new GlossError('bad-input', `--${stray} is for fine-tuning. Name your questions and answers with --pairs.`);
  await trainByRecipe(options, out ?? SHIPPED_MODEL);
});

async function trainByRecipe(options: TrainOptions, out: string): Promise<void> {
  await checkOutFolder(out);
  const recipe = options.withoutLstm ? withoutLstm(RECIPE) : RECIPE;
  const distilled = await (options.distilled ? loadModel(options.distilled) : distil(recipe, options.data));
  const model = await refine(distilled, recipe, options.data);
  const calibration = await calibrate(model);
  await replaceFolder(out, shippedCardOf(recipe, model), (folder) => saveModel({ ...model, calibration }, folder));
  console.log(`The model is in ${out}. Measure it with npm run bench.`);
}
