// The entry of the engine's worker: it turns the client's messages into calls on a LocalEngine.
import { parentPort, workerData } from 'node:worker_threads';
import type { EngineSettings } from '../protocol/engine';
import { LocalEngine } from './localEngine';
import { type Method, type Reply, type Request, toPlainError } from './messages';
import { shrinkHeapWhenQuiet } from './restingMemory';

const port = parentPort!;
const noteWork = shrinkHeapWhenQuiet();
const send = (reply: Reply): void => {
  noteWork();
  port.postMessage(reply);
};
const engine = new LocalEngine(workerData as EngineSettings, {
  onStatus: (status) => send({ type: 'status', status }),
  onLog: (level, message) => send({ type: 'log', level, message }),
});
const cancellers = new Map<number, AbortController>();

port.on('message', (request: Request) => {
  if (request.type === 'ping') send({ type: 'pong' });
  else if (request.type === 'cancel') cancellers.get(request.id)?.abort();
  else void answer(request);
});

async function answer({ id, method, args, cancellable }: Request & { type: 'call' }): Promise<void> {
  if (cancellable) cancellers.set(id, new AbortController());
  try {
    const methods = engine as unknown as Record<Method, (...args: unknown[]) => Promise<unknown>>;
    send({ type: 'result', id, value: await methods[method](...args, cancellers.get(id)?.signal) });
  } catch (error) {
    send({ type: 'error', id, error: toPlainError(error) });
  } finally {
    cancellers.delete(id);
  }
}
