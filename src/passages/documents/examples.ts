import type { LineRange } from '../../protocol/passage';
import { lineRangeOf, sliceProse, type Prose } from '../prose/prose';
import { isTooShort } from '../prose/size';
import { MOST_LINES, packProse } from '../prose/split';
import type { DocumentBlock } from './blocks';
import { isBoldTitle } from './boldTitles';

/** A passage without its title. */
export interface Body extends Prose, LineRange {
  keywords?: string;
  context?: LineRange;
}

/** Examples that follow each other, such as a command and its output, share a context of up to this many lines. */
const MOST_JOINED_LINES = 12;

/** Gives each text of a section what it speaks of: the example, list or table among `blocks` that follows it. */
export function withExamples(texts: readonly Prose[], blocks: readonly DocumentBlock[]): Body[] {
  const examples = blocks.filter(({ kind }) => kind === 'code');
  const bodies: Body[] = [];
  const titleLength = blocks.length && isBoldTitle(blocks[0]) ? blocks[0].text.length : 0;
  let next = 0;
  texts.forEach((text, at) => {
    const first = next;
    while (next < examples.length && !(firstLineOf(texts[at + 1]) < examples[next].startLine)) next++;
    bodies.push(...cutBetweenExamples(text, examples.slice(first, next), at ? 0 : titleLength));
  });
  addAnnouncedBlocks(bodies, blocks);
  return bodies;
}

/** The sentences within an example, each with its own lines of code. */
export function remarkBodiesOf({ remarks }: DocumentBlock): Body[] {
  return (remarks?.all ?? []).flatMap(({ paragraphs, code, context }) =>
    packProse(paragraphs).map((prose) => ({
      ...prose,
      ...lineRangeOf(prose),
      ...(context && { keywords: code, context }),
    })),
  );
}

function firstLineOf(text: Prose | undefined): number {
  return text ? text.anchors[1] : Infinity;
}

/** A hit shows one example, so the words that lead up to a second one start a passage of their own. */
function cutBetweenExamples(text: Prose, examples: readonly DocumentBlock[], titleLength: number): Body[] {
  const bodies: Body[] = [];
  let [start, first] = [0, 0];
  for (let at = 1; at < examples.length; at++) {
    const [cut, leadEnd] = [offsetAfter(text, examples[at - 1].endLine), offsetAfter(text, examples[at].endLine)];
    const lead = text.text.slice(cut, leadEnd);
    if (cut === start || text.text[cut - 1] !== '\n' || !leadsByItself(lead)) continue;
    // After a title and its example, words describe that example, unless all they do is announce the next.
    if (cut === titleLength + 1 && !/^.*:\s*$/.test(lead)) continue;
    bodies.push(bodyOf(sliceProse(text, start, cut), examples.slice(first, at)));
    [start, first] = [cut, at];
  }
  return [...bodies, bodyOf(start ? sliceProse(text, start) : text, examples.slice(first))];
}

/** "Or:" and the name of a tab mean nothing without the words before them. */
function leadsByItself(lead: string): boolean {
  return !isTooShort(lead) || /^(?!or\b)\S+ \S+:\s*$/i.test(lead);
}

/** Where the part of a text starts that lies below a line of the file. */
function offsetAfter({ text, anchors }: Prose, line: number): number {
  for (let at = 0; at < anchors.length; at += 3) if (anchors[at + 1] > line) return anchors[at];
  return text.length;
}

function bodyOf(prose: Prose, examples: readonly DocumentBlock[]): Body {
  const body: Body = { text: prose.text, anchors: prose.anchors, ...lineRangeOf(prose) };
  if (!examples.length) return body;
  body.keywords = examples.map(({ code }) => code).join('\n');
  if (body.keywords !== body.text) body.context = contextAmong(examples, body);
  for (const example of examples) {
    if (example.endLine - body.startLine < MOST_LINES) body.endLine = Math.max(body.endLine, example.endLine);
    if (body.endLine - example.startLine < MOST_LINES) body.startLine = Math.min(body.startLine, example.startLine);
  }
  return body;
}

/** An example above the text counts only if none comes after its start. */
function contextAmong(examples: readonly DocumentBlock[], { startLine }: LineRange): LineRange {
  const following = examples.filter(({ endLine }) => endLine >= startLine);
  const ranges = (following.length ? following : examples.slice(-1)).map((example) => example.codeLines ?? example);
  const last = ranges.findLast(({ endLine }) => endLine - ranges[0].startLine < MOST_JOINED_LINES) ?? ranges[0];
  return { startLine: ranges[0].startLine, endLine: last.endLine };
}

/** Long items and rows are passages of their own, so the paragraph that announces them would be shown without them. */
function addAnnouncedBlocks(bodies: readonly Body[], blocks: readonly DocumentBlock[]): void {
  let at = 0;
  for (const body of bodies) {
    const { startLine, endLine } = lineRangeOf(body);
    while (blocks[at]?.endLine <= endLine) at++;
    // Some of a list may have fitted in.
    let lead = at - 1;
    while (lead > 0 && blocks[lead].startLine > startLine && isListed(blocks[lead], blocks[at])) lead--;
    const isAnnounced = at < blocks.length && lead >= 0 && blocks[at].startLine > endLine;
    if (body.context || !isAnnounced || !announces(blocks[lead], blocks[lead + 1])) continue;
    const first = blocks[lead + 1];
    let end = at;
    while (end + 1 < blocks.length && end - at < MOST_JOINED_LINES && goesOn(first, blocks[end + 1])) end++;
    if (blocks[at] === first || goesOn(first, blocks[at])) {
      body.context = { startLine: blocks[at].startLine, endLine: blocks[end].endLine };
    }
  }
}

function isListed({ item, depth }: DocumentBlock, next: DocumentBlock | undefined): boolean {
  return item !== undefined && next?.item !== undefined && depth >= next.depth;
}

function announces(lead: DocumentBlock, next: DocumentBlock): boolean {
  if (lead.kind !== 'paragraph' || next.kind === 'rule' || next.kind === 'heading') return false;
  if (lead.item && next.depth <= lead.depth) return false;
  return next.item !== undefined || /[:：]$/.test(lead.text);
}

/** Whether a block belongs to the list, table or definitions that `first` opens. */
function goesOn(first: DocumentBlock, block: DocumentBlock): boolean {
  if (block.depth !== first.depth) return block.depth > first.depth;
  return first.item ? block.item !== undefined : first.kind !== 'paragraph' && block.kind === first.kind;
}
