import { createScanner } from 'jsonc-parser';
import type { DataNode } from './tree';

/**
 * Reads JSON with comments between two offsets. It goes by tokens and not by the grammar, so that a missing comma or
 * bracket at worst puts what follows under the wrong key.
 */
export default function parseJson(text: string, from = 0, to = text.length): DataNode[] {
  const top: DataNode = { start: from, end: to, children: [] };
  const open = [top];
  const scanner = createScanner(text.slice(from, to), true);
  let key: { name: string; start: number } | undefined;
  let lastValue = '';
  for (scanner.scan(); from + scanner.getTokenOffset() < to; scanner.scan()) {
    const [start, end] = [from + scanner.getTokenOffset(), from + scanner.getPosition()];
    const { children } = open[open.length - 1];
    const sign = text[start];
    if (sign === ':') {
      // What looked like a value was a key.
      if (children.at(-1)?.scalar) key = { name: lastValue, start: children.pop()!.scalar!.start - 1 };
    } else if (sign === '}' || sign === ']') {
      if (open.length > 1) open.pop()!.end = end;
    } else if (sign !== ',') {
      const node: DataNode = { key: key?.name, start: key?.start ?? start, end, children: [] };
      const isClosed = end - start > 1 && text[end - 1] === '"';
      if (sign === '"') node.scalar = { start: start + 1, end: end - Number(isClosed), quote: '"' };
      if (sign === '{' || sign === '[') open.push(node);
      children.push(node);
      [key, lastValue] = [undefined, scanner.getTokenValue()];
    }
  }
  return top.children;
}
