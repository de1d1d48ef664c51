import type { LineRange, Passage } from '../../../protocol/passage';
import type { Prose } from '../../prose/prose';
import { packProse } from '../../prose/split';
import type { Span } from '../outline/outline';
import { passageOf } from '../passageOf';

export interface MessagePassages {
  passages: Passage[];
  /** Where they stand, in order. */
  spans: Span[];
}

/** A long message, such as a command's usage, is cut as a paragraph is. */
export function passagesOfMessage(wording: Prose, language: string, path: string[], context: LineRange): Passage[] {
  return packProse([wording]).map((prose) => passageOf('message', language, path, prose, context));
}
