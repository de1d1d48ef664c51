import type { ParsedFile, Passage } from '../../protocol/passage';
import type { DocumentBlock, Document } from './blocks';
import { withoutContents } from './contents';
import { answerBlocksOf } from '../faq/answer';
import { cutAtLabels } from '../faq/candidates';
import { detectEntries, type DetectedEntry } from '../faq/detect';
import { markedEntries } from '../faq/duplicateMarks';
import { isFaqFile, isFormPath, isStockSection, wordCount } from '../faq/wording';
import { encloses, HeadingTrail, titleOf } from './headingTrail';
import { bodiesOf } from './sections';

export interface DocumentFile {
  path: string;
  /** From `languageOf`. */
  language: string;
  /** The user says that the whole file is a FAQ. */
  faq?: boolean;
  /** False leaves out symbols and messages, and the words of bodies. */
  code?: boolean;
}

/** Most readers yield blocks. One whose file holds several languages makes the passages itself. */
export type DocumentReader = (text: string, file: DocumentFile) => Document | Promise<ParsedFile>;

/** The passages and FAQ entries of a document in any markup. */
export function passagesOf(document: Document, { path, language, faq }: DocumentFile): ParsedFile {
  const parsed: ParsedFile = { passages: [], faqEntries: [], generated: document.generated, problems: [] };
  if (document.dated) parsed.dated = true;
  const blocks = withoutContents(document.blocks.flatMap(cutAtLabels));
  const entries = isFormPath(path) && !faq ? [] : detectEntries(blocks, faq || isFaqFile(path, blocks));
  const marked = markedEntries(document.duplicateMarks, blocks, entries);
  const headings = new HeadingTrail();
  let titles: string[] = [];
  let heading: DocumentBlock | undefined;
  let section: DocumentBlock[] = [];

  /** Words that are no passage by themselves. They find the next one. */
  let spareWords = document.keywords ? [document.keywords] : [];

  function add(passage: Passage): void {
    if (spareWords.length) addKeywords(passage, spareWords);
    spareWords = [];
    parsed.passages.push(passage);
  }

  function endSection(next?: DocumentBlock): void {
    // Text that only repeats its heading says nothing.
    if (section.length === 1 && section[0].text === heading?.text && !section[0].code?.includes('\n')) section = [];
    let path = titles;
    const isBare = heading?.kind === 'heading' && !section.length && !(next && encloses(heading, next));
    if (heading && (titleOf(heading.text) !== heading.text || (isBare && isSentence(heading.text)))) {
      // It is prose that was set as a heading, and would be lost as a title that is cut short or has no passages.
      if (!section.length) path = titles.slice(0, -1);
      section.unshift(heading);
    } else if (heading && isBare && !isStockSection(heading.text)) {
      spareWords.push(heading.text);
    }
    for (const body of bodiesOf(section, heading !== undefined && section.some(isAnswer))) {
      add({ kind: 'doc', language, title: path.at(-1) ?? '', trail: path.slice(0, -1), ...body });
    }
    [heading, section] = [undefined, []];
  }

  function addEntry(entry: DetectedEntry, trail: string[]): void {
    const { question, asking, answer } = entry;
    const faqEntry = parsed.faqEntries.length;
    parsed.faqEntries.push({
      question,
      language,
      trail,
      // The cells of a row may each wrap, so the question can start below its answer or end below it.
      startLine: Math.min(asking.startLine, answer[0]?.startLine ?? Infinity),
      endLine: Math.max(asking.endLine, answer.at(-1)?.endLine ?? 0),
      answer: answerBlocksOf(answer),
      duplicateAllowed: marked.has(entry),
    });
    for (const body of bodiesOf(answer, true)) {
      add({ kind: 'faq', language, title: question, trail, ...body, faqEntry });
    }
  }

  for (let at = 0, nextEntry = 0; at < blocks.length; at++) {
    const block = blocks[at];
    const entry = entries[nextEntry]?.start === at ? entries[nextEntry++] : undefined;
    const isTitle = block.kind === 'heading' || block.kind === 'signature';
    if (headings.visit(block) || entry) {
      endSection(block);
      titles = headings.titles;
    }
    if (entry) addEntry(entry, isTitle ? titles.slice(0, -1) : titles);
    if (entry?.answer.length) at = entry.end - 1;
    else if (isTitle) heading = block;
    else section.push(block);
  }
  endSection();
  const last = parsed.passages.at(-1);
  if (last && spareWords.length) addKeywords(last, spareWords);
  return parsed;
}

function addKeywords(passage: Passage, words: readonly string[]): void {
  passage.keywords = [...(passage.keywords ? [passage.keywords] : []), ...words].join('\n');
}

const SHORTEST_SENTENCE_WORDS = 6;

function isSentence(text: string): boolean {
  return wordCount(text) >= SHORTEST_SENTENCE_WORDS || (wordCount(text) >= 3 && /[.!]$/.test(text));
}

/** Whether a few words say something, as "No." does, and do not just lead to what was left out, as "See:" does. */
function isAnswer({ text }: DocumentBlock): boolean {
  return /[\p{L}\p{N}\p{Extended_Pictographic}✓✗]/u.test(text) && !/[:：]$/.test(text);
}
