import { affectedVerdict, byChange, SORT_LABELS } from '../common/affected';
import type { AffectedResponse } from '../protocol/affected';
import type { FaqHit, FaqResponse } from '../protocol/faq';
import type { Hit, Place, SearchResponse } from '../protocol/search';
import { isSaidByCode, numberedLines } from './numberedLines';
import { plainAnswer } from './plainAnswer';
import { printableLine, printableText } from './printable';

/** What an agent's paths are relative to. With several roots, they are given in full. */
export interface AgentRoots {
  roots: readonly string[];
}

export const SEARCH_TOOL_DESCRIPTION =
  "Search by meaning what people wrote in the workspace: docs, comments, and the code's names, messages and test " +
  'titles. Ask in plain words how, why or where something happens, give an identifier, or paste an error. Returns the ' +
  'best passages, each cited as path:lines with a few lines of its code. For a pattern in code, use a text search. ' +
  'Optional operators: in:docs, in:comments, in:code, lang:go, path:src/**, not:word, "exact phrase".';

export const FAQ_TOOL_DESCRIPTION =
  "Answer a question from the workspace's own FAQ. Returns the whole entry, cited as path:lines, or says that the " +
  'FAQ has no answer and lists the closest questions.';

export const AFFECTED_TOOL_DESCRIPTION =
  'After changing code, list the comments and docs that may now be wrong. Give the output of git diff. First come ' +
  'those that still name a removed symbol, flag, setting, message or default, then those closest to what changed.';

/** An agent pays for each token, and can read the rest at the cited lines. */
const MAX_ANSWER_LENGTH = 4000;
const MAX_COPIES = 3;

// A blank line and then a place start a hit. So nothing from the workspace may break a line of a heading or a note.

/** Search results as compact text for a language model. */
export function searchText(response: SearchResponse, where: AgentRoots): string {
  const { hits, answer, closest, weak, notes, noPassages } = response;
  if (noPassages) return printableLine(noPassages);
  const advice = 'Try other words, or a text search.';
  const verdict = hits.length === 0 ? [`No results. ${advice}`] : weak ? [`Nothing matches well. ${advice}`] : [];
  const card = answer ? [`The FAQ answers this at ${entryLine(answer, where)}`] : [];
  if (closest) card.push(`The FAQ's closest question, which may not answer this, is at ${entryLine(closest, where)}`);
  return [...notes.map(printableLine), ...verdict, ...card, ...hits.map((hit) => hitText(hit, where))].join('\n\n');
}

/** A FAQ answer as compact text. The closest entries come without their answers, so none is taken for one. */
export function faqText({ answer, related, unsure, entryCount }: FaqResponse, where: AgentRoots): string {
  if (!entryCount) return 'No FAQ was found in this workspace. Search all comments and docs instead.';
  const others = related.map((entry) => entryLine(entry, where));
  const list = others.length > 0 ? [[answer ? 'Related questions:' : 'Closest questions:', ...others].join('\n')] : [];
  const hint = unsure ? ' The first question below may answer it: read its lines to see.' : '';
  const first = answer ? answerText(answer, where) : `The FAQ has no confident answer to this question.${hint}`;
  return [first, ...list].join('\n\n');
}

/** The passages that a diff affects, under their changes. */
export function affectedText(response: AffectedResponse, where: AgentRoots): string {
  const groups = byChange(response.hits).flatMap((hits) => {
    const [{ sort, change }] = hits;
    const heading = `${printableLine(change.summary)} (${cite(change, where)}). ${SORT_LABELS[sort]}:`;
    return [heading, ...hits.map((hit) => hitText(hit, where))];
  });
  return [...response.notes.map(printableLine), affectedVerdict(response), ...groups].join('\n\n');
}

function hitText(hit: Hit, where: AgentRoots): string {
  const title = [...hit.trail, hit.title].filter((part) => part !== '').join(' > ');
  const copies = hit.alsoAt.slice(0, MAX_COPIES).map((place) => cite(place, where));
  if (hit.alsoAt.length > MAX_COPIES) copies.push(`${hit.alsoAt.length - MAX_COPIES} more`);
  const head = `${cite(hit, where)} [${hit.kind}] ${printableLine(title)}`.trimEnd();
  return [
    head,
    ...(isSaidByCode(hit) ? [] : [printableText(hit.text).replaceAll('\n', '\n  ')]),
    ...numberedLines(hit.context),
    ...(copies.length > 0 ? [`Also at: ${copies.join(', ')}`] : []),
  ].join('\n');
}

function answerText(entry: FaqHit, where: AgentRoots): string {
  const whole = plainAnswer(entry.blocks);
  const isLong = whole.length > MAX_ANSWER_LENGTH;
  const text = isLong ? `${whole.slice(0, MAX_ANSWER_LENGTH)}\n[Cut here. Read the cited lines for the rest.]` : whole;
  return `${cite(entry, where)}\nQ: ${printableLine(entry.title)}\nA: ${printableText(text)}`;
}

function entryLine(entry: FaqHit, where: AgentRoots): string {
  return `${cite(entry, where)} ${printableLine(entry.title)}`;
}

function cite({ root, path, cell, startLine, endLine }: Place, { roots }: AgentRoots): string {
  const file = printableLine(roots.length > 1 ? `${root.replace(/[\\/]$/, '')}/${path}` : path);
  const lines = endLine > startLine ? `${startLine}-${endLine}` : `${startLine}`;
  return cell === undefined ? `${file}:${lines}` : `${file} (cell ${cell + 1}):${lines}`;
}
