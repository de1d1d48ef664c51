import { GlossError } from '../../common/errors';
import { kindsNamed } from '../../common/kindNames';
import type { PassageKind } from '../../protocol/passage';

/** A query cut into its operators and the rest. Values of `in:`, `lang:` or `path:` are alternatives to each other. */
export interface ParsedQuery {
  /** What is searched for, with the phrases in their quotes. */
  text: string;
  phrases: string[];
  /** The words and phrases of `not:`. */
  without: string[];
  kinds: PassageKind[];
  languages: string[];
  paths: string[];
}

const EXAMPLES: Record<string, string> = {
  in: 'in:docs, in:comments, in:faq, in:code, in:symbols or in:messages',
  lang: 'lang:go',
  path: 'path:src/**',
  not: 'not:deprecated',
};

const QUOTED = '["“”„]([^"“”„\\n]*)["“”]';
/** With a space after its colon, as in "failed in: main", it is prose. */
const OPERATOR = String.raw`(?<!\S)(in|lang|path|not):(?!:)(?:${QUOTED}|(\S+)|$)`;
/** A quote that touches a word, as in a="b", is code. */
const PHRASE = String.raw`(?<![^\s(])${QUOTED}(?![\p{L}\p{N}])`;
const TOKEN = new RegExp(`${OPERATOR}|${PHRASE}`, 'giu');

/** Throws `bad-query` for an operator whose value is missing or unknown. */
export function parseQuery(query: string): ParsedQuery {
  const parsed = literalQuery('');
  parsed.text = query.replace(TOKEN, (token, name?: string, quoted?: string, bare?: string, phrase?: string) => {
    if (name) {
      addOperator(parsed, name.toLowerCase(), (quoted ?? bare ?? '').trim());
      return '';
    }
    if (phrase?.trim()) parsed.phrases.push(phrase.trim());
    return token;
  });
  return parsed;
}

export function literalQuery(text: string): ParsedQuery {
  return { text, phrases: [], without: [], kinds: [], languages: [], paths: [] };
}

function addOperator(parsed: ParsedQuery, name: string, value: string): void {
  const alternatives = value.toLowerCase().split(',').filter(Boolean);
  if (!alternatives.length) throw new GlossError('bad-query', `"${name}:" needs a value, such as ${EXAMPLES[name]}.`);
  if (value.startsWith('"')) throw new GlossError('bad-query', `The quote after "${name}:" is not closed.`);
  if (name === 'in') parsed.kinds.push(...alternatives.flatMap(kindsOfOperator));
  else if (name === 'lang') parsed.languages.push(...alternatives);
  else if (name === 'path') parsed.paths.push(value);
  else parsed.without.push(value);
}

function kindsOfOperator(name: string): PassageKind[] {
  const kinds = kindsNamed(name);
  if (!kinds) throw new GlossError('bad-query', `"in:${name}" is not a filter. Use ${EXAMPLES.in}.`);
  return kinds;
}
