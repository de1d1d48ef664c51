import type { DocumentBuilder } from '../blocks';
import type { Line } from '../../prose/prose';
import { plainText } from '../../prose/richText';

const FIELD = /^(title|description|summary)\s*[:=]\s*(?:[>|][+-]?\s*$|["']?)/;

/** Reads the title and description of YAML or TOML front matter, and returns how many lines it takes. */
export function readFrontMatter(lines: readonly string[], document: DocumentBuilder): number {
  const fence = lines[0].trimEnd();
  if (fence !== '---' && fence !== '+++') return 0;
  const end = lines.findIndex((line, at) => at > 0 && [fence, '...'].includes(line.trimEnd()));
  const firstField = lines.slice(1, Math.max(end, 1)).find((line) => /^\s*[^\s#]/.test(line));
  if (!firstField || !/^\s*(?:["']?[\w$@.-]+["']?\s*[:=]|\[)/.test(firstField)) return 0;

  const fields = new Map<string, Line[]>();
  for (let at = 1; at < end; at++) {
    const match = FIELD.exec(lines[at]);
    if (!match) continue;
    const value = [{ text: lines[at].slice(match[0].length), line: at + 1, column: match[0].length + 1 }];
    while (at + 1 < end && /^\s/.test(lines[at + 1])) value.push({ text: lines[++at], line: at + 1, column: 1 });
    const last = value[value.length - 1];
    if (/["']$/.test(match[0])) last.text = last.text.trimEnd().replace(/["']$/, '');
    fields.set(match[1], value);
  }
  document.add('heading', plainText(fields.get('title') ?? []), 0, 0);
  document.add('paragraph', plainText(fields.get('description') ?? fields.get('summary') ?? []), 0);
  return end + 1;
}
