import { createHash } from 'node:crypto';
import { mkdir, open, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { GlossError, messageOf } from '../common/errors';
import { WordPieces } from '../text/wordPieces';
import type { ModelConfig } from './config';
import { canonicalConfig, MODEL_FORMAT, parseManifest, type Manifest } from './manifest';
import { sizeOf, weightShapes, type ModelWeights } from './weightShapes';

/** A model folder, in memory. */
export interface Model {
  /** Changes with anything that could change a score or a vector. */
  id: string;
  config: ModelConfig;
  pieces: WordPieces;
  /** A word piece's embedding e_t is its row of `table` times its entry in `rowScales`. */
  table: Int8Array;
  rowScales: Float32Array;
  /** ln a_t, by word piece: its weight in a text's mean embedding. */
  logPieceWeights: Float32Array;
  weights: ModelWeights;
  calibration: Manifest['calibration'];
}

/** Loads a model folder, by default the shipped one. Throws a GlossError that names what is wrong with it. */
export async function loadModel(dir?: string): Promise<Model> {
  try {
    const folder = dir ?? dirname(require.resolve('#model/model.json'));
    const readText = async (name: string): Promise<string> =>
      new TextDecoder().decode(await readFile(join(folder, name)));
    const manifest = parseManifest(await readText('model.json'));
    const pieces = new WordPieces((await readText('vocab.txt')).trimEnd().replaceAll('\r\n', '\n'));
    const bytes = await readShared(join(folder, 'weights.bin'));
    if (checksum(manifest.config, pieces, bytes) !== manifest.sha256) {
      throw new Error('its files do not match their checksum, so one of them is damaged or comes from another model');
    }
    const { sha256: id, config, calibration } = manifest;
    return { id, config, calibration, pieces, ...unpack(config, pieces.size, bytes) };
  } catch (error) {
    const [which, remedy] = dir
      ? [`The model in ${dir}`, 'Name a folder that `npm run train` wrote, or use the shipped model.']
      : ['The model that ships with Gloss', 'Reinstall Gloss.'];
    throw new GlossError('bad-model', `${which} cannot be loaded: ${messageOf(error).split('\n')[0]}. ${remedy}`);
  }
}

/** In shared memory, so that parse workers need no copy. A file that was read short fails its checksum. */
async function readShared(path: string): Promise<Uint8Array> {
  const file = await open(path);
  try {
    return (await file.read(new Uint8Array(new SharedArrayBuffer((await file.stat()).size)))).buffer;
  } finally {
    await file.close();
  }
}

export function withId(model: Omit<Model, 'id'>): Model {
  return { ...model, id: checksum(model.config, model.pieces, pack(model)) };
}

export async function saveModel(model: Model, dir: string): Promise<void> {
  const { id: sha256, config, calibration } = model;
  const manifest: Manifest = { format: MODEL_FORMAT, config: canonicalConfig(config), sha256, calibration };
  await mkdir(dir, { recursive: true });
  await writeFile(join(dir, 'weights.bin'), pack(model));
  await writeFile(join(dir, 'vocab.txt'), `${model.pieces.lines}\n`);
  await writeFile(join(dir, 'model.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}

function checksum(config: ModelConfig, pieces: WordPieces, bytes: Uint8Array): string {
  const hash = createHash('sha256').update(JSON.stringify(canonicalConfig(config)));
  return hash.update(pieces.lines).update(bytes).digest('hex');
}

type Arrays = Pick<Model, 'table' | 'rowScales' | 'logPieceWeights' | 'weights'>;

function pack({ config, rowScales, logPieceWeights, weights, table }: Arrays & Pick<Model, 'config'>): Buffer {
  const arrays = [rowScales, logPieceWeights, ...Object.keys(weightShapes(config)).map((name) => weights[name]), table];
  return Buffer.concat(arrays.map((array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength)));
}

function unpack(config: ModelConfig, rows: number, bytes: Uint8Array): Arrays {
  let offset = bytes.byteOffset;
  const floats = (count: number): Float32Array =>
    new Float32Array(bytes.buffer, (offset += 4 * count) - 4 * count, count);
  const [rowScales, logPieceWeights] = [floats(rows), floats(rows)];
  const weights = Object.entries(weightShapes(config)).map(([name, shape]) => [name, floats(sizeOf(shape))] as const);
  const table = new Int8Array(bytes.buffer, offset, rows * config.embeddingSize);
  return { rowScales, logPieceWeights, weights: Object.fromEntries(weights), table };
}
