// A child process that runs the teacher on one core. Two of these outrun one session with two threads.
import { InferenceSession, Tensor } from 'onnxruntime-node';
import writeFileAtomic from 'write-file-atomic';
import { quantizeRow } from '../../../model/quantize';
import { emptyStates, TEACHER, type TeacherStates } from './teacher';

export interface TeacherJob {
  texts: number[][];
  path: string;
}

const [CLS, SEP] = [101, 102];
/** Small batches stay in the processor's cache. */
const BATCH_PIECES = 384;
const size = TEACHER.stateSize;

const loading = InferenceSession.create(process.argv[2], { intraOpNumThreads: 1 });

process.on('message', async ({ texts, path }: TeacherJob) => {
  const session = await loading;
  let rows = 0;
  const placed = texts.map((ids) => ({ ids, firstRow: (rows += ids.length + 1) - ids.length - 1 }));
  const states = emptyStates(rows);
  placed.sort((a, b) => b.ids.length - a.ids.length);
  while (placed.length) {
    const batch = placed.splice(0, Math.ceil(BATCH_PIECES / (placed[0].ids.length + 2)));
    const width = batch[0].ids.length + 2;
    const { last_hidden_state: output } = await session.run(feedOf(batch, width));
    batch.forEach(({ ids, firstRow }, at) => {
      const start = at * width * size;
      store((output.data as Float32Array).subarray(start, start + (ids.length + 2) * size), states, firstRow);
    });
  }
  await writeFileAtomic(path, Buffer.from(states.values.buffer), { fsync: false });
  process.send?.('done');
});

function feedOf(batch: { ids: number[] }[], width: number): Record<string, Tensor> {
  const [inputIds, mask, types] = [0, 1, 2].map(() => new BigInt64Array(batch.length * width));
  batch.forEach(({ ids }, at) => {
    inputIds.set([CLS, ...ids, SEP].map(BigInt), at * width);
    mask.fill(1n, at * width, at * width + ids.length + 2);
  });
  const tensor = (data: BigInt64Array): Tensor => new Tensor('int64', data, [batch.length, width]);
  return { input_ids: tensor(inputIds), attention_mask: tensor(mask), token_type_ids: tensor(types) };
}

/** `output` begins with the state of [CLS] and ends with that of [SEP], which count only towards the pooled vector. */
function store(output: Float32Array, { values, scales }: TeacherStates, firstRow: number): void {
  const count = output.length / size;
  const pooled = new Float32Array(size);
  for (let at = 0; at < count; at++) for (let d = 0; d < size; d++) pooled[d] += output[at * size + d] / count;
  for (let at = 1; at < count; at++) {
    const row = firstRow + at - 1;
    const state = at < count - 1 ? output.subarray(at * size, (at + 1) * size) : pooled;
    scales[row] = quantizeRow(state, values, row * size);
  }
}
