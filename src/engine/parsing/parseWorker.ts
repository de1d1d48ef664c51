// The entry of a parse worker. It answers each file in turn, so the first unanswered file is the one at work.
import { getHeapStatistics } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import { transferablesOf } from '../../index/build/prepare';
import type { SourceFile } from '../../passages/read';
import { WordPieces } from '../../text/wordPieces';
import { parseFile } from './parseFile';
import type { ParseReply, PlainModel } from './parser';

const port = parentPort!;
const { vocabulary, ...rest } = workerData as PlainModel;
const model = { ...rest, pieces: new WordPieces(vocabulary) };
let lastTurn = Promise.resolve();

port.on('message', (file: SourceFile) => {
  lastTurn = lastTurn.then(() => answer(file));
});
port.postMessage({ type: 'ready' } satisfies ParseReply);

async function answer(file: SourceFile): Promise<void> {
  const result = await parseFile(model, file);
  const heap = getHeapStatistics();
  const reply: ParseReply = { type: 'parsed', result, memory: heap.total_heap_size + heap.external_memory };
  port.postMessage(reply, result.prepared ? transferablesOf(result.prepared) : []);
}
