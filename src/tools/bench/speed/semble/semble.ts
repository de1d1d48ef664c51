import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GlossError, messageOf } from '../../../../common/errors';
import { CACHE_DIR, fetchModelFile } from '../../../data/downloads';
import { MINILM } from '../../peers/models';
import { bytesOf, type CacheFiles, cacheFilesIn } from '../cacheFiles';
import { runProgram } from '../processes';

/** semble 0.7.0 does not run on tokenizers 1. */
const PACKAGES = ['semble==0.7.0', 'model2vec==0.10.0', 'semble-grammars==0.1.2', 'tokenizers<1'];
const MODEL = 'minishlab/potion-code-16M-v2';

const HOME = join(CACHE_DIR, 'semble-0.7.0');
const PROGRAMS = join(HOME, 'venv', process.platform === 'win32' ? 'Scripts' : 'bin');
/** It unpacks each grammar once for good, which is no part of indexing. */
const GRAMMARS = { SEMBLE_GRAMMARS_CACHE_DIR: join(HOME, 'grammars') };
/** What it logs as it falls back to cutting every file by lines, or fails to save its index. */
const IMPAIRED = /No bundled grammars|Uncaught exception|Error saving index/;

/** The command line of semble, the fastest peer. */
export class Semble {
  /** Installs it if need be, with the grammars that these folders need. */
  static async prepare(roots: string[]): Promise<Semble> {
    await install();
    await setUp('grammars', ...roots);
    const [real, standIn] = [join(HOME, 'model'), join(HOME, 'random-model')];
    if (!existsSync(real)) await setUp('download', MODEL, real).catch(() => console.error(`${MODEL} is out of reach.`));
    if (existsSync(real)) return new Semble(real, MODEL);
    if (!existsSync(standIn)) {
      const tokenizer = await fetchModelFile(MINILM.repository, 'tokenizer.json');
      await setUp('random', tokenizer, require.resolve('#model/vocab.txt'), standIn);
    }
    return new Semble(standIn, 'a random table of the same size');
  }

  private constructor(
    private readonly modelDir: string,
    readonly modelName: string,
  ) {}

  /** A whole process, on code and docs, for as many results as Gloss gives. */
  async search(root: string, cacheDir: string, query: string): Promise<{ ms: number }> {
    const args = ['search', query, root, '--top-k', '10', '--content', 'code', 'docs'];
    const { ms, stdout, stderr } = await runProgram(join(PROGRAMS, 'semble'), args, {
      ...GRAMMARS,
      SEMBLE_MODEL_NAME: this.modelDir,
      SEMBLE_CACHE_LOCATION: cacheDir,
      HF_HUB_OFFLINE: '1',
    });
    if (IMPAIRED.test(stderr) || !JSON.parse(stdout).results) throw new Error(`semble failed on ${root}.\n${stderr}`);
    return { ms };
  }

  /** Fails unless the cache served, which shows in that the index is not written again. */
  async searchWarm(root: string, cacheDir: string, query: string): Promise<{ ms: number }> {
    const before = indexFilesIn(cacheDir);
    const run = await this.search(root, cacheDir, query);
    if (!before.size || bytesOf(indexFilesIn(cacheDir), before)) throw new Error(`semble indexed ${root} again.`);
    return run;
  }
}

/** All but its statistics, which each search adds to. */
function indexFilesIn(cacheDir: string): CacheFiles {
  return new Map([...cacheFilesIn(cacheDir)].filter(([key]) => !key.startsWith('savings')));
}

async function install(): Promise<void> {
  const finished = join(HOME, 'installed');
  if (existsSync(finished)) return;
  console.error(`Installing ${PACKAGES[0]} from PyPI`);
  try {
    await runProgram('python3', ['-m', 'venv', '--clear', join(HOME, 'venv')]);
    await runProgram(join(PROGRAMS, 'python'), ['-m', 'pip', 'install', '--quiet', ...PACKAGES]);
  } catch (error) {
    throw new GlossError('bad-input', `Could not install semble. It takes Python 3.10 with venv.\n${messageOf(error)}`);
  }
  writeFileSync(finished, PACKAGES.join('\n'));
}

function setUp(...args: string[]): Promise<unknown> {
  const environment = { ...GRAMMARS, HF_HOME: join(HOME, 'hub') };
  return runProgram(join(PROGRAMS, 'python'), [join(__dirname, 'prepare.py'), ...args], environment);
}
