import { linesOf } from '../../prose/prose';
import { DocumentBuilder, type Document, type DocumentBlock } from '../blocks';
import parseJson from '../structured/json';
import parseToml from '../structured/toml';
import { childOf, textOf, writeScalar, type DataNode } from '../structured/tree';
import parseYaml from '../structured/yaml';
import { Rewrite, type LinedText } from '../markup/rewrite';
import { readPlainMarkdown } from './markdown';
import { readInline } from './markdownInline';

/** The data at the top of a page. */
export interface FrontMatter {
  /** The offset after it. */
  end: number;
  /** Its title and description. */
  blocks: DocumentBlock[];
  keywords?: string;
  /** The values that the page can refer to, by their dotted names. */
  variables: Map<string, string>;
}

const FENCED = /^(?<fence>---|\+\+\+|;;;)(?<language>yaml|toml|json)?[ \t]*\n/;
/** A rule at the top of a page is no front matter, so the first line must look like data. */
const STARTS_AS_DATA = /^(?:[ \t]*(?:#.*)?\n)*?[ \t]*(?:["']?[\p{L}\w$@.-][\p{L}\w$@. -]{0,40}["']?[ \t]*[:=]|[[{])/u;
/** Hugo's JSON has no fence but its own braces. */
const BARE_JSON = /^\{[ \t]*\n\s*"[^]*?\n\}[ \t]*(?=\n|$)|^\{ ?"title" ?:.*\}[ \t]*(?=\n|$)/;

const DESCRIPTION_KEYS = ['description', 'summary', 'excerpt', 'abstract', 'subtitle', 'lead', 'intro'];
const DEEPEST_VALUE = 4;
const DATE_KEYS = ['date', 'date.created', 'pubDate', 'publishDate', 'publishedAt', 'published_at'];
const KEYWORD_KEYS =
  /^(?:(?:taxonomies|params|meta)\.)?(?:alias(?:es)?|keywords?|tags?|synonyms|link_?title|sidebar_label)$/i;

/** Reads front matter in YAML, TOML or JSON, if the file starts with any. */
export function readFrontMatter(file: LinedText): FrontMatter | undefined {
  const found = findFrontMatter(file.text);
  if (!found) return undefined;
  const top = found.nodes[0] ?? { start: 0, end: 0, children: [] };
  for (const child of top.children)
    child.key = child.key?.replace(/^(?:Title|Description)$/, (key) => key.toLowerCase());
  const description = DESCRIPTION_KEYS.map((key) => childOf(top, key)).find((node) => textOf(node, file));
  const blocks = [...blocksOf(childOf(top, 'title'), 'heading', file), ...blocksOf(description, 'paragraph', file)];

  const variables = new Map<string, string>();
  const keywords: string[] = [];
  const visit = (node: DataNode, name: string, depth: number): void => {
    const value = textOf(node, file);
    if (value && KEYWORD_KEYS.test(name)) keywords.push(value);
    if (value && node.key !== undefined) variables.set(name, value);
    for (const child of depth < DEEPEST_VALUE ? node.children : [])
      visit(child, [name, child.key].filter(Boolean).join('.'), depth + 1);
  };
  visit(top, '', 0);
  return { end: found.end, blocks, keywords: keywords.join('\n') || undefined, variables };
}

export function withFrontMatter(document: Document, frontMatter: FrontMatter | undefined): Document {
  if (!frontMatter) return document;
  const dated = DATE_KEYS.some((key) => frontMatter.variables.has(key));
  return { ...document, blocks: frontMatter.blocks.concat(document.blocks), keywords: frontMatter.keywords, dated };
}

function findFrontMatter(text: string): { nodes: DataNode[]; end: number } | undefined {
  const json = BARE_JSON.exec(text)?.[0].length;
  if (json) return { nodes: parseJson(text, 0, json), end: json };
  const opening = FENCED.exec(text);
  if (!opening) return undefined;
  const { fence, language } = opening.groups!;
  const closing = new RegExp(String.raw`^(?:[${fence[0]}]{3}|\.{3})[ \t]*$`, 'gm');
  const start = (closing.lastIndex = opening[0].length);
  const end = closing.exec(text)?.index;
  if (end === undefined || (end > start && !STARTS_AS_DATA.test(text.slice(start, Math.min(end, start + 5000)))))
    return undefined;
  const parse = fence === '+++' || language === 'toml' ? parseToml : parseYaml;
  return { nodes: parse(text, start, end), end: closing.lastIndex };
}

function blocksOf(node: DataNode | undefined, kind: 'heading' | 'paragraph', file: LinedText): DocumentBlock[] {
  if (!node?.scalar) return [];
  const value = new Rewrite(file);
  writeScalar(node.scalar, value);
  if (kind === 'paragraph') return value.restore(readPlainMarkdown(value.text)).blocks;
  const document = new DocumentBuilder();
  document.add(kind, readInline(linesOf(value.text), {}, document), 0);
  return value.restore(document).blocks;
}
