import type { Env, Token } from 'markdown-it';
import { DocumentBuilder, type DocumentBlock, type Document, type RichText } from '../blocks';
import type { Line } from '../../prose/prose';
import { toPlainMarkdown } from './dialects/dialects';
import { readFrontMatter, withFrontMatter } from './frontMatter';
import { LinedText } from '../markup/rewrite';
import { readRstLines } from '../rst/rst';
import { HtmlReader } from '../html/html';
import { inlineCopier } from '../markup/inlineRules';
import { parseBlocks } from './markdownBlocks';
import { readInline } from './markdownInline';

export default function readMarkdown(text: string): Document {
  return readPage(text, false);
}

/** Reads a page as its site shows it: with its front matter, and without the markup of the site's generator. */
export function readPage(text: string, isNamedMdx: boolean): Document {
  const file = new LinedText(text);
  const frontMatter = readFrontMatter(file);
  const { rewrite, indentsProse } = toPlainMarkdown(file, frontMatter, isNamedMdx);
  return withFrontMatter(rewrite.restore(readPlainMarkdown(rewrite.text, indentsProse)), frontMatter);
}

/** Lines must end in LF. */
export function readPlainMarkdown(text: string, indentsProse = false): Document {
  const document = new DocumentBuilder();
  const lines = text.replaceAll('\0', '\ufffd').replace(MARKER_AND_HARD_SPACE, '$1 ').split('\n');
  new MarkdownReader(lines, document).read(indentsProse);
  return document;
}

