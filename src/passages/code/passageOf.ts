import type { LineRange, Passage, PassageKind } from '../../protocol/passage';
import { lineRangeOf, type Prose } from '../prose/prose';

/** `path` is the names that lead to it. No spreads: they took a thirtieth of the time that reading takes. */
export function passageOf(
  kind: PassageKind,
  language: string,
  path: readonly string[],
  prose: Prose,
  context?: LineRange,
): Passage {
  const { startLine, endLine } = lineRangeOf(prose);
  const { text, anchors } = prose;
  const title = path.at(-1) ?? '';
  const passage: Passage = { kind, language, title, trail: path.slice(0, -1), text, startLine, endLine, anchors };
  if (context) passage.context = context;
  return passage;
}
