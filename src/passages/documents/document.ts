import type { ParsedFile } from '../../protocol/passage';
import type { DocumentBlock, Document } from './blocks';
import { withoutContents } from './contents';
import { answerBlockOf } from '../faq/answer';
import { cutAtLabels } from '../faq/candidates';
import { detectEntries, type DetectedEntry } from '../faq/detect';
import { markedEntries } from '../faq/duplicateMarks';
import { isFaqFile, isFormPath } from '../faq/wording';
import { encloses, HeadingTrail, titleOf } from './headingTrail';
import { bodiesOf } from './sections';

export interface DocumentFile {
  path: string;
  /** From `languageOf`. */
  language: string;
  /** The user says that the whole file is a FAQ. */
  faq?: boolean;
}

/** Most readers yield blocks. One whose file holds several languages makes the passages itself. */
export type DocumentReader = (text: string, file: DocumentFile) => Document | Promise<ParsedFile>;

/** The passages and FAQ entries of a document in any markup. */
export function passagesOf(document: Document, { path, language, faq }: DocumentFile): ParsedFile {
  const parsed: ParsedFile = { passages: [], faqEntries: [], generated: document.generated, problems: [] };
  const blocks = withoutContents(document.blocks.flatMap(cutAtLabels));
  const entries = isFormPath(path) && !faq ? [] : detectEntries(blocks, faq || isFaqFile(path, blocks));
  const marked = markedEntries(document.duplicateMarks, blocks, entries);
  const headings = new HeadingTrail();
  let titles: string[] = [];
  let heading: DocumentBlock | undefined;
  let section: DocumentBlock[] = [];

  function endSection(next?: DocumentBlock): void {
    // Search finds a heading as the title of its passages. One with nothing under it, or one so long that the title
    // is cut short, would be lost, so it becomes text too.
    const isBare = heading && !section.length && !(next && encloses(heading, next));
    if (heading && (isBare || titleOf(heading.text) !== heading.text)) section.unshift(heading);
    for (const body of bodiesOf(section, heading)) {
      parsed.passages.push({ kind: 'doc', language, title: titles.at(-1) ?? '', trail: titles.slice(0, -1), ...body });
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
      startLine: asking.startLine,
      endLine: (answer.at(-1) ?? asking).endLine,
      answer: answer.map(answerBlockOf),
      duplicateAllowed: marked.has(entry),
    });
    for (const body of bodiesOf(answer, asking, true)) {
      parsed.passages.push({ kind: 'faq', language, title: question, trail, ...body, faqEntry });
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
  return parsed;
}
