import { messageOf } from '../common/errors';
import type { EngineStatus } from '../protocol/engine';
import type { ChangeQueue } from './indexing/changeQueue';
import type { Loader } from './loader';

/** Of an engine that has indexed nothing yet. */
export const EMPTY_STATUS: EngineStatus = {
  state: 'indexing',
  filesDone: 0,
  filesTotal: 0,
  passages: 0,
  faqEntries: 0,
  skipped: 0,
  unread: [],
  languages: [],
  revision: 0,
  backend: '',
  overPassageLimit: false,
};

export function statusOf(
  { state, progress, failure }: ChangeQueue,
  { indexer, backend }: Loader,
  revision: number,
): EngineStatus {
  const ofIndex = indexer && {
    passages: indexer.parts.index.passageCount,
    faqEntries: indexer.parts.index.faqEntryCount,
    skipped: indexer.skippedCount,
    unread: indexer.unread(),
    languages: indexer.parts.index.languages(),
    overPassageLimit: indexer.limit.leftOut?.what ?? (false as const),
  };
  const ofQueue = { state, filesDone: Math.floor(progress.done), filesTotal: progress.total };
  return {
    ...EMPTY_STATUS,
    ...ofQueue,
    ...ofIndex,
    revision,
    backend,
    ...(failure ? { error: messageOf(failure) } : {}),
  };
}
