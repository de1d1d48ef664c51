import type { Engine, EngineHost, EngineSettings } from '../protocol/engine';
import { Connection, type ConnectionOptions } from './thread/connection';

/** Starts the engine in a worker thread. Call `refresh` to index, and `close` to end it. */
export function startEngine(settings: EngineSettings, host: EngineHost = {}, options: ConnectionOptions = {}): Engine {
  const connection = new Connection(settings, host, options);
  // These also change what a restarted worker is told. Every other method is passed on as it is.
  const remembered: Partial<Engine> = {
    configure: (next) => {
      connection.session.settings = next;
      return connection.call('configure', [next]);
    },
    refresh: (how) => {
      connection.session.wasRefreshed = true;
      return connection.call('refresh', [how]);
    },
    setUnsaved: (texts) => {
      for (const text of texts) connection.session.unsaved.set(text);
      return connection.call('setUnsaved', [texts]);
    },
    setPaused: (isPaused) => {
      connection.session.isPaused = isPaused;
      return connection.call('setPaused', [isPaused]);
    },
    close: () => connection.close(),
  };
  return new Proxy(remembered as Engine, {
    // With a `then`, the engine could not be the value of a promise.
    get: (own, method: keyof Engine | 'then') =>
      method === 'then' ? undefined : (own[method] ?? ((...args: unknown[]) => connection.call(method, args))),
  });
}
