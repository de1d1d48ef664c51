import { anyOf } from '../../../text/patterns';
import type { DataNode } from './tree';

const STRING = /"(?:[^"\\\n$]|\\.|\$\{[^{}\n]{0,300}\}|\$(?!\{[^{}\n]{0,300}\})){0,5000}"/;
const TOKEN = anyOf(
  [
    /(?:#|\/\/).*|\/\*[^]*?(?:\*\/|(?![^]))/,
    /^[ \t]*(?<type>[\w-]+)(?<labels>(?:[ \t]+"?[\w.-]+"?){0,2})[ \t]*\{/,
    /(?<![\w-])(?<key>[\w-]+)[^\S\n]*=(?![=>])[^\S\n]*/,
    /<<-?(?<tag>\w+)[ \t]*\n(?<heredoc>[^]*?)(?:^[ \t]*\k<tag>\b|(?![^]))/,
    STRING,
    /[{}]/,
  ],
  'gm',
);

/** Reads the blocks, keys and strings of Terraform. Any other expression is passed over. */
export default function parseHcl(text: string): DataNode[] {
  const top: DataNode = { start: 0, end: text.length, children: [] };
  const open = [top];
  for (const { 0: token, index, groups } of text.matchAll(TOKEN)) {
    const { type, labels, key, heredoc } = groups!;
    const { children } = open[open.length - 1];
    const end = index + token.length;
    const assigned = children.at(-1)?.end === index ? children.at(-1) : undefined;
    if (key) {
      children.push({ key, start: index, end, children: [] });
    } else if (type || token === '{') {
      const name = labels?.match(/[\w.-]+/g)?.join('.') ?? type;
      const block = (token === '{' && assigned) || { key: name, start: index + token.search(/\S/), end, children: [] };
      if (block !== assigned) children.push(block);
      open.push(block);
    } else if (token === '}') {
      if (open.length > 1) open.pop()!.end = end;
    } else if (assigned && heredoc !== undefined) {
      const start = index + token.indexOf('\n') + 1;
      assigned.scalar = { start, end: start + heredoc.length, indent: /^[ \t]*/.exec(heredoc)![0].length };
      assigned.end = end;
    } else if (assigned && token[0] === '"') {
      [assigned.scalar, assigned.end] = [{ start: index + 1, end: end - 1, quote: '"' }, end];
    }
  }
  return [top];
}
