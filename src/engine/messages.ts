import type { Engine, EngineStatus } from '../protocol/engine';
import { type ErrorCode, GlossError, messageOf } from '../common/errors';

export type Method = keyof Engine;
export type LogLevel = 'info' | 'warning' | 'error';
export type Log = (level: LogLevel, message: string) => void;

/** From the client to the engine's worker. A cancellable call gets an `AbortSignal` after its `args`. */
export type Request =
  | { type: 'call'; id: number; method: Method; args: unknown[]; cancellable: boolean }
  | { type: 'cancel'; id: number }
  | { type: 'ping' };

export type Reply =
  | { type: 'result'; id: number; value: unknown }
  | { type: 'error'; id: number; error: PlainError }
  | { type: 'status'; status: EngineStatus }
  | { type: 'log'; level: LogLevel; message: string }
  | { type: 'pong' };

/** An error that can cross to another thread, which would drop a `GlossError`'s class and code. */
export interface PlainError {
  code?: ErrorCode;
  message: string;
  stack?: string;
}

export function toPlainError(error: unknown): PlainError {
  if (error instanceof GlossError) return { code: error.code, message: error.message };
  return { message: messageOf(error), stack: error instanceof Error ? error.stack : undefined };
}

export function fromPlainError({ code, message, stack }: PlainError): Error {
  return code ? new GlossError(code, message) : Object.assign(new Error(message), stack ? { stack } : {});
}

export function cancelled(): GlossError {
  return new GlossError('cancelled', 'The request was cancelled.');
}

export function closed(): GlossError {
  return new GlossError('engine-stopped', 'Gloss was shut down before it could answer.');
}
