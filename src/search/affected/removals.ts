import type { Change } from '../../protocol/affected';
import type { Passage } from '../../protocol/passage';
import { namesOf, wordTexts } from '../../text/words';
import { changeAt, type ChangedCode, declarationsAt, type Edit } from './changedFile';

/** Something that the changed files no longer have. It may still be elsewhere in the code. */
export type Removal = { change: Change } & (
  | { kind: 'name'; name: string }
  | { kind: 'message'; wording: string }
  | { kind: 'value'; names: string[]; was: string; is: string }
);

const FLAG = /(?<![\w-])--[a-z][\da-z]*(?:-[\da-z]+)*/gi;
/** A string that is one name of several parts, as the key of a setting is. */
const QUOTED_KEY = /(?<=["'`])[a-z][\da-z]*(?:[._-]+[a-z][\da-z]*)+(?=["'`,])/gi;
const VARIABLE = /\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b/g;
/** A field, key or parameter, where it is defined. */
const KEY = /(?<=^\s*|[(,{]\s*)[a-z_][\w-]*(?=\??\s*(?::(?!:)|=(?![=>])))/gi;
const NAME_PATTERNS = [FLAG, QUOTED_KEY, VARIABLE, KEY];
const SHORTEST_NAME = 4;
/** A longer line is data, or minified. */
const LONGEST_LINE = 500;

const FEWEST_WORDS_OF_A_MESSAGE = 4;
/** What a program fills into a message. */
const PLACEHOLDER = /\$?\{[^{}]*\}|%[-+#\d.(\w)]*[a-z]|…/i;
/** A number that is no part of a name or a version, a truth value, or a short string. */
const LITERAL = /(?<![\w.])\d[\d_]*(?:\.\d+)?(?![\w.])|\b(?:true|false)\b|(?<=["'])[\w./:-]{1,30}(?=["'])/gi;
/** How far above a bare `default=5` its option may be named. */
const LINES_TO_OPTION = 4;

export function removalsIn(files: ChangedCode[]): Removal[] {
  const removals = files.flatMap((file) => [...removedNames(file), ...removedMessages(file), ...changedValues(file)]);
  // The first of each is kept.
  const key = (removal: Removal): string => (removal.kind === 'name' ? removal.name : removal.change.summary);
  return [...new Map(removals.toReversed().map((removal) => [key(removal), removal])).values()].reverse();
}

function removedNames(file: ChangedCode): Removal[] {
  const { before, linesAfter } = file.code;
  const stays = new Set(linesAfter.flatMap((line) => (line.length > LONGEST_LINE ? [] : namesIn(line))));
  const declaredAfter = new Set(file.code.after.map(({ declares }) => declares));
  return file.edits.flatMap((edit) => {
    const declared = before.flatMap(({ declares, context }) =>
      declares && context && isRemoved(edit, context.startLine) && !declaredAfter.has(declares) ? [declares] : [],
    );
    const written = codeLinesOf(edit, before)
      .flatMap(namesIn)
      .filter((name) => !stays.has(name));
    return [...declared.map((name) => name.slice(name.search(/[^.:#]*$/))), ...written]
      .filter((name) => name.length >= SHORTEST_NAME)
      .map((name) => ({ kind: 'name', name, change: changeAt(file, edit, `Removed ${name}`) }));
  });
}

function removedMessages(file: ChangedCode): Removal[] {
  const messages = (passages: Passage[]): Passage[] => passages.filter(({ kind }) => kind === 'message');
  const stays = new Set(messages(file.code.after).map(({ text }) => text));
  // Help text may move from a string into a doc comment.
  const added = wordTexts(file.edits.flatMap((edit) => edit.added).join(' ')).join(' ');
  return messages(file.code.before).flatMap(({ text, startLine, endLine }): Removal[] => {
    const edit = file.edits.find(({ oldLine, removed }) => oldLine <= endLine && startLine < oldLine + removed.length);
    const [wording] = text.split(PLACEHOLDER).sort((a, b) => b.length - a.length);
    if (!edit || stays.has(text) || wordTexts(wording).length < FEWEST_WORDS_OF_A_MESSAGE) return [];
    if (added.includes(wordTexts(wording).join(' '))) return [];
    return [{ kind: 'message', wording, change: changeAt(file, edit, `Changed the message "${wording.trim()}"`) }];
  });
}

/** A line whose only change is one literal. */
function changedValues(file: ChangedCode): Removal[] {
  const shapeOf = (line: string): string => line.replace(LITERAL, '\0').replace(/\s+/g, '');
  return file.edits.flatMap((edit) => {
    const addedByShape = new Map(edit.added.map((line, at) => [shapeOf(line), at]));
    return codeLinesOf(edit, file.code.before).flatMap((line): Removal[] => {
      const at = addedByShape.get(shapeOf(line));
      if (at === undefined) return [];
      const [olds, news] = [line, edit.added[at]].map((side) => [...side.matchAll(LITERAL)]);
      const differing = olds.flatMap((old, number) => (old[0] === news[number][0] ? [] : [[old, news[number]]]));
      if (differing.length !== 1) return [];
      const [[was, is]] = differing;
      const names = namesOfValue(file, line.slice(0, was.index), edit.newLine + at);
      if (names.length === 0 || /^v?\d+\.\d+\.\d/.test(was[0])) return [];
      const change = changeAt(file, edit, `Changed ${names[0]} from ${was[0]} to ${is[0]}`);
      return [{ kind: 'value', names, was: was[0].replaceAll('_', ''), is: is[0].replaceAll('_', ''), change }];
    });
  });
}

/** What a value may be called: by what stands before it, or else by the option or declaration that it is the default of. */
function namesOfValue({ code }: ChangedCode, start: string, line: number): string[] {
  const withoutDefault = (name: string): string => name.replace(/^default[_-]?|[_-]?default$/i, '');
  const assigned = /([\w-]+)["']?\]?(?:\s*:\s*[\w.[\]<>| ]+)?\s*(?::=|=>|[:=])\s*["']?$/.exec(start)?.[1];
  const own = [
    ...(assigned ? [withoutDefault(assigned)] : []),
    ...(start.match(FLAG) ?? []),
    ...(start.match(QUOTED_KEY) ?? []),
  ];
  if (own.some(Boolean)) return own.filter(Boolean);
  const above = code.linesAfter.slice(Math.max(0, line - 1 - LINES_TO_OPTION), line - 1).join('\n');
  const option = /default/i.test(start) ? (above.match(FLAG)?.at(-1) ?? above.match(QUOTED_KEY)?.at(-1)) : undefined;
  const declared = declarationsAt(code.after, line).find(({ context }) => context!.startLine === line)?.declares;
  return [option ?? withoutDefault(declared ?? '')].filter(Boolean);
}

/** Whether it is written so that no sentence could have it by chance. */
export function isDistinctive(name: string): boolean {
  return /[\w][._-]\w|^--/.test(name) || namesOf(name)[0]?.length > 1;
}

function namesIn(line: string): string[] {
  return NAME_PATTERNS.flatMap((pattern) => line.match(pattern) ?? []);
}

function isRemoved({ oldLine, removed }: Edit, line: number): boolean {
  return oldLine <= line && line < oldLine + removed.length;
}

/** The removed lines, less those that hold nothing but a comment. */
function codeLinesOf({ oldLine, removed }: Edit, before: Passage[]): string[] {
  const comments = before.filter(({ kind, endLine }) => kind === 'comment' && endLine >= oldLine);
  const isComment = (line: number): boolean =>
    comments.some(
      ({ startLine, endLine, context }) => startLine <= line && line <= endLine && context?.startLine !== line,
    );
  return removed.filter((text, at) => text.length <= LONGEST_LINE && !isComment(oldLine + at));
}
