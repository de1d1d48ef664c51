import type { StateBlock, Token } from 'markdown-it';

// What the block rules for markdown-it share. Lines count from 0 here.

/** Parses the lines of a box or a definition. Unless `isNested`, its blocks lie no deeper than those around it. */
export function pushBody(state: StateBlock, line: number, endLine: number, indent: number, isNested = true): void {
  const outerIndent = state.blkIndent;
  const type = isNested ? 'body' : 'wrapper';
  state.push(`${type}_open`, '', 1);
  state.blkIndent = indent;
  state.md.block.tokenize(state, line, endLine);
  state.blkIndent = outerIndent;
  state.push(`${type}_close`, '', -1);
}

export function pushText(state: StateBlock, type: string, line: number, content: string): Token {
  const token = state.push(type, '', 0);
  token.content = content;
  token.map = [line, line + 1];
  return token;
}

export function firstCharacter(state: StateBlock, line: number): string {
  return state.src[state.bMarks[line] + state.tShift[line]];
}

export function lineText(state: StateBlock, line: number): string {
  return state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);
}
