import { readFile } from 'node:fs/promises';
import { WordPieces } from '../../../text/wordPieces';
import { fetchModelFile } from '../../data/downloads';

export const TEACHER = { repository: 'Xenova/all-MiniLM-L6-v2', file: 'onnx/model_quantized.onnx', stateSize: 384 };

export async function teacherPieces(): Promise<WordPieces> {
  const vocabulary = await readFile(await fetchModelFile(TEACHER.repository, 'vocab.txt'), 'utf8');
  return new WordPieces(vocabulary.trimEnd().split('\n'));
}

/** The teacher's last layer for a run of texts. Each has a row for every word piece, then one for its pooled vector. */
export interface TeacherStates {
  values: Int8Array;
  /** What each row's values are multiplied by. */
  scales: Float32Array;
}

export function emptyStates(rows: number): TeacherStates {
  return statesIn(new ArrayBuffer(rows * (TEACHER.stateSize + 4)));
}

export async function readStates(path: string): Promise<TeacherStates> {
  return statesIn(new Uint8Array(await readFile(path)).buffer);
}

function statesIn(buffer: ArrayBuffer): TeacherStates {
  const rows = buffer.byteLength / (TEACHER.stateSize + 4);
  return { scales: new Float32Array(buffer, 0, rows), values: new Int8Array(buffer, rows * 4) };
}
