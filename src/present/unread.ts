import { counted, grouped } from '../common/counted';
import type { UnreadType } from '../protocol/engine';

const MOST_TYPES_NAMED = 8;

/** A sentence on the files that Gloss has no reader for. It holds parts of file names. */
export function describeUnread(unread: UnreadType[]): string {
  const total = unread.reduce((sum, { files }) => sum + files, 0);
  const named = unread.slice(0, MOST_TYPES_NAMED).map(({ type, files }) => `${type} (${grouped(files)})`);
  const rest =
    unread.length > MOST_TYPES_NAMED ? ` and ${counted(unread.length - MOST_TYPES_NAMED, 'other type')}` : '';
  return `No reader for ${counted(total, 'file')}: ${named.join(', ')}${rest}.`;
}
