import { prepareFile } from '../../index/build/prepare';
import type { Model } from '../../model/model';
import { readPassages, type SourceFile } from '../../passages/read';
import { messageOf } from '../../common/errors';
import type { ParseResult } from './parser';

/** Never throws. */
export async function parseFile(model: Model, file: SourceFile): Promise<ParseResult> {
  try {
    const parsed = await readPassages(file);
    return { prepared: prepareFile(model, file.path, parsed), problem: parsed.problems.join(' ') || undefined };
  } catch (error) {
    return { problem: `It could not be indexed: ${messageOf(error)}` };
  }
}
