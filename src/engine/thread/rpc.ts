import type { MessagePort, Worker } from 'node:worker_threads';
import type { ChannelOptions } from 'birpc';
import { type ErrorCode, GlossError } from '../../common/errors';
import type { Engine, EngineHost, EngineSettings, UnsavedText, VirtualFiles } from '../../protocol/engine';

/** What a worker starts from, so that a new one can take over from one that died. */
export interface WorkerStart {
  settings: EngineSettings;
  unsaved: UnsavedText[];
  isPaused: boolean;
  hasVirtualFiles: boolean;
  listsAhead: boolean;
  firstRevision: number;
}

/** An `AbortSignal` cannot cross to another thread, so this stands for it among a call's arguments. */
export interface SignalToken {
  signalId: number;
}

export interface WorkerFunctions {
  call(method: keyof Engine, args: unknown[]): Promise<unknown>;
  abort(signalId: number): void;
  /** Answered even while a long call waits. */
  ping(): void;
}

export type HostFunctions = Required<Omit<EngineHost, 'virtualFiles'>> & VirtualFiles;

/** A message of birpc, which has an error in `e`. */
type Message = { e?: unknown; glossCode?: ErrorCode };

/** The options of birpc for either end. A copy between threads would drop a `GlossError`'s class and code. */
export function channelOver(port: MessagePort | Worker, onMessage: () => void): ChannelOptions & { timeout: number } {
  return {
    post: (message) => port.postMessage(message),
    on: (receive) => void port.on('message', (message) => (onMessage(), receive(message))),
    serialize: (message: Message) =>
      message.e instanceof GlossError ? { ...message, glossCode: message.e.code } : message,
    deserialize: (message: Message) =>
      message.glossCode ? { ...message, e: new GlossError(message.glossCode, (message.e as Error).message) } : message,
    // Indexing takes as long as it takes. A watchdog finds a hang.
    timeout: -1,
  };
}

export function cancelled(): GlossError {
  return new GlossError('cancelled', 'The request was cancelled.');
}

export function closed(): GlossError {
  return new GlossError('engine-stopped', 'Gloss was shut down before it could answer.');
}
