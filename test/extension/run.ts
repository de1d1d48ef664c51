// To run a few: GLOSS_TEST_GREP='virtual' npm run test:extension
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { PRESETS } from '../../src/model/config';
import { loadModel, saveModel } from '../../src/model/model';
import { freshParameters } from '../../src/tools/training/fineTune/freshParameters';
import { modelOf } from '../../src/tools/training/learn/parameters';
import { Random } from '../../src/tools/data/random';
import { REPOSITORY } from '../browser/harness/codeServer';
import { FILES, writeFiles } from '../browser/harness/sampleWorkspace';
import { runInEditor } from './runInEditor';

async function prepare(dir: string) {
  const untrained = freshParameters(PRESETS['mv-lstm-bilinear'], await loadModel(), new Random(1));
  await saveModel(modelOf(untrained), join(dir, 'other model'));
  cpSync(join(REPOSITORY, 'model'), join(dir, 'damaged'), { recursive: true });
  writeFiles(dir, { 'damaged/weights.bin': 'cut short' });
  return writeFiles(join(dir, 'harbor'), FILES);
}

void runInEditor({ entry: join(__dirname, 'suite/main.ts'), prepare });