/** Typing `#` takes Option or AltGr on many keyboards. If that is still held for the space, the space is a no-break one. */
const MARKER_AND_HARD_SPACE = /^([ \t]*(?:#{1,6}|[-*+]|\d{1,9}[.)]))\u00a0/gm;
/** HTML runs on to the next blank line, so it takes in the end of a box that holds it. */
const BOX_END = /^[ \t]*:{3,}[ \t]*$/gm;
const HEADING_ID = / \{[#:][^{}]*\}$/;
/** GitHub's `[!NOTE]`, Obsidian's `[!tip]-` and a task's `[x]`. */
const LEADING_TAG = /^(?:\[![\w-]+(?:\|[^\]\n]*)?\][+-]?|\[[ xX]\])(?=\s|$)/;

/** People write Markdown between tags too, above all in a `<summary>`. */
const copyMarkdownInHtml = inlineCopier(/[`*[]/, [
  { pattern: /(`{1,3})(?<text>[^`]{1,2000})\1/, style: 'code' },
  { pattern: /\*\*(?<text>[^*]{1,500})\*\*/, style: 'strong' },
  { pattern: /\[?!\[[^[\]]{0,300}\]\([^()]{0,500}\)(?:\]\([^()]{0,500}\))?/ },
  { pattern: /\[(?<text>[^[\]]{1,300})\]\((?<href>[^()\s]{0,500})\)/ },
]);

class MarkdownReader {
  private readonly env: Env = {};
  private readonly html: HtmlReader;
  private nesting = 0;

  constructor(
    private readonly lines: string[],
    private readonly document: DocumentBuilder,
  ) {
    this.html = new HtmlReader(document, copyMarkdownInHtml);
  }

  read(indentsProse: boolean): void {
    const { document } = this;
    const tokens = parseBlocks(this.lines.join('\n'), this.env, indentsProse);
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at];
      const [first, end] = token.map ?? [0, 0];
      const depth = this.nesting + this.html.depth;
      switch (token.type) {
        case 'heading_open':
          this.addText('heading', this.headingLines(token, tokens[++at]), Number(token.tag[1]));
          break;
        case 'inline':
          this.addParagraph(token.content, first);
          break;
        case 'term':
        case 'signature':
          this.addText(token.type, this.place(token.content, first));
          break;
        case 'definition': {
          const term = document.blocks.at(-1);
          if (term?.kind === 'paragraph' && term.depth === depth) term.kind = 'term';
          break;
        }
        case 'fence':
        case 'code_block': {
          const lines = this.place(token.content, token.type === 'fence' ? first + 1 : first);
          document.addCode(lines, depth, { startLine: first + 1, endLine: end });
          break;
        }
        case 'code_lines':
          document.addCode(this.place(token.content, Number(token.meta?.first)), depth, {
            startLine: first + 1,
            endLine: end,
          });
          break;
        case 'rst_lines':
          readRstLines(this.place(token.content, Number(token.meta?.first)), document);
          break;
        case 'html_block':
          this.html.read(this.place(token.content.replace(BOX_END, ''), first), this.nesting);
          break;
        case 'tr_open':
          at = this.readRow(tokens, at, depth);
          break;
        case 'hr':
          document.addRule(first + 1, depth);
          break;
        case 'reference_definition':
          // `[//]: # (text)` is the usual comment where HTML is not allowed.
          document.addComment(this.lines[first], first + 1);
          break;
        case 'list_item_open':
          document.startItem(token.info ? 'number' : 'bullet', depth, token.info);
          this.nesting++;
          break;
        case 'list_item_close':
          document.endItem();
          this.nesting--;
          break;
        case 'blockquote_open':
        case 'blockquote_close':
        case 'body_open':
        case 'body_close':
          this.nesting += token.nesting;
      }
    }
  }

  private addParagraph(content: string, firstLine: number): void {
    const tag = LEADING_TAG.exec(content)?.[0] ?? '';
    const lines = this.place(content.slice(tag.length), firstLine);
    // The rest of a callout's first line is its title.
    if (tag[1] === '!' && lines.length > 1) this.addText('paragraph', lines.splice(0, 1));
    this.addText('paragraph', lines);
  }

  private addText(kind: DocumentBlock['kind'], lines: Line[], level = 0): void {
    const { html } = this;
    const depth = this.nesting + html.depth;
    if (html.isInSummary) this.document.add('term', this.inline(lines), depth - 1);
    else this.document.add(kind, this.inline(lines), depth, level);
    const closing = html.depth > 0 && /<\/(summary|details)>\s*$/i.exec(lines.at(-1)?.text ?? '');
    if (closing) html.closeTag(closing[1].toLowerCase());
  }

  private inline(lines: Line[]): RichText {
    return readInline(lines, this.env, this.document);
  }

  /** Gives a token's lines their columns. markdown-it strips only markers and indentation, so each still ends its line. */
  private place(content: string, firstLine: number): Line[] {
    const texts = content.split('\n');
    if (!texts[texts.length - 1]) texts.pop();
    return texts.map((text, at) => {
      const trimmed = text.trim();
      const column = (this.lines[firstLine + at] ?? '').lastIndexOf(trimmed) - text.indexOf(trimmed) + 1;
      return { text, line: firstLine + at + 1, column };
    });
  }

  private headingLines(heading: Token, { content }: Token): Line[] {
    const first = heading.map?.[0] ?? 0;
    const text = content.replace(HEADING_ID, '');
    if (!heading.markup.startsWith('#')) return this.place(text, first);
    const line = this.lines[first];
    return [{ text, line: first + 1, column: line.indexOf(text, line.indexOf('#') + heading.markup.length) + 1 }];
  }

  /** Returns the index of the row's last token. */
  private readRow(tokens: Token[], start: number, depth: number): number {
    const line = (tokens[start].map?.[0] ?? 0) + 1;
    const cells: RichText[] = [];
    let cursor = 0;
    let at = start;
    for (; tokens[at].type !== 'tr_close'; at++) {
      if (tokens[at].type !== 'inline') continue;
      // A cell has lost the backslash before each of its bars.
      const parts = tokens[at].content.split(/(?=\|)/).map((text) => {
        const column = this.lines[line - 1].indexOf(text, cursor) + 1;
        cursor = column - 1 + text.length;
        return { text, line, column };
      });
      cells.push(this.inline(parts));
    }
    const isHeader = tokens[start - 1].type === 'thead_open' && tokens[at + 2].type === 'tbody_open';
    this.document.addRow(cells, depth, isHeader);
    return at;
  }
}
