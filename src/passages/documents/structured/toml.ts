import { ParseError, parseTOML, type AST } from 'toml-eslint-parser';
import type { DataNode } from './tree';

/** Reads the TOML between two offsets. After a syntax error, it reads the lines above the error. */
export default function parseToml(text: string, from = 0, to = text.length): DataNode[] {
  for (let tries = 0; tries < 3; tries++) {
    try {
      const { body } = parseTOML(text.slice(from, to), { tomlVersion: 'latest' }).body[0];
      return [{ start: from, end: to, children: body.map((node) => nodeOf(node, from)) }];
    } catch (error) {
      if (error instanceof RangeError) break;
      if (!(error instanceof ParseError)) throw error;
      to = Math.max(from, text.lastIndexOf('\n', from + error.index - 1));
    }
  }
  return [];
}

function nodeOf(node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode, shift: number): DataNode {
  const [start, end] = [shift + node.range[0], shift + node.range[1]];
  const key =
    'key' in node ? node.key.keys.map((part) => ('name' in part ? part.name : part.value)).join('.') : undefined;
  if (node.type === 'TOMLKeyValue') return { ...nodeOf(node.value, shift), key, start };
  if (node.type !== 'TOMLValue') {
    const children = 'body' in node ? node.body : node.elements;
    return { key, start, end, children: children.map((child) => nodeOf(child, shift)) };
  }
  if (node.kind !== 'string') return { start, end, children: [], scalar: { start, end } };
  const quotes = node.multiline ? 3 : 1;
  const quote = node.style === 'basic' ? '"' : undefined;
  return { start, end, children: [], scalar: { start: start + quotes, end: end - quotes, quote } };
}
