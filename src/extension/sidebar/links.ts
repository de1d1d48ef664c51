import type { Place } from '../../protocol/search';

/** A Markdown link to a place, relative to its root, with the line anchors of VS Code and the code hosts. */
export function linkTo(title: string, { path, cell, startLine, endLine }: Place): string {
  const text = title.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&~]/g, '\\$&');
  const target = path.split('/').map(encodeURIComponent).join('/').replaceAll('(', '%28').replaceAll(')', '%29');
  const lines = endLine > startLine ? `#L${startLine}-L${endLine}` : `#L${startLine}`;
  return `[${text}](${target}${cell === undefined ? lines : ''})`;
}
