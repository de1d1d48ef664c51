import assert from 'node:assert/strict';
import { placeOf } from '../../src/passages/prose/prose';
import type { ParsedFile, Passage } from '../../src/protocol/passage';

/** What holds for any file that a reader is given. `sourceOf` gives the text in which a passage's lines count. */
export function checkParsedFile(text: string, parsed: ParsedFile, sourceOf = (_cell?: number) => text) {
  assert.deepEqual(
    parsed.problems.filter((problem) => problem.startsWith('It could not be read as')),
    [],
    'the reader threw',
  );
  const linesByCell = new Map<number | undefined, string[]>();
  for (const passage of parsed.passages) {
    if (!linesByCell.has(passage.cell)) linesByCell.set(passage.cell, sourceOf(passage.cell).split(/\r\n?|\n/));
    checkPassage(passage, linesByCell.get(passage.cell));
    if (passage.faqEntry !== undefined) assert.ok(parsed.faqEntries[passage.faqEntry], 'its FAQ entry is missing');
  }
}

function checkPassage(passage: Passage, lines: string[]) {
  const { text, anchors, startLine, endLine } = passage;
  const expect = (holds: boolean, what: string) => holds || assert.fail(`${what}: ${JSON.stringify(passage)}`);
  expect(text !== '' && text === text.trim(), 'the text is empty or has space around it');
  expect((text.match(/[^\s\0]+/g) ?? []).length <= 70, 'the text is too long');
  expect(1 <= startLine && startLine <= endLine && endLine <= lines.length, 'the lines are not in the file');
  expect(anchors[0] === 0 && anchors.length % 3 === 0, 'the anchors are malformed');
  for (let at = 3; at < anchors.length; at += 3) expect(anchors[at] > anchors[at - 3], 'the anchors do not rise');

  const { context } = passage;
  if (context) {
    const isInFile = 1 <= context.startLine && context.startLine <= context.endLine && context.endLine <= lines.length;
    expect(isInFile, 'the context is not in the file');
  }

  let standsForMarkupUntil = 0;
  for (const { 0: letter, index } of text.matchAll(/[\p{L}\p{N}]/gu)) {
    const { line, column } = placeOf(passage, index);
    expect(startLine <= line && line <= endLine, `offset ${index} lies outside the passage's lines`);
    if (index < standsForMarkupUntil || lines[line - 1].startsWith(letter, column - 1)) continue;
    // An entity, an escape or a variable stands for letters that the file does not hold there.
    const run = anchors.findLastIndex((offset, at) => at % 3 === 0 && offset <= index);
    let differs = anchors[run];
    const columnOf = (offset: number) => anchors[run + 2] + offset - anchors[run];
    while (
      differs < index &&
      text[differs] === lines[line - 1][columnOf(differs) - 1]?.replace(/\s/, ' ').replace('\0', text[differs])
    )
      differs++;
    // An endless word is cut anywhere, even inside a variable's value.
    const startsInValue = run === 0 && /[\\{|@]\S{1,20}$/.test(lines[line - 1].slice(0, columnOf(0)));
    const standsAtMarkup = (offset: number) =>
      /(?:&#?\w*|[\\{|@]|^['.].*)$/.test(lines[line - 1].slice(0, columnOf(offset)));
    expect(
      standsAtMarkup(differs) || standsAtMarkup(anchors[run]) || startsInValue,
      `offset ${index} is not at ${line}:${column}`,
    );
    standsForMarkupUntil = anchors[run + 3] ?? text.length;
  }
}
