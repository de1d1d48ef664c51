import type { SourceFile } from '../../passages/read';
import { isUri } from '../../workspace/paths';
import type { Parser, ParseResult } from '../parsing/parser';
import type { FileState } from './fileState';
import { fingerprintOf, trustedStamp } from './fingerprint';
import type { PassageLimit } from './passageLimit';
import type { RootFiles } from './rootFiles';
import type { Sources } from './sources';

export interface FileUpdate {
  files: RootFiles;
  path: string;
  /** Take only its comments, for now. */
  isQuick: boolean;
  /** Turns false when the file is dropped meanwhile. */
  isCurrent(): boolean;
}

/** Reads a file, and parses it only if the index has another text of it, or too little or too much. True if it did. */
export async function updateFile(
  { files, path, isQuick, isCurrent }: FileUpdate,
  { sources, parser, limit }: { sources: Sources; parser: Parser; limit: PassageLimit },
): Promise<boolean> {
  const readAtMs = Date.now();
  const read = await sources.read({ root: files.root, path });
  if (!isCurrent()) return false;
  if (read.kind === 'gone') return (files.forget(path), false);
  const stamp = trustedStamp(read.stamp, readAtMs);
  if (read.kind === 'skipped')
    return (files.replace(path, { stamp, problem: read.reason, isUnread: read.isUnread }), false);

  // The cache has the saved text, which may change under unsaved edits.
  if (read.isUnsaved && files.slotOf(path)!.savedHash && !isUri(files.root)) {
    const savedHash = await sources.savedHashOf({ root: files.root, path });
    if (!isCurrent()) return false;
    files.noteSaved(path, savedHash);
  }

  const state = { stamp, ...fingerprintOf(read.file), isUnsaved: read.isUnsaved };
  const known = files.slotOf(path)!.state;
  const isSame = known.hash === state.hash && known.readAs === state.readAs;
  const mustShed = limit.room < 0 && Boolean(files.index.summaryOf(path)?.codeCount);
  if (isSame && !mustShed && !lacksWhatFits(known, limit.room)) {
    // An unsaved text that equals the saved one is no secret, and one that was saved since is none any more.
    files.update(path, read.isUnsaved ? known : { ...known, ...state });
    return false;
  }

  const fitting = await parseWhatFits({ ...read.file, quick: isQuick }, parser, (count) =>
    limit.fits(files, path, count),
  );
  if (!isCurrent()) return false;
  const { prepared, withheld, problem, isTransient } = fitting;
  const { passageCount = 0, codeCount = 0 } = prepared?.summary ?? {};
  if (!limit.admitsProse(files, path, passageCount - codeCount)) {
    files.replace(path, { problem: limit.refused });
    return true;
  }
  const problems = [problem, withheld && limit.withheld].filter(Boolean).join(' ') || undefined;
  files.replace(path, { ...state, problem: problems, isTransient, withheld, isQuick: isQuick || undefined }, prepared);
  limit.shed();
  return true;
}

/** Whether the file should be parsed again though it has not changed. */
export function lacksWhatFits({ isQuick, withheld }: FileState, room: number): boolean {
  return Boolean(isQuick) || (withheld !== undefined && withheld <= room);
}

async function parseWhatFits(
  file: SourceFile,
  parser: Parser,
  fits: (passageCount: number) => boolean,
): Promise<ParseResult & { withheld?: number }> {
  const whole = await parser.parse(file);
  const summary = whole.prepared?.summary;
  if (!summary?.codeCount || fits(summary.passageCount)) return whole;
  const prose = await parser.parse({ ...file, code: false });
  return { ...prose, withheld: Math.max(1, summary.passageCount - (prose.prepared?.summary.passageCount ?? 0)) };
}
