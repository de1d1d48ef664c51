import type { Passage } from '../../../protocol/passage';
import { lineRangeOf, type Prose } from '../../prose/prose';
import { packProse } from '../../prose/split';
import type { Span } from '../outline/outline';

export interface MessagePassages {
  passages: Passage[];
  /** Where they stand, in order. */
  spans: Span[];
}

/** A long message, such as a command's usage, is cut as a paragraph is. */
export function passagesOfMessage(
  wording: Prose,
  rest: Pick<Passage, 'language' | 'title' | 'trail' | 'context'>,
): Passage[] {
  return packProse([wording]).map((prose) => ({
    kind: 'message',
    ...rest,
    text: prose.text,
    ...lineRangeOf(prose),
    anchors: prose.anchors,
  }));
}
