import { resolve } from 'node:path';
import { Command } from 'commander';
import { runCommand, typedPath } from '../../evaluate/commandLine';
import { loadModel, saveModel } from '../../../model/model';
import { calibrate } from './calibrate';

const SHIPPED_MODEL = resolve(__dirname, '../../../../model');

const command = new Command('npm run calibrate --')
  .description("Fits a model's confidence in search results, FAQ answers and duplicates. See docs/faq.md.")
  .option('--model <dir>', 'the model folder, which is changed in place; by default model/', typedPath);

runCommand(command, async ({ model: folder = SHIPPED_MODEL }: { model?: string }) => {
  const model = await loadModel(folder);
  await saveModel({ ...model, calibration: await calibrate(model) }, folder);
  console.log(`The model in ${folder} is calibrated. Measure it with npm run bench.`);
});
