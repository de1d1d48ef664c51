import type { StateBlock } from 'markdown-it';
import { readsAsProse } from '../../../code/comments/codeLike';
import { kindOfDirective, type DirectiveKind } from '../../rst/directives';
import { firstCharacter, lineText, pushBody, pushText } from '../blockState';

// Block rules for markdown-it: the boxes, tabs and directives of site generators.

const ADMONITION = /^(?:!!!|\?\?\?\+?|===[+!]{0,2}(?= +")) *(?:[\w -]*"(.*)"|(?<= )[\w-]+(?: inline(?: end)?)?(.*))/;

/** MkDocs: `??? question "Title"` or `=== "Tab"`, then an indented body. */
export function admonition(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const match = '!?='.includes(firstCharacter(state, line)) && ADMONITION.exec(lineText(state, line));
  if (!match || silent) return Boolean(match);
  pushText(state, 'term', line, match[1] ?? match[2]);
  state.line = line + 1;
  pushBody(state, line + 1, endLine, state.sCount[line] + 4);
  return true;
}

const COLON_FENCE = /^:{3,} *(?:\{[^{}]*\}?|[\w.-]*)\[?(?<title>[^\]{]*)/;
const SLASH_FENCE = /^\/{3,}(?: *(?<name>[\w-]+) *(?:\|(?<title>.*))?| *)$/;
const OPTION = /^[\w-]+:(?: |$)/;

/** Docusaurus, VitePress and Pandoc: `:::tip Title`, a body, `:::`. MkDocs: `/// tip | Title`, a body, `///`. */
export function containerFence(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const sign = firstCharacter(state, line);
  const match = ':/'.includes(sign) && (sign === ':' ? COLON_FENCE : SLASH_FENCE).exec(lineText(state, line));
  if (!match || silent) return Boolean(match);
  const { name, title = '' } = match.groups!;
  pushText(state, 'inline', line, name === 'html' ? '' : title);
  // Options are indented YAML, also under mkdocstrings' `::: module`.
  let next = line + 1;
  const isIndented = (): boolean => next < endLine && state.sCount[next] > state.sCount[line] && !state.isEmpty(next);
  if (isIndented() && OPTION.test(lineText(state, next))) while (isIndented()) next++;
  state.line = next;
  return true;
}

const DIRECTIVE =
  /^(?<fence>`{3,}|~{3,}|:{3,}) ?(?:\{(?:\w+:)?(?<name>[a-z][\w-]*)\}|(?=mdx-code-block)\S+|ad-\w+)(?<argument>.*)/;

/** MyST: a fence with `{note}` for its language, whose body is Markdown. Docusaurus and Obsidian have one each too. */
export function fencedDirective(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const match = '`~:'.includes(firstCharacter(state, line)) && DIRECTIVE.exec(lineText(state, line));
  if (!match || silent) return Boolean(match);
  const { fence, name = 'note', argument } = match.groups!;
  const { end, isClosed } = endOfBody(state, line, endLine, fence);
  const start = afterOptions(state, line + 1, end);
  const kind = kindOfDirective(name) ?? guessKind(state, start, end);
  if (kind === 'code' || kind === 'silent' || name === 'eval-rst') {
    const type = name === 'eval-rst' ? 'rst_lines' : 'code_lines';
    const first = name === 'eval-rst' ? line + 1 : start;
    const token = pushText(
      state,
      type,
      line,
      kind === 'silent' ? '' : state.getLines(first, end, state.sCount[line], true),
    );
    [token.map, token.meta] = [[line, end + Number(isClosed)], { first }];
  } else {
    pushText(state, 'fence_line', line, '');
    const isNamed = kind === 'titled' || kind === 'signature';
    const title = kind === 'signature' ? argument.replace(/(?<=\w)\(.*/s, '') : argument;
    if (kind !== 'wrapper') pushText(state, kind === 'signature' ? kind : isNamed ? 'term' : 'inline', line, title);
    pushText(state, 'option_lines', line, '').map = [line + 1, start];
    const outerMax = state.lineMax;
    state.lineMax = end;
    pushBody(state, start, end, Math.min(state.blkIndent, state.sCount[line]), isNamed);
    state.lineMax = outerMax;
    if (isClosed) pushText(state, 'fence_line', end, '');
  }
  state.line = end + Number(isClosed);
  return true;
}

/** A directive that is never closed ends with the list item or quote that it stands in. */
function endOfBody(
  state: StateBlock,
  line: number,
  endLine: number,
  fence: string,
): { end: number; isClosed: boolean } {
  for (let end = line + 1; end < endLine; end++) {
    if (state.isEmpty(end)) continue;
    if (state.sCount[end] < state.blkIndent) return { end, isClosed: false };
    if (firstCharacter(state, end) !== fence[0] || state.sCount[end] - state.sCount[line] >= 4) continue;
    const text = lineText(state, end).trimEnd();
    if (text.startsWith(fence) && !text.replaceAll(fence[0], '')) return { end, isClosed: true };
  }
  return { end: endLine, isClosed: false };
}

/** Options are lines such as `:class: tip`, or YAML between dashes. */
function afterOptions(state: StateBlock, start: number, end: number): number {
  let line = start;
  if (line < end && lineText(state, line).trimEnd() === '---') {
    do line++;
    while (line < end && lineText(state, line).trimEnd() !== '---');
    return line < end ? line + 1 : start;
  }
  while (line < end && /^:[\w-]+:(?: |$)/.test(lineText(state, line))) line++;
  return line;
}

/** In R Markdown and Quarto, `{r}` and `{python}` hold code, so the first lines of an unknown directive decide. */
function guessKind(state: StateBlock, start: number, end: number): DirectiveKind {
  const lines = Array.from({ length: Math.min(end - start, 12) }, (_, at) => lineText(state, start + at)).filter(
    Boolean,
  );
  const prose = lines.filter((text) => !/^(?:#|\/\/|--|%)/.test(text) && readsAsProse(text));
  return prose.length * 2 >= Math.max(1, lines.length) ? 'wrapper' : 'code';
}
