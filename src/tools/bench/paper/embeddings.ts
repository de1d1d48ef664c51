import { PRESETS } from '../../../model/config';
import type { Model } from '../../../model/model';
import { extendVocabulary } from '../../data/vocabulary';
import { initialWeights, modelOf } from '../../training/learn/parameters';
import { Random } from '../../data/random';
import { fitReduction } from '../../training/teacher/reduction';
import { teacherPieces } from '../../training/teacher/teacher';
import { mean } from '../../evaluate/metrics';
import { loadMiniLm, MINILM_SIZE } from '../peers/models';

/** The root mean square of a table's values. The LSTM's random weights suit inputs of about this size. */
const SCALE = 0.5;

/**
 * A model that holds only the presets' pre-trained embeddings: MiniLM's vector for each word piece alone, reduced by
 * PCA. The shipped table would not do, since it has learnt from the text of two of the tasks.
 */
export async function pretrainedEmbeddings(): Promise<Model> {
  const config = PRESETS['mv-lstm-cosine'];
  const pieces = extendVocabulary(await teacherPieces(), [], 0);
  const embed = await loadMiniLm();
  const vectors = new Float32Array(pieces.vocabulary.length * MINILM_SIZE);
  const embedded = await embed(pieces.vocabulary.map((piece) => piece.replace(/^##/, '')));
  embedded.forEach((vector, id) => vectors.set(vector, id * MINILM_SIZE));
  const reduced = fitReduction(vectors, config.embeddingSize)(vectors);
  const scale = SCALE / Math.sqrt(mean(Array.from(reduced, (value) => value ** 2)));
  return modelOf({
    config,
    pieces,
    table: reduced.map((value) => value * scale),
    logPieceWeights: new Float32Array(pieces.vocabulary.length),
    weights: initialWeights(config, new Random(1)),
  });
}
