import type { Passage } from '../../../protocol/passage';
import { isTooShort } from '../../prose/size';
import { packProse } from '../../prose/split';
import type { Scope } from '../outline/scopes';
import type { OutlinedFile } from '../outlinedFile';
import { passageOf } from '../passageOf';
import { addKeywords } from '../symbols/bodyWords';
import type { CommentBlock } from './blocks';
import { explainedSettings, keysAround, type ExplainedSetting } from './commentedSettings';
import { contextOfComment } from './context';
import { readMarkup, type Example } from './docMarkup';
import { withoutLicence } from './licence';
import { withoutDirectives } from './noise';
import { Subjects } from './subjects';

export interface CommentPassages {
  passages: Passage[];
  /** The first passage of the first comment on each declaration. */
  documented: Map<Scope, Passage>;
}

/** Each comment is titled with the symbol that it is about. One on any of `symbols` is kept however short it is. */
export function commentPassages(file: OutlinedFile, blocks: CommentBlock[], symbols: Set<Scope>): CommentPassages {
  const { language, source, outline, scopes } = file;
  const passages: Passage[] = [];
  const documented = new Map<Scope, Passage>();
  const subjects = new Subjects(source.text, outline, scopes, file.row.syntax.helpFollows);
  const keysAt = keysAround(file);
  for (const block of blocks) {
    const { settings, rest } = explainedSettings(block, language, () => subjects.beside(block) !== undefined);
    for (const setting of settings) {
      const keys = keysAt(source.startOf(setting.code[0].line));
      for (const passage of settingPassages(language, keys, setting)) passages.push(passage);
    }
    const { paragraphs, examples } = readMarkup(withoutDirectives(withoutLicence(rest)), block.isDoc, language);
    const texts = packProse(paragraphs);
    if (!texts.length) continue;
    const beside = subjects.beside(block);
    const subject = beside ?? subjects.holding(block);
    const documents = subject && !documented.has(subject) && canBeDocumented(subject);
    // A word or two within a function's first line is about a parameter.
    const standsForSymbol = documents && symbols.has(subject) && !(block.isTrailing && subject.isFunction);
    if (texts.length === 1 && isTooShort(texts[0].text) && !standsForSymbol) continue;

    const isNamed = beside && (block.isDoc || !beside.isLocal);
    const path = isNamed ? beside.ownPath : scopes.around(block.start)?.path;
    const context = contextOfComment(file, block, subject);
    const found = texts.map((prose) => passageOf('comment', language, path ?? [], prose, context));
    attach(examples, found);
    if (documents) {
      found[0].declares = found[0].title;
      documented.set(subject, found[0]);
    }
    for (const passage of found) passages.push(passage);
  }
  return { passages, documented };
}

function settingPassages(language: string, keys: string[], { lines, name, code }: ExplainedSetting): Passage[] {
  const { paragraphs, examples } = readMarkup(withoutDirectives(withoutLicence(lines)), false, language);
  const context = { startLine: code[0].line, endLine: code.at(-1)!.line };
  const found = packProse(paragraphs).map((prose) => passageOf('comment', language, [...keys, name], prose, context));
  if (!found.length) return found;
  found[0].declares = name;
  attach([...examples, { text: code.map(({ text }) => text.trim()).join('\n'), line: context.startLine }], found);
  return found;
}

function canBeDocumented({ declaration: { kind }, isLocal, name }: Scope): boolean {
  return kind !== 'namespace' && kind !== 'test' && !isLocal && name !== undefined;
}

/** An example belongs to the prose that leads up to it. */
function attach(examples: Example[], passages: Passage[]): void {
  let at = 0;
  for (const { text, line } of examples) {
    while (at + 1 < passages.length && passages[at + 1].startLine < line) at++;
    const passage = passages[at];
    addKeywords(passage, [text]);
  }
}
