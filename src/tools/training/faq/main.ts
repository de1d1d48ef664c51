import { Command } from 'commander';
import { runCommand, typedPath } from '../../evaluate/commandLine';
import { loadModel, saveModel } from '../../../model/model';
import { calibrateFaq } from '../calibrateFaq';

const command = new Command('npm run calibrate --')
  .description("Fits a model's confidence in FAQ answers and duplicates. See docs/faq.md.")
  .requiredOption('--model <dir>', 'the model folder, which is changed in place', typedPath);

runCommand(command, async (options: { model: string }) => {
  const model = await loadModel(options.model);
  await saveModel({ ...model, calibration: await calibrateFaq(model) }, options.model);
  console.log(`The model in ${options.model} is calibrated. Measure it with npm run bench -- --part faq.`);
});
