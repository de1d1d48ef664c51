import { EVENT_ID, parseEvents, SCALAR_STYLE, YAMLException, type Event, type ScalarEvent } from 'js-yaml';
import type { DataNode, Scalar } from './tree';

/** Each level of mending may read the text once more. */
const DEEPEST_MENDING = 10;

/** Reads the YAML documents between two offsets. A syntax error costs only the entry that it stands in. */
export default function parseYaml(text: string, from = 0, to = text.length): DataNode[] {
  return parseStrictly(text, from, to) ?? [{ start: from, end: to, children: mendedEntries(text, from, to, 0) }];
}

function parseStrictly(text: string, from: number, to: number): DataNode[] | undefined {
  try {
    return treeOf(parseEvents(text.slice(from, to), {}), text, from);
  } catch (error) {
    if (error instanceof YAMLException) return undefined;
    throw error;
  }
}

const KEY = /(?:- +)?["']?(?<key>[^\s"'#][^\n"']{0,200}?)["']?:(?: +|$)/my;

/** Cuts text that does not parse at its least indented lines, and parses each part by itself. */
function mendedEntries(text: string, from: number, to: number, depth: number): DataNode[] {
  const starts: number[] = [];
  let least = Infinity;
  for (const { 0: indent, index } of text.slice(from, to).matchAll(/^[ \t]*(?=[^\s#]|$(?![^]))(?!\{[{%])/gm)) {
    // A list may be indented no deeper than its key.
    const width = indent.length + (text.startsWith('- ', from + index + indent.length) ? 0.5 : 0);
    if (width <= least && from + index + indent.length < to) [least, starts[starts.length]] = [width, from + index];
  }
  return starts.flatMap((lineStart, at) => {
    const end = starts[at + 1] ?? to;
    const start = lineStart + text.slice(lineStart, end).search(/\S/);
    KEY.lastIndex = start;
    const key = KEY.exec(text)?.groups?.key;
    if (key === undefined) return [];
    const valueStart = KEY.lastIndex;
    const parsed = parseStrictly(text, lineStart, end);
    if (parsed) return parsed.flatMap(({ children }) => children);
    const lineEnd = Math.min(end, text.indexOf('\n', valueStart) + 1 || end);
    const value = text.slice(valueStart, lineEnd).trimEnd();
    // What people most often get wrong is a colon or a quote in a plain value, as in `title: Kiln: a guide`.
    const margin = Number(/^(["']).*\1$/.test(value));
    const isInline = /^[^|>#]/.test(value);
    const scalar = isInline ? { start: valueStart + margin, end: valueStart + value.length - margin } : undefined;
    const children = depth < DEEPEST_MENDING ? mendedEntries(text, lineEnd, end, depth + 1) : [];
    if (text[start] !== '-') return [{ key, start, end, children, scalar }];
    const first = { key, start, end: lineEnd, children: [], scalar };
    return [{ start, end, children: [first, ...children] }];
  });
}

function treeOf(events: readonly Event[], text: string, shift: number): DataNode[] {
  const top: DataNode = { start: shift, end: shift, children: [] };
  /** `key` is set between a mapping's key and its value. */
  const open: { node: DataNode; isMapping: boolean; key?: DataNode }[] = [];
  for (const event of events) {
    const parent = open.at(-1);
    if (event.type === EVENT_ID.DOCUMENT) {
      open.push({ node: top, isMapping: false });
    } else if (event.type === EVENT_ID.POP) {
      const { node } = open.pop()!;
      node.end = node.children.at(-1)?.end ?? node.end;
    } else if (parent) {
      const node = nodeOf(event, shift, parent.key?.end ?? parent.node.start);
      if (parent.isMapping && !parent.key) {
        parent.key = node;
      } else {
        if (parent.key) [node.key, node.start] = [text.slice(parent.key.start, parent.key.end), parent.key.start];
        parent.node.children.push(node);
        parent.key = undefined;
      }
      if ('start' in event) open.push({ node, isMapping: event.type === EVENT_ID.MAPPING });
    }
  }
  return top.children;
}

/** An empty value or an alias is put at `fallback`. */
function nodeOf(event: Event, shift: number, fallback: number): DataNode {
  const scalar = event.type === EVENT_ID.SCALAR && event.valueStart >= 0 ? scalarOf(event, shift) : undefined;
  const start = scalar?.start ?? ('start' in event ? shift + event.start : fallback);
  return { key: undefined, start, end: scalar?.end ?? start, children: [], scalar };
}

function scalarOf({ valueStart, valueEnd, style, indent }: ScalarEvent, shift: number): Scalar {
  const [start, end] = [shift + valueStart, shift + valueEnd];
  if (style === SCALAR_STYLE.DOUBLE_QUOTED) return { start, end, quote: '"' };
  if (style === SCALAR_STYLE.SINGLE_QUOTED) return { start, end, quote: "'" };
  return style === SCALAR_STYLE.PLAIN ? { start, end } : { start, end, indent };
}
