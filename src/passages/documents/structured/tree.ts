import { Rewrite, type LinedText } from '../markup/rewrite';

/** A value of a JSON, YAML, TOML or HCL file, at its offsets. */
export interface DataNode {
  /** Undefined for an item of a list, and for the top. */
  key?: string;
  /** Where its key starts, or else its value. */
  start: number;
  end: number;
  children: DataNode[];
  scalar?: Scalar;
}

/** A string or number as it is written, without its quotes. */
export interface Scalar {
  start: number;
  end: number;
  /** In double quotes a backslash escapes. In single ones a quote is doubled. */
  quote?: '"' | "'";
  /** How much of each line's indentation is not part of the text. By default, all of it. */
  indent?: number;
}

export function childOf(node: DataNode, key: string): DataNode | undefined {
  return node.children.find((child) => child.key === key);
}

const ESCAPE = /\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2}|\n[ \t]*|[^])/;
const WHITE_SPACE_ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '', b: '', f: ' ', _: ' ', '\n': '' };

/** Adds a scalar's text. Its line breaks stay, which for prose comes to the same as folding them. */
export function writeScalar({ start, end, quote, indent }: Scalar, out: Rewrite): void {
  const escape = quote === '"' ? `${ESCAPE.source}|` : quote ? "'(?=')|" : '';
  const indentation = `^[ \\t]{1,${indent === undefined ? '' : Math.max(1, indent)}}`;
  let cursor = start;
  for (const { 0: sign, index } of out.file.text.slice(start, end).matchAll(new RegExp(escape + indentation, 'gm'))) {
    out.keep(cursor, start + index);
    if (sign[0] === '\\') out.put(unescaped(sign), start + index);
    cursor = start + index + sign.length;
  }
  out.keep(cursor, end);
}

function unescaped(escape: string): string {
  if (!/^\\[uUx]./.test(escape)) return WHITE_SPACE_ESCAPES[escape[1]] ?? escape[1];
  const codePoint = parseInt(escape.slice(2), 16);
  return codePoint < 32 || codePoint > 0x10ffff ? ' ' : String.fromCodePoint(codePoint);
}

/** A scalar's text on one line, or '' for any other node. */
export function textOf(node: Pick<DataNode, 'scalar'> | undefined, file: LinedText): string {
  if (!node?.scalar) return '';
  const out = new Rewrite(file);
  writeScalar(node.scalar, out);
  return out.text.replace(/\s+/g, ' ').trim();
}
