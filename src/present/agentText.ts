import type { FaqHit, FaqResponse } from '../protocol/faq';
import type { AnswerBlock } from '../protocol/passage';
import type { Hit, Place, SearchResponse } from '../protocol/search';
import { printableLine, printableText } from './printable';

/** What an agent's paths are relative to. With several roots, they are given in full. */
export interface AgentContext {
  roots: readonly string[];
}

export const SEARCH_TOOL_DESCRIPTION =
  'Search the comments and docs of the workspace by meaning. Ask in plain words how or why something works, or give ' +
  'an identifier or error code. Returns the best passages, each cited as path:lines. Code itself is not searched. ' +
  'Optional operators: in:docs, in:comments, in:faq, lang:go, path:src/**, not:word, "exact phrase".';

export const FAQ_TOOL_DESCRIPTION =
  "Answer a question from the workspace's own FAQ. Returns the whole entry, cited as path:lines, or says that the " +
  'FAQ has no answer and lists the closest questions.';

/** An agent pays for each token, and can read the rest at the cited lines. */
const MAX_ANSWER_LENGTH = 4000;
const MAX_COPIES = 3;

// A blank line and then a place start a hit. So nothing from the workspace may break a line of a heading or a note.

/** Search results as compact text for a language model. */
export function searchText({ hits, answer, weak, notes, noPassages }: SearchResponse, context: AgentContext): string {
  if (noPassages) return printableLine(noPassages);
  const advice = 'Only comments and docs are searched, so try other words, or a text search for code.';
  const verdict = hits.length === 0 ? [`No results. ${advice}`] : weak ? [`Nothing matches well. ${advice}`] : [];
  const card = answer ? [`The FAQ answers this at ${entryLine(answer, context)}`] : [];
  return [...notes.map(printableLine), ...verdict, ...card, ...hits.map((hit) => hitText(hit, context))].join('\n\n');
}

/** A FAQ answer as compact text. The closest entries come without their answers, so none is taken for one. */
export function faqText({ answer, related, entryCount }: FaqResponse, context: AgentContext): string {
  if (!entryCount) return 'No FAQ was found in this workspace. Search all comments and docs instead.';
  const others = related.map((entry) => entryLine(entry, context));
  const list = others.length > 0 ? [[answer ? 'Related questions:' : 'Closest questions:', ...others].join('\n')] : [];
  const first = answer ? answerText(answer, context) : 'The FAQ has no confident answer to this question.';
  return [first, ...list].join('\n\n');
}

/** An answer's blocks as plain text, with code indented and each link's target after its text. */
export function plainAnswer(blocks: AnswerBlock[]): string {
  const texts = blocks.map(({ kind, spans }, i) => {
    const text = spans
      .map(({ text, href }, at) => (href && href !== text && href !== spans[at + 1]?.href ? `${text} <${href}>` : text))
      .join('');
    const gap = i === 0 ? '' : kind === 'item' && blocks[i - 1].kind === 'item' ? '\n' : '\n\n';
    return gap + (kind === 'code' ? text.trimEnd().replace(/^(?=.)/gm, '    ') : kind === 'item' ? `- ${text}` : text);
  });
  return texts.join('');
}

function hitText(hit: Hit, context: AgentContext): string {
  const title = [...hit.trail, hit.title].filter((part) => part !== '').join(' > ');
  const copies = hit.alsoAt.slice(0, MAX_COPIES).map((place) => cite(place, context));
  if (hit.alsoAt.length > MAX_COPIES) copies.push(`${hit.alsoAt.length - MAX_COPIES} more`);
  const head = `${cite(hit, context)} [${hit.kind}] ${printableLine(title)}`.trimEnd();
  return [
    head,
    printableText(hit.text).replaceAll('\n', '\n  '),
    ...(copies.length > 0 ? [`Also at: ${copies.join(', ')}`] : []),
  ].join('\n');
}

function answerText(entry: FaqHit, context: AgentContext): string {
  const whole = plainAnswer(entry.blocks);
  const isLong = whole.length > MAX_ANSWER_LENGTH;
  const text = isLong ? `${whole.slice(0, MAX_ANSWER_LENGTH)}\n[Cut here. Read the cited lines for the rest.]` : whole;
  return `${cite(entry, context)}\nQ: ${printableLine(entry.title)}\nA: ${printableText(text)}`;
}

function entryLine(entry: FaqHit, context: AgentContext): string {
  return `${cite(entry, context)} ${printableLine(entry.title)}`;
}

function cite({ root, path, cell, startLine, endLine }: Place, { roots }: AgentContext): string {
  const file = printableLine(roots.length > 1 ? `${root.replace(/[\\/]$/, '')}/${path}` : path);
  const lines = endLine > startLine ? `${startLine}-${endLine}` : `${startLine}`;
  return cell === undefined ? `${file}:${lines}` : `${file} (cell ${cell + 1}):${lines}`;
}
