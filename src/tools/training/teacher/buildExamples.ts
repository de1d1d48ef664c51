import { quantizeRow } from '../../../model/quantize';
import type { Piece, WordPieces } from '../../../text/wordPieces';
import type { TextSource } from '../../data/textSource';
import { Examples, SINGLE_PIECES } from '../examples';
import { StepProgress } from '../progress';
import { align } from './align';
import { fitReduction, type Reduction } from './reduction';
import { shardsOf, teach } from './teach';
import { readStates, TEACHER, type TeacherStates } from './teacher';
import type { TeacherJob } from './teacherProcess';

/** One text as the model and the teacher cut it. */
interface TwoCuts {
  model: Piece[];
  teacher: Piece[];
}

interface TextGroup {
  name: string;
  count: number;
  read(text: number): TwoCuts;
}

/** Rows of each source that the reduction is fitted on. */
const SAMPLE_ROWS = 4000;

/** Has the teacher read every text, and gives each of the model's word pieces the teacher's state for it. */
export async function buildExamples(
  sources: TextSource[],
  pieces: { model: WordPieces; teacher: WordPieces },
  stateSize: number,
): Promise<Examples> {
  const parts: TextGroup[] = sources.map(({ name, texts }) => ({
    name,
    count: texts.length,
    read: (at) => ({ model: pieces.model.pieces(texts[at].text), teacher: pieces.teacher.pieces(texts[at].text) }),
  }));
  parts.push(singlePieces(pieces.model, pieces.teacher));

  let pieceCount = 0;
  const shards = parts.map((part) =>
    shardsOf(
      Array.from({ length: part.count }, (_, at) => {
        const { model, teacher } = part.read(at);
        pieceCount += teacher.length && model.length;
        return teacher.map(({ id }) => id);
      }),
    ),
  );
  await teach(shards.flat());
  const reduce = await fitToFirstShards(shards.slice(0, sources.length), stateSize);

  const layout = { vocabulary: pieces.model.vocabulary, stateSize, pieceCount };
  const examples = new Examples({ ...layout, sources: parts.map(({ name, count }) => ({ name, count })) });
  markQueries(examples, sources);
  const progress = new StepProgress('Reducing the states of texts', examples.count);
  let text = 0;
  for (const [at, part] of parts.entries()) {
    const first = text;
    for (const { texts, path } of shards[at]) {
      const readings = texts.map((_, index) => part.read(text - first + index));
      store(examples, text, readings, await readStates(path), reduce);
      text += texts.length;
      progress.advance(texts.length);
    }
  }
  return examples;
}

function markQueries(examples: Examples, sources: TextSource[]): void {
  const numbers = new Map(sources.flatMap(({ texts }) => texts).map((text, at) => [text, at]));
  for (const [{ role, answer }, at] of numbers) {
    examples.isQuery[at] = Number(role === 'query');
    if (answer) examples.answers[at] = numbers.get(answer)!;
  }
}

/** The teacher's state for a piece by itself stands in where the texts seldom or never have it. */
function singlePieces(model: WordPieces, teacher: WordPieces): TextGroup {
  const read = (id: number): TwoCuts => {
    const piece = model.vocabulary[id];
    const same = teacher.idOf(piece);
    const whole = (pieceId: number): Piece => ({ id: pieceId, start: 0, end: 1 });
    return { model: [whole(id)], teacher: (same === undefined ? teacher.ids(piece) : [same]).map(whole) };
  };
  return { name: SINGLE_PIECES, count: model.vocabulary.length, read };
}

async function fitToFirstShards(shardsBySource: TeacherJob[][], stateSize: number): Promise<Reduction> {
  const sample = new Float32Array(shardsBySource.length * SAMPLE_ROWS * TEACHER.stateSize);
  let rows = 0;
  for (const [{ path }] of shardsBySource) {
    const states = await readStates(path);
    for (let row = 0; row < Math.min(SAMPLE_ROWS, states.scales.length); row++)
      addMean(states, row, row + 1, sample, rows++);
  }
  return fitReduction(sample.subarray(0, rows * TEACHER.stateSize), stateSize);
}

function store(
  examples: Examples,
  firstText: number,
  readings: TwoCuts[],
  states: TeacherStates,
  reduce: Reduction,
): void {
  const { starts, ids, layout } = examples;
  const rows = new Float32Array(readings.reduce((sum, { model }) => sum + model.length + 1, 0) * TEACHER.stateSize);
  let [row, teacherRow] = [0, 0];
  readings.forEach(({ model, teacher }, at) => {
    const ranges = teacher.length ? align(model, teacher) : [];
    ranges.forEach((_, position) => (ids[starts[firstText + at] + position] = model[position].id));
    starts[firstText + at + 1] = starts[firstText + at] + ranges.length;
    for (const [from, to] of [...ranges, [teacher.length, teacher.length + 1]]) {
      addMean(states, teacherRow + from, teacherRow + to, rows, row++);
    }
    teacherRow += teacher.length + 1;
  });
  const reduced = reduce(rows);
  const size = layout.stateSize;
  for (let at = 0, firstRow = starts[firstText] + firstText; at < row; at++) {
    quantizeRow(reduced.subarray(at * size, (at + 1) * size), examples.states, (firstRow + at) * size);
  }
}

function addMean(
  { values, scales }: TeacherStates,
  from: number,
  to: number,
  into: Float32Array,
  intoRow: number,
): void {
  const size = TEACHER.stateSize;
  for (let row = from; row < to; row++) {
    const scale = scales[row] / (to - from);
    for (let d = 0; d < size; d++) into[intoRow * size + d] += values[row * size + d] * scale;
  }
}
