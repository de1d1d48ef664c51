import type { Engine, EngineListener, EngineSettings } from '../protocol/engine';
import { Connection, type ConnectionOptions } from './connection';

/** Starts the engine in a worker thread. Call `refresh` to index, and `close` to end it. */
export function startEngine(
  settings: EngineSettings,
  listener: EngineListener = {},
  options: ConnectionOptions = {},
): Engine {
  const connection = new Connection(settings, listener, options);
  return {
    configure: (next) => {
      connection.session.settings = next;
      return connection.call('configure', [next]);
    },
    refresh: (how) => {
      connection.session.refreshed = true;
      return connection.call('refresh', [how]);
    },
    filesChanged: (files) => connection.call('filesChanged', [files]),
    setTexts: (texts) => {
      for (const text of texts) connection.session.texts.set(text);
      return connection.call('setTexts', [texts]);
    },
    wanted: (root, paths) => connection.call('wanted', [root, paths]),
    prioritize: (files) => connection.call('prioritize', [files]),
    setPaused: (paused) => {
      connection.session.paused = paused;
      return connection.call('setPaused', [paused]);
    },
    status: () => connection.call('status', []),
    skipped: () => connection.call('skipped', []),
    search: (request, signal) => connection.call('search', [request], signal),
    explain: (request, hit) => connection.call('explain', [request, hit]),
    related: (at, limit) => connection.call('related', [at, limit]),
    askFaq: (question, limit, signal) => connection.call('askFaq', [question, limit], signal),
    faqEntries: () => connection.call('faqEntries', []),
    faqDuplicates: () => connection.call('faqDuplicates', []),
    adviseOnQuestions: (file, signal) => connection.call('adviseOnQuestions', [file], signal),
    close: () => connection.close(),
  };
}
