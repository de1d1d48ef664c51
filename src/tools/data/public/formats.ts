import { decodeHTML } from 'entities';
import MarkdownIt from 'markdown-it';

export function linesOf(text: string): string[] {
  return text.replace(/\n$/, '').split('\n');
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The same for texts that differ only in case, spacing and punctuation. */
export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** The rows of a table whose cells may be quoted, as in CSV. */
export function quotedRows(text: string, separator = ','): string[][] {
  const cell = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"|([^${separator}\\n]*))(${separator}|\\n|$)`, 'g');
  const rows: string[][] = [[]];
  for (const [, quoted, plain, end] of text.replace(/\n$/, '').matchAll(cell)) {
    rows[rows.length - 1].push(quoted?.replaceAll('""', '"') ?? plain);
    if (!end) break;
    if (end === '\n') rows.push([]);
  }
  return rows;
}

/** The strings of a list as Python prints it. */
export function pythonStrings(list: string): string[] {
  const unescaped = (_: string, escape: string): string => (/^['"\\]$/.test(escape) ? escape : ' ');
  return [...list.matchAll(/(['"])((?:\\.|(?!\1)[^\\])*)\1/g)].map(([, , text]) =>
    text.replace(/\\(x\w{2}|u\w{4}|.)/g, unescaped),
  );
}

export function withoutHtml(html: string): string {
  return oneLine(decodeHTML(html.replace(/<\/?[a-z][^<>]*>/gi, '')));
}

const BRACKETS: Record<string, string> = { lrb: '(', rrb: ')', lsb: '[', rsb: ']', lcb: '{', rcb: '}' };

/** Joins what a Penn Treebank tokenizer has set apart. */
export function detokenized(text: string): string {
  return oneLine(text)
    .replace(/-([lr][rsc]b)-/g, (_, name: string) => BRACKETS[name])
    .replace(/`` ?| ?''/g, '"')
    .replace(/ (n't|'(?:s|m|d|re|ve|ll))\b/gi, '$1')
    .replace(/\b(can) not\b/gi, '$1not')
    .replace(/ : : /g, '::')
    .replace(/ \( \)/g, '()')
    .replace(/ ([.,:;?!%)\]}])(?=[ ".,:;?!)\]}]|$)/g, '$1')
    .replace(/([([{$]) /g, '$1')
    .replace(/\b([cf]) #/gi, '$1#');
}

const markdown = new MarkdownIt({ html: true });

/** The prose under each heading of one level, without code blocks, images and the targets of links. */
export function sectionsOf(page: string, level: 'h1' | 'h2'): { heading: string; prose: string }[] {
  const sections: string[][] = [];
  const tokens = markdown.parse(page.replace(/^---\n.*?\n---\n/s, ''), {});
  tokens.forEach(({ type, tag, children }, at) => {
    if (type === 'heading_open' && tag === level) sections.push([]);
    if (type !== 'inline') return;
    const tick = tokens[at - 1].tag === level ? '' : '`';
    const parts = children!.map(({ type, content }) =>
      type === 'code_inline' ? tick + content + tick : type === 'text' ? content : type.endsWith('break') ? ' ' : '',
    );
    sections.at(-1)?.push(parts.join(''));
  });
  return sections.map(([heading, ...prose]) => ({ heading: oneLine(heading), prose: oneLine(prose.join(' ')) }));
}

/** A tokenizer may have put spaces round the @. Then only a common ending tells an address from a decorator. */
const ADDRESS = /[\w.+-]+(?:@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}| @ [\w.-]+\.(?:com|org|net|edu|gov|io|uk|de))\b/gi;
const MENTION = /\b((?:thanks(?: to)?|(?:answer|comment)s? (?:by|from|of)|(?:mentioned|suggested) by|per) )@ ?\w+/gi;
const HOME_FOLDER = /(\/home\/|\/Users\/|\\Users\\)[\w.-]+/g;

/** Hides e-mail addresses, and the user names in credits and in paths. */
export function masked(text: string): string {
  const rest = text.replace(HOME_FOLDER, '$1user');
  if (!text.includes('@')) return rest;
  return rest
    .replace(ADDRESS, '<email>')
    .replace(MENTION, '$1<user>')
    .replace(/(@author:?).+/g, '$1 <user>');
}
