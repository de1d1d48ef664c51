import { lineOutline } from './outline/lineOutline';
import type { CodeOutline, Span } from './outline/outline';
import { anyOf, raw } from './patterns';

/** A Vue or Svelte file, taken apart. */
export interface Component {
  /** The file with all but its scripts blanked out, so that offsets still hold. */
  script: string;
  /** The comments of the template and the styles. */
  rest: CodeOutline;
}

const HTML_COMMENT = '<!--[^]*?(?:-->|$)';
const ATTRIBUTES = raw`(?:\s(?:[^<>"']|"[^"]{0,300}"|'[^']{0,300}'){0,500})?`;
const SCRIPT_OR_STYLE = raw`(?<open><(?<tag>script|style)${ATTRIBUTES}(?<!\/)>)(?<body>[^]*?)(?:<\/\k<tag>\s*>|$)`;
/** Matched only to be passed over: `<!--` in an attribute starts no comment. */
const ATTRIBUTE_VALUE = raw`="[^"\n]*"`;
const PART = new RegExp(anyOf(HTML_COMMENT, SCRIPT_OR_STYLE, ATTRIBUTE_VALUE), 'gi');

export function readComponent(text: string): Component {
  const rest: CodeOutline = { comments: [], declarations: [], attributes: [] };
  let script = '';
  for (const match of text.matchAll(PART)) {
    const { open, tag, body } = match.groups!;
    if (match[0].startsWith('<!--')) rest.comments.push({ start: match.index, end: match.index + match[0].length });
    if (!tag) continue;
    const start = match.index + open.length;
    if (tag.toLowerCase() === 'script') {
      script += `\n${' '.repeat(start - script.length - 1)}${body}`;
    } else {
      const { comments, declarations } = lineOutline(body, /lang=/.test(open) ? 'scss' : 'css');
      const moved = <T extends Span>(span: T): T => ({ ...span, start: span.start + start, end: span.end + start });
      for (const comment of comments) rest.comments.push(moved(comment));
      for (const declaration of declarations) rest.declarations.push(moved(declaration));
    }
  }
  return { script, rest };
}
