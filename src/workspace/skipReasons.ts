import { messageOf } from '../common/errors';
import { MAX_FILE_BYTES } from '../common/limits';

export const BINARY = 'It is binary, or UTF-16 without a byte order mark.';
export const NOT_REGULAR = 'It is a pipe, socket or device, not a regular file.';
export const BROKEN_LINK = 'It is a broken link.';
export const LINK_OUT = 'It is a link that leads outside the workspace. Add its target as a folder to search it.';
export const LINK_TO_IGNORED = 'It is a link to an ignored or excluded place.';
export const UNDECODABLE_NAME = 'Its name is not valid UTF-8.';

export function tooLarge(size: number): string {
  const megabytes = (bytes: number): number => Math.ceil((bytes / 2 ** 20) * 10) / 10;
  return `It is too large: ${megabytes(size)} MB, and the file size limit is ${megabytes(MAX_FILE_BYTES)} MB.`;
}

export function unreadable(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  return `It cannot be read: ${code === 'EACCES' || code === 'EPERM' ? 'permission denied' : messageOf(error)}.`;
}

/** The path is no longer there, which is a change and no fault. */
export function isGone(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ENOENT' || code === 'ENOTDIR';
}
