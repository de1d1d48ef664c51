import MarkdownIt, { type Env, type StateBlock, type Token } from 'markdown-it';

/** markdown-it's block tokens, with the extensions that documentation sites use. Lines must end in LF. */
export function parseBlocks(text: string, env: Env, isMdx: boolean): Token[] {
  const parser = isMdx ? mdx : markdown;
  const tokens: Token[] = [];
  parser.block.parse(text, parser, env, tokens);
  return tokens;
}

/** markdown-it drops what lies past its own limit, so deeper text is read flat before that. */
const DEEPEST_LEVEL = 32;

const markdown = createParser();
const mdx = createParser();
mdx.block.ruler.at('code', indentedBody);

function createParser(): InstanceType<typeof MarkdownIt> {
  const parser = new MarkdownIt({ html: true, maxNesting: DEEPEST_LEVEL + 8 });
  parser.normalizeLink = (url) => url;
  parser.validateLink = () => true;
  const { ruler } = parser.block;
  ruler.before('table', 'too_deep', tooDeep);
  ruler.before('reference', 'admonition', admonition, { alt: ['paragraph'] });
  ruler.before('reference', 'container_fence', containerFence, { alt: ['paragraph', 'list', 'blockquote'] });
  ruler.before('reference', 'definition', definition, { alt: ['paragraph'] });
  return parser;
}

function tooDeep(state: StateBlock, line: number): boolean {
  if (state.level < DEEPEST_LEVEL) return false;
  pushText(state, 'inline', line, lineText(state, line).replace(/^[>*+\s-]+/, ''));
  state.line = line + 1;
  return true;
}

/** MDX has no indented code: people indent the Markdown inside a component. */
function indentedBody(state: StateBlock, line: number, endLine: number): boolean {
  if (state.sCount[line] - state.blkIndent < 4) return false;
  const outerIndent = state.blkIndent;
  state.blkIndent = state.sCount[line];
  state.level++;
  state.md.block.tokenize(state, line, endLine);
  state.level--;
  state.blkIndent = outerIndent;
  return true;
}

const ADMONITION = /^(?:!!!|\?\?\?\+?|===(?= +")) +(?:[\w -]*"(.*)"|[\w-]+(.*))/;

/** MkDocs: `??? question "Title"` or `=== "Tab"`, then an indented body. */
function admonition(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const match = '!?='.includes(firstCharacter(state, line)) && ADMONITION.exec(lineText(state, line));
  if (!match || silent) return Boolean(match);
  pushText(state, 'term', line, match[1] ?? match[2]);
  state.line = line + 1;
  pushBody(state, line + 1, endLine, state.sCount[line] + 4);
  return true;
}

/** Docusaurus, VitePress and MyST: `:::tip Title`, then a body that is not indented, then `:::`. */
function containerFence(state: StateBlock, line: number, _endLine: number, silent: boolean): boolean {
  const match = firstCharacter(state, line) === ':' && /^:{3,} *[\w{}-]*\[?([^\]{]*)/.exec(lineText(state, line));
  if (!match || silent) return Boolean(match);
  pushText(state, 'inline', line, match[1]);
  state.line = line + 1;
  return true;
}

/** `: definition` under its term, and a footnote's text. */
function definition(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const match =
    ':['.includes(firstCharacter(state, line)) && /^(?::|\[\^[^\]\s]+\]:)[ \t]+(?=\S)/.exec(lineText(state, line));
  if (!match || silent) return Boolean(match);
  if (match[0].startsWith(':')) state.push('definition', '', 0);
  const [shift, count] = [state.tShift[line], state.sCount[line]];
  state.tShift[line] += match[0].length;
  state.sCount[line] += Math.min(match[0].length, 4);
  pushBody(state, line, endLine, state.sCount[line]);
  [state.tShift[line], state.sCount[line]] = [shift, count];
  return true;
}

function pushBody(state: StateBlock, line: number, endLine: number, indent: number): void {
  const outerIndent = state.blkIndent;
  state.push('body_open', '', 1);
  state.blkIndent = indent;
  state.md.block.tokenize(state, line, endLine);
  state.blkIndent = outerIndent;
  state.push('body_close', '', -1);
}

function pushText(state: StateBlock, type: string, line: number, content: string): void {
  const token = state.push(type, '', 0);
  token.content = content;
  token.map = [line, line + 1];
}

function firstCharacter(state: StateBlock, line: number): string {
  return state.src[state.bMarks[line] + state.tShift[line]];
}

function lineText(state: StateBlock, line: number): string {
  return state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);
}
