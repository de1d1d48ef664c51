// The statements of a file that belong to no declaration with a passage, such as the steps of a script.
import type { LineRange, Passage } from '../../../protocol/passage';
import { catalogueRoleOf } from '../catalogues/paths';
import { mergeSpans, SpanCursor, type Span } from '../outline/outline';
import type { Scope } from '../outline/scopes';
import type { OutlinedFile } from '../outlinedFile';
import { passageOf } from '../passageOf';
import { matchAt, oneOf, oneWordOf, raw } from '../patterns';
import { addKeywords, addWords } from './bodyWords';
import { lineFrom } from './signature';

/** Lines with no comment or declaration between them. */
interface Stretch extends LineRange {
  lines: { start: number; words: string[] }[];
}

/**
 * Lets the names in such statements find the comment above them. Where there is none, a stretch that has a name which
 * nothing else in the file has becomes a symbol, and those are returned. `taken` have passages of their own.
 */
export function looseCodePassages(
  file: OutlinedFile,
  passages: Passage[],
  owners: Map<Scope, Passage>,
  taken: Span[],
): Passage[] {
  if (catalogueRoleOf(file.path)) return [];
  const comments = new Map<number | undefined, Passage>();
  for (const passage of passages) if (passage.kind === 'comment') comments.set(passage.context?.startLine, passage);
  const { stretches, preamble } = stretchesOf(file, declaredSpans(file, owners), taken, (line) => comments.has(line));
  const found: Passage[] = [];
  let known: Set<string> | undefined;
  // What a file imports is found where it is declared.
  const isNew = (word: string): boolean =>
    COMPOUND.test(word) && !FRAMES_FILE.test(word) && !(known ??= namesIn(passages, preamble)).has(word);
  for (const { startLine, endLine, lines } of stretches) {
    const words = [...new Set(lines.flatMap(({ words }) => words))];
    const comment = comments.get(startLine);
    if (comment) addKeywords(comment, words);
    const line = comment || found.length >= MOST_PASSAGES ? undefined : lines.find(({ words }) => words.some(isNew));
    const prose = line && lineFrom(file, line.start);
    if (!prose?.text) continue;
    const path = file.scopes.around(line!.start)?.path ?? [];
    const passage = passageOf('symbol', file.language, path, prose, { startLine: prose.anchors[1], endLine });
    addKeywords(passage, words);
    for (const word of words) known!.add(word);
    found.push(passage);
  }
  return found;
}

/** A name of several words, which a person would search for as it is written. */
const COMPOUND = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]/;
const FRAMES_FILE = /^define(?:Component|Props|Emits|Config)$/;
/** Past these, it is a table of data. */
const [MOST_PASSAGES, MOST_LINES_READ] = [40, 2000];
const LONGEST_STRETCH = 20;

function namesIn(passages: Passage[], preamble: string[]): Set<string> {
  const all = passages.map(({ title, text, keywords = '' }) => `${title} ${text} ${keywords}`);
  return new Set(
    all
      .concat(preamble)
      .join(' ')
      .match(/\w{3,}/g),
  );
}

const ONLY_CLOSES = /^\s*[)\]}]+[,;]?$|^\s*\} from /;
const PREAMBLE_WORD = oneWordOf(`import from use using package namespace module require require_once require_relative
  include include_once extern alias open library part declare defined option apply where`);
/** Imports, attributes and the like, which many files have. Deeper lines below one are part of it. */
const PREAMBLE = new RegExp(
  oneOf(
    raw`(?:pub(?:\(\w+\))? |global )?${PREAMBLE_WORD}\b`,
    raw`export (?:type )?[{*]|export default \w+;?\n|(?:module\.)?exports\b|__\w+__|(?:const )?_?log(?:ger)? =|[#@[<]`,
    raw`.{0,200}\b(?:require|import)\(`,
  ),
  'y',
);

function stretchesOf(
  { source }: OutlinedFile,
  declarations: Span[],
  taken: Span[],
  isCommented: (line: number) => boolean,
): { stretches: Stretch[]; preamble: string[] } {
  const declared = new SpanCursor(declarations);
  const holes = new SpanCursor(taken);
  const stretches: Stretch[] = [];
  const preamble: string[] = [];
  let preambleIndent = Infinity;
  let open: Stretch | undefined;
  for (let line = 1, read = 0; line <= source.lineCount && read < MOST_LINES_READ; line++, read++) {
    const head = source.headOf(line);
    const indent = head.search(/\S/);
    // A comment speaks only of the paragraph below it.
    if (indent < 0 && open && isCommented(open.startLine)) open = undefined;
    if (indent < 0) continue;
    const start = source.startOf(line) + indent;
    const end = source.startOf(line) + head.length;
    const [declaration, hole] = [declared.from(start), holes.from(start)];
    const skipped = declaration && declaration.start < end ? declaration : hole && hole.start <= start && hole;
    if (skipped) {
      line = Math.max(line, source.lineAt(skipped.end - 1));
      open = undefined;
      continue;
    }
    if (ONLY_CLOSES.test(head)) continue;
    if (indent <= preambleIndent) preambleIndent = matchAt(PREAMBLE, source.text, start) ? indent : Infinity;
    if (indent >= preambleIndent) {
      preamble.push(head);
      continue;
    }

    const words = new Set<string>();
    addWords(source.text.slice(start, Math.min(end, hole?.start ?? end)), words);
    if (hole && hole.end < end) addWords(source.text.slice(hole.end, end), words);
    if (!open || line - open.startLine >= LONGEST_STRETCH) {
      open = { startLine: line, endLine: line, lines: [] };
      stretches.push(open);
    }
    open.endLine = line;
    open.lines.push({ start, words: [...words] });
  }
  return { stretches, preamble };
}

/** What has a passage, or was judged not to be worth one. A script's variables are part of its steps. */
function declaredSpans({ scopes, row, source }: OutlinedFile, owners: Map<Scope, Passage>): Span[] {
  const spans: Span[] = [];
  const heads: Span[] = [];
  const isCompiled = row.grammar !== undefined && !row.grammar.comments;
  for (const scope of scopes.all) {
    const { kind, start } = scope.declaration;
    if (start < (spans.at(-1)?.end ?? 0)) continue;
    if (kind === 'namespace') heads.push({ start, end: source.startOf(source.lineAt(start) + 1) - 1 });
    else if (owners.has(scope) || ((kind !== 'value' || isCompiled) && scope.name)) spans.push(scope.declaration);
  }
  return mergeSpans(spans, heads);
}
