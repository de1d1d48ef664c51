import type { LinedText, Rewrite } from '../markup/rewrite';
import { applyRules, keepAll } from '../markup/rewriteRules';

const DEFINITION = /^[ \t]*\.\. +\|(?<name>[^|\n]{1,80})\| +(?<kind>[\w-]+)::(?<value>.*(?:\n[ \t]+[^\s:.].*){0,10})/gm;
const REFERENCE = /(?<![\w|])\|(?<name>[^|\s](?:[^|\n]{0,78}[^|\s])?)\|_{0,2}(?!\w)/;
/** A table's cells are told apart by their columns, which a substitution would shift. */
const TABLE = /^[ \t]*(?:\+-[-+]*\+|==+ +=[= ]*)[ \t]*\n(?:.+\n?)*/;
const LONGEST_VALUE = 500;

/** Puts what `.. |name| replace:: text` defines, anywhere in the file, in the place of each `|name|`. */
export function withSubstitutions(file: LinedText): Rewrite {
  const values = new Map<string, string>();
  for (const { groups } of file.text.includes('|') ? file.text.matchAll(DEFINITION) : []) {
    values.set(groups!.name.toLowerCase(), valueOf(groups!.kind, groups!.value.slice(0, LONGEST_VALUE)));
  }
  const write = (match: RegExpExecArray, out: Rewrite): void => {
    const value = values.get(match.groups!.name.toLowerCase());
    if (value === undefined) return keepAll(match, out);
    const resolved = value.replace(
      new RegExp(REFERENCE, 'g'),
      (inner, name) => values.get(name.toLowerCase()) ?? inner,
    );
    out.substitute(resolved, match.index);
  };
  const kept = [/^[ \t]*\.\. +\|[^|\n]+\|/, /``[^`]{1,300}``/, TABLE].map((pattern) => ({ pattern, write: keepAll }));
  return applyRules(file, values.size ? [...kept, { pattern: REFERENCE, write }] : []);
}

/** An image or raw HTML has no words. */
function valueOf(kind: string, value: string): string {
  if (kind === 'replace') return value.replace(/\s+/g, ' ').trim();
  if (kind !== 'unicode') return '';
  const codes = Array.from(value.split(' .. ')[0].matchAll(/(?:0x|U\+|\\[xu]|&#x)([\da-f]{2,5})/gi), ([, hex]) =>
    parseInt(hex, 16),
  );
  return String.fromCodePoint(...codes.filter((code) => code >= 32));
}
