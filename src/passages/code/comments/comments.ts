import type { ParsedFile, Passage } from '../../../protocol/passage';
import { lineRangeOf } from '../../prose/prose';
import { splitProse } from '../../prose/split';
import { blocksOf } from './blocks';
import { readMarkup, type Example } from './docMarkup';
import { withoutLicence } from './licence';
import { saysGenerated, withoutDirectives } from './noise';
import type { CodeOutline } from '../outline/outline';
import { Titles } from './titles';
import { withOutline } from '../outline/withOutline';

export interface CodeFile {
  path: string;
  text: string;
  language: string;
}

/** The comments and docstrings of a source file, each titled with the symbol that it is about. */
export async function readComments(file: CodeFile): Promise<ParsedFile> {
  // Lines and columns stay as they are, and no grammar has to know of carriage returns.
  const text = file.text.replace(/\r\n?/g, '\n');
  return withOutline(text, file.language, (outline) => passagesOf(text, file.language, outline));
}

function passagesOf(text: string, language: string, outline: CodeOutline): ParsedFile {
  const passages: Passage[] = [];
  const titles = new Titles(text, outline);
  let generated = false;
  for (const block of blocksOf(text, outline.comments)) {
    generated ||= saysGenerated(block);
    const { paragraphs, examples } = readMarkup(withoutDirectives(withoutLicence(block.lines)), block.isDoc, language);
    const texts = splitProse(paragraphs);
    if (!texts.length) continue;
    const { title, trail } = titles.of(block);
    const found = texts.map((prose): Passage => {
      return {
        kind: 'comment',
        language,
        title,
        trail,
        text: prose.text,
        ...lineRangeOf(prose),
        anchors: prose.anchors,
      };
    });
    attach(examples, found);
    for (const passage of found) passages.push(passage);
  }
  return { passages, faqEntries: [], generated, problems: [] };
}

/** An example belongs to the prose that leads up to it. */
function attach(examples: Example[], passages: Passage[]): void {
  let at = 0;
  for (const { text, line } of examples) {
    while (at + 1 < passages.length && passages[at + 1].startLine < line) at++;
    const passage = passages[at];
    passage.keywords = passage.keywords ? `${passage.keywords}\n${text}` : text;
  }
}
