import MarkdownIt, { type Env, type Token } from 'markdown-it';
import { wordSet } from '../../../text/patterns';
import type { DocumentBuilder, RichText } from '../blocks';
import type { Line } from '../../prose/prose';
import { plainText, RichTextBuilder, Source } from '../../prose/richText';
import { INLINE_STYLES } from '../html/html';

const MAY_HAVE_MARKUP = /[*_`[<&\\~]/;

/** Reduces a paragraph, heading or cell to its text. `env` holds the document's link definitions. */
export function readInline(lines: readonly Line[], env: Env, document: DocumentBuilder): RichText {
  if (!lines.some(({ text }) => MAY_HAVE_MARKUP.test(text))) return plainText(lines);
  const source = new Source(lines);
  const builder = new RichTextBuilder(source);
  const tokens: PlacedToken[] = [];
  parser.inline.parse(source.text, parser, env, tokens);
  let cursor = 0;
  for (const { type, content, markup, attrs, offset = 0 } of tokens) {
    cursor = Math.max(cursor, offset);
    switch (type) {
      case 'text':
        if (content) builder.copy(cursor, (cursor += content.length));
        break;
      case 'text_special':
        builder.put(content, markup === `\\${content}` ? cursor + 1 : cursor);
        break;
      case 'code_inline': {
        const inner = offset + markup.length;
        const isPadded = source.text.slice(inner, inner + content.length).replaceAll('\n', ' ') !== content;
        builder.copy(inner + Number(isPadded), inner + Number(isPadded) + content.length, { style: 'code' });
        break;
      }
      case 'link_open':
        builder.begin({ href: String(attrs?.[0][1] ?? '') });
        if (markup === 'autolink') cursor++;
        break;
      case 'strong_open':
      case 'em_open':
        builder.begin({ style: type === 'em_open' ? 'emphasis' : 'strong' });
        break;
      case 'link_close':
      case 'strong_close':
      case 'em_close':
        builder.end();
        break;
      case 'html_inline':
        if (content.startsWith('<!--')) document.addComment(content, source.lineAt(offset + content.length));
        else readTag(content, offset, builder);
        break;
      case 'softbreak':
      case 'hardbreak':
      case 'image':
        builder.space();
    }
  }
  return builder.build();
}

const SILENT_TAGS = wordSet('abbr big cite del font ins mark q s small span strike sub sup u wbr');
export const SPACING_TAGS =
  wordSet(`br hr img p div center ul ol dl li dd dt tr td th table tbody thead h1 h2 h3 h4 h5 h6 pre
  details summary picture source video input svg path blockquote`);

function readTag(tag: string, offset: number, builder: RichTextBuilder): void {
  const [, closes, name = ''] = /^<(\/?)([\w-]*)/.exec(tag.toLowerCase()) ?? [];
  const style = INLINE_STYLES.get(name);
  if (style || name === 'a') {
    if (closes) builder.end();
    else if (!tag.endsWith('/>')) builder.begin({ style, href: /\shref=["']?([^"'\s>]*)/.exec(tag)?.[1] });
  } else if (SPACING_TAGS.has(name)) {
    builder.space();
  } else if (!SILENT_TAGS.has(name) && /^<[\w-]+>$/.test(tag)) {
    // Not HTML, but what its author meant to be read: Promise<Response>, or <file>.
    builder.copy(offset, offset + tag.length);
  }
}

type PlacedToken = Token & { offset?: number };

const parser = new MarkdownIt({ html: true, maxNesting: 20 });
parser.normalizeLink = parser.normalizeLinkText = (url) => url;
parser.validateLink = () => true;
parser.inline.ruler.disable('linkify');
parser.inline.ruler2.disable('fragments_join');

/** markdown-it gives inline tokens no place, so note where its scanner stood when it made each. */
parser.inline.State = class extends parser.inline.State {
  override pushPending(): Token {
    const token: PlacedToken = super.pushPending();
    token.offset = this.src.lastIndexOf(token.content, this.pos - token.content.length);
    return token;
  }

  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    const token: PlacedToken = super.push(type, tag, nesting);
    // Each sign of a run such as `***` gets its own token while `pos` stays at the first, so count on from the last.
    const before: PlacedToken | undefined = this.tokens[this.tokens.length - 2];
    const isInRun = type === 'text' && before?.type === 'text' && (before.offset ?? 0) >= this.pos;
    token.offset = isInRun ? (before.offset ?? 0) + before.content.length : this.pos;
    return token;
  }
};
