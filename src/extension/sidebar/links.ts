import type { Place } from '../../protocol/search';

/** Code hosts render these, and then have no lines to lead to, unless asked for the plain text. */
const RENDERED = /\.(?:md|markdown|mdx|rst|adoc|asciidoc|org)$/i;

/**
 * A Markdown link that works from any file, in VS Code and on code hosts: both read a leading slash as the project's
 * top, and VS Code reads no range of lines.
 */
export function linkTo(title: string, { path, cell, startLine }: Place): string {
  const text = title.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&~]/g, '\\$&');
  const target = path.split('/').map(encodeURIComponent).join('/').replaceAll('(', '%28').replaceAll(')', '%29');
  const line = `${RENDERED.test(path) ? '?plain=1' : ''}#L${startLine}`;
  return `[${text}](/${target}${cell === undefined ? line : ''})`;
}
