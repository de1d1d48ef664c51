import type { LinedText, Rewrite } from '../markup/rewrite';
import { applyRules, keepAll, type RewriteRule } from '../markup/rewriteRules';

const BUILT_IN = {
  nbsp: ' ',
  sp: ' ',
  plus: '+',
  amp: '&',
  lt: '<',
  gt: '>',
  deg: '°',
  apos: "'",
  quot: '"',
  cpp: 'C++',
};
const DEFINITION = /^:(?<unset>!?)(?<name>\w[\w-]{0,80})(?<unsetAfter>!?):(?<value>(?:[ \t](?:.*\\ *\n){0,20}.*)?)$/;
const REFERENCE = /(?<!\\)\{(?<name>\w[\w-]{0,80})\}/;
const LISTING =
  /^(?<fence>-{4,80}|\.{4,80}|```)(?<=(?:\n\n|[\]+]\n|^\..{1,200}\n|:\n)\k<fence>).*\n[^]*?(?:^\k<fence>[ \t]*$|(?![^]))/;
const LONGEST_VALUE = 500;

/** Puts the attributes that a document defines in the place of their names. An unknown name stays, as on the page. */
export function withAttributes(file: LinedText): { rewrite: Rewrite; keywords?: string } {
  const values = new Map(Object.entries(BUILT_IN));
  const rules: RewriteRule[] = [
    { pattern: LISTING, write: keepAll },
    { pattern: /`\+[^`\n]{1,300}\+`/, write: keepAll },
    {
      pattern: DEFINITION,
      write({ 0: definition, groups, index }, out) {
        const { name, value, unset, unsetAfter } = groups!;
        const resolved = value
          .slice(0, LONGEST_VALUE)
          .replace(/\\ *\n/g, ' ')
          .replace(new RegExp(REFERENCE, 'g'), (reference, inner) => values.get(inner.toLowerCase()) ?? reference);
        if (unset || unsetAfter) values.delete(name.toLowerCase());
        else values.set(name.toLowerCase(), resolved.trim().slice(0, LONGEST_VALUE));
        // The reader passes over a definition, but only one of a single line.
        out.keep(index, index + definition.split('\n', 1)[0].length);
      },
    },
    {
      pattern: REFERENCE,
      write(match, out) {
        const value = values.get(match.groups!.name.toLowerCase());
        if (value === undefined) keepAll(match, out);
        else out.substitute(value, match.index);
      },
    },
  ];
  const rewrite = applyRules(file, rules);
  return { rewrite, keywords: values.get('keywords') };
}
