import { stripVTControlCharacters } from 'node:util';
import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from 'diff';
import { grouped } from '../../common/counted';
import { GlossError, messageOf } from '../../common/errors';
import { MAX_DIFF_BYTES } from '../../common/limits';
import type { Edit } from '../../search/affected/changedFile';

/** One file's part of a diff. */
export interface FileDiff {
  /** As the diff has it, less a prefix such as `b/`. For a deleted file, the old one. */
  path: string;
  isDeleted: boolean;
  patch: StructuredPatch;
}

const NO_FILE = '/dev/null';
/** Git's own, and those of its `diff.mnemonicPrefix`. */
const GIT_PREFIX = /^[abciow12]\//;
const ADVICE = 'Give the output of git diff, without --stat or --word-diff.';

/** Throws `bad-input` for text that is no diff. Blank text has no files. */
export function readDiff(written: string): FileDiff[] {
  if (written.length > MAX_DIFF_BYTES) throw diffTooLarge();
  const text = withLineFeeds(stripVTControlCharacters(written).replace(/^\ufeff/, ''));
  if (text.trim() === '') return [];
  let patches: StructuredPatch[];
  try {
    // A patch that was made for mail ends in a signature, which reads as one more removed line.
    patches = parsePatch(text.replace(/^-- \n\d.*\n\n/gm, ''));
  } catch (error) {
    throw new GlossError('bad-input', `The diff cannot be read: ${messageOf(error).slice(0, 200)}. ${ADVICE}`);
  }
  const files = patches.flatMap(fileDiffOf);
  if (files.length === 0) throw new GlossError('bad-input', `The input is no diff. ${ADVICE}`);
  return files;
}

export function diffTooLarge(): GlossError {
  const limit = grouped(MAX_DIFF_BYTES / 2 ** 20);
  return new GlossError('bad-input', `The diff is over the limit of ${limit} MB. Limit it to some folders or commits.`);
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r+\n/g, '\n');
}

/**
 * The file before and after. Where it does not have the diff's new side, each side is made of the diff's own lines at
 * their places, and `isExact` is false.
 */
export function sidesOf(
  { patch, isDeleted }: FileDiff,
  current = '',
): { before: string; after: string; isExact: boolean } {
  const before = !isDeleted && applyPatch(current, reversePatch(patch));
  if (before !== false) return { before, after: current, isExact: true };
  return { before: sideOf(patch, '-'), after: sideOf(patch, '+'), isExact: isDeleted };
}

/** Each run of removed and added lines. */
export function editsOf({ hunks }: StructuredPatch): Edit[] {
  const edits: Edit[] = [];
  for (const hunk of hunks) {
    let [oldLine, newLine] = [hunk.oldStart, hunk.newStart];
    let edit: Edit | undefined;
    for (const line of hunk.lines.filter((line) => !line.startsWith('\\'))) {
      if (line[0] !== '-' && line[0] !== '+') edit = undefined;
      else if (!edit) edits.push((edit = { oldLine, newLine, removed: [], added: [] }));
      (line[0] === '-' ? edit?.removed : edit?.added)?.push(line.slice(1));
      if (line[0] !== '+') oldLine++;
      if (line[0] !== '-') newLine++;
    }
  }
  return edits;
}

function fileDiffOf(patch: StructuredPatch): FileDiff[] {
  const { oldFileName = NO_FILE, newFileName = NO_FILE } = patch;
  const isDeleted = newFileName === NO_FILE;
  const name = isDeleted ? oldFileName : newFileName;
  if (name === NO_FILE) return [];
  // With --no-prefix the two names are equal, and a folder may be called `a`.
  return [{ path: oldFileName === newFileName ? name : name.replace(GIT_PREFIX, ''), isDeleted, patch }];
}

/** A hunk's line number is taken on trust only up to here. */
const MOST_LINES = 1_000_000;

function sideOf({ hunks }: StructuredPatch, sign: '-' | '+'): string {
  const lines: string[] = [];
  for (const hunk of hunks) {
    const start = Math.min(MOST_LINES, sign === '-' ? hunk.oldStart : hunk.newStart);
    while (lines.length < start - 1) lines.push('');
    for (const line of hunk.lines) if (line[0] === sign || line[0] === ' ' || line === '') lines.push(line.slice(1));
  }
  return lines.join('\n');
}
