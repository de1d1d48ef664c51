import MarkdownIt, { type Env, type StateBlock, type Token } from 'markdown-it';
import { firstCharacter, lineText, pushBody, pushText } from './blockState';
import { admonition, containerFence, fencedDirective } from './dialects/directives';

/** markdown-it's block tokens, with the extensions that documentation sites use. Lines must end in LF. */
export function parseBlocks(text: string, env: Env, indentsProse: boolean): Token[] {
  const parser = indentsProse ? mdx : markdown;
  const tokens: Token[] = [];
  parser.block.parse(text, parser, env, tokens);
  return tokens;
}

/** markdown-it drops what lies past its own limit, so deeper text is read flat before that. */
const DEEPEST_LEVEL = 32;
const INTERRUPTS_ALL = ['paragraph', 'reference', 'blockquote', 'list'];

const quoteRule = originalRule('blockquote');
const markdown = createParser();
const mdx = createParser();
mdx.block.ruler.at('code', indentedBody);

function createParser(): InstanceType<typeof MarkdownIt> {
  const parser = new MarkdownIt({ html: true, maxNesting: DEEPEST_LEVEL + 8 });
  parser.normalizeLink = (url) => url;
  parser.validateLink = () => true;
  const { ruler } = parser.block;
  ruler.before('table', 'too_deep', tooDeep);
  ruler.at('blockquote', boundedQuote, { alt: INTERRUPTS_ALL });
  ruler.before('fence', 'directive', fencedDirective, { alt: INTERRUPTS_ALL });
  ruler.before('reference', 'admonition', admonition, { alt: ['paragraph'] });
  ruler.before('reference', 'container_fence', containerFence, { alt: ['paragraph', 'list', 'blockquote'] });
  ruler.before('reference', 'definition', definition, { alt: ['paragraph'] });
  return parser;
}

function originalRule(name: string): typeof boundedQuote {
  const { ruler } = new MarkdownIt().block;
  ruler.enableOnly([name]);
  return ruler.getRules('')[0];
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

/** A quote ends once it has gone on with `>` this many times after lines without. */
const MOST_RESUMPTIONS = 4;

/**
 * markdown-it looks for a quote's end past any lines without `>`, and only then finds out whether they belong to it.
 * Where they do not, each next quote would read the rest of the file again.
 */
function boundedQuote(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  if (firstCharacter(state, line) !== '>') return false;
  let end = line + 1;
  for (let resumptions = 0; !silent && end < endLine && !state.isEmpty(end); end++) {
    const resumes = firstCharacter(state, end) === '>' && firstCharacter(state, end - 1) !== '>';
    if (resumes && ++resumptions > MOST_RESUMPTIONS) break;
  }
  return quoteRule(state, line, end, silent);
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
