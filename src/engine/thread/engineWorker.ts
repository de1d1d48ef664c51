// The entry of the engine's worker.
import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { LocalEngine } from '../engine';
import { shrinkHeapWhenQuiet } from './restingMemory';
import { channelOver, type HostFunctions, type SignalToken, type WorkerFunctions, type WorkerStart } from './rpc';

const { settings, unsaved, isPaused, hasVirtualFiles, listsAhead, firstRevision } = workerData as WorkerStart;
const noteWork = shrinkHeapWhenQuiet();
const aborters = new Map<number, AbortController>();

const functions: WorkerFunctions = {
  async call(method, args) {
    const token = args.find((arg): arg is SignalToken => (arg as SignalToken | undefined)?.signalId !== undefined);
    const aborter = new AbortController();
    if (token) aborters.set(token.signalId, aborter);
    try {
      const revived = token ? args.map((arg) => (arg === token ? aborter.signal : arg)) : args;
      return await Reflect.apply(engine[method], engine, revived);
    } finally {
      if (token) aborters.delete(token.signalId);
      noteWork();
    }
  },
  abort: (signalId) => aborters.get(signalId)?.abort(),
  ping() {},
};

const host = createBirpc<HostFunctions, WorkerFunctions>(functions, {
  ...channelOver(parentPort!, noteWork),
  eventNames: ['onStatus', 'onLog'],
});
const engine = new LocalEngine(
  settings,
  {
    onStatus: (status) => (noteWork(), void host.onStatus(status)),
    onLog: host.onLog,
    virtualFiles: hasVirtualFiles ? host : undefined,
    listedAhead: listsAhead ? host.listedAhead : undefined,
  },
  { firstRevision },
);
void engine.setPaused(isPaused);
void engine.setUnsaved(unsaved);
