import { lineOutline } from './outline/lineOutline';
import type { Outline, Span } from './outline/outline';

/** A Vue or Svelte file, taken apart. */
export interface Component {
  /** The file with all but its scripts blanked out, so that offsets still hold. */
  script: string;
  /** The comments of the template and the styles. */
  rest: Outline;
}

const PART =
  /<!--[^]*?(?:-->|$)|(?<open><(?<tag>script|style)(?:\s(?:[^<>"']|"[^"]{0,300}"|'[^']{0,300}'){0,500})?(?<!\/)>)(?<body>[^]*?)(?:<\/\k<tag>\s*>|$)|="[^"\n]*"/gi;

export function readComponent(text: string): Component {
  const rest: Outline = { comments: [], declarations: [], attributes: [] };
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
