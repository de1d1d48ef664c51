import { counted } from '../common/counted';
import type { IndexReport } from '../protocol/engine';
import { type ExitStatus, OK } from './exitStatus';
import type { WorkspaceOptions } from './options';
import { describeUnread } from '../present/unread';
import { Plain } from '../present/plain';
import { printableLine } from '../present/printable';
import { withIndex } from './session';
import { print, printJson, tell } from './streams';

export interface IndexOptions extends WorkspaceOptions {
  json?: boolean;
  rebuild?: boolean;
}

const NO_PASSAGES = 'No comments or docs were found. Check --root, --include, --exclude and the ignore files.';

export async function runIndex(options: IndexOptions): Promise<ExitStatus> {
  const report = await withIndex(options, async (_engine, report) => report, { rebuild: options.rebuild });
  const { files, parsed, passages, unread, tookMs } = report;
  const skipped = report.skipped.map(({ root, path, reason }) => ({ root, path, reason }));
  await (options.json ? printJson({ files, parsed, passages, skipped, unread, tookMs }) : print(summaryOf(report)));
  if (passages === 0) tell(NO_PASSAGES);
  return OK;
}

function summaryOf({ files, parsed, passages, skipped, unread, tookMs }: IndexReport): string {
  const plain = new Plain();
  const seconds = (tookMs / 1000).toFixed(2);
  return [
    ...skipped.map((file) => `Skipped ${plain.file(file)}: ${printableLine(file.reason)}`),
    ...(unread.length > 0 ? [`${printableLine(describeUnread(unread))} --associate maps a type to a language.`] : []),
    `${counted(passages, 'passage')} in ${counted(files, 'file')}; ${parsed} parsed, ${skipped.length} skipped, ${seconds} s.`,
  ].join('\n');
}
