import type { ParsedFile } from '../protocol/passage';
import type { Document } from './documents/blocks';
import { readComments } from './code/comments/comments';
import { passagesOf, type DocumentFile } from './documents/document';
import { readAsciidoc } from './documents/asciidoc/asciidoc';
import { readHtml } from './documents/html/html';
import { readMarkdown } from './documents/markdown/markdown';
import { readMdx } from './documents/markdown/mdx';
import { readNotebook } from './documents/notebook';
import { readPlainText } from './documents/plainText';
import { readRst } from './documents/rst/rst';

export { languageOf, type LanguageOptions } from './languages';

export interface SourceFile extends DocumentFile {
  text: string;
}

/** Never throws: a file that cannot be read has no passages, and `problems` says why. */
export async function readPassages(source: SourceFile): Promise<ParsedFile> {
  // The editor gives a byte order mark no column.
  const file = { ...source, text: source.text.replace(/^\ufeff/, '') };
  try {
    if (file.language === 'jupyter') return await readNotebook(file);
    const read = READERS.get(file.language);
    return read ? passagesOf(read(file.text), file) : await readComments(file);
  } catch (error) {
    const problem = `It could not be read as ${file.language}: ${error instanceof Error ? error.message : error}`;
    return { passages: [], faqEntries: [], generated: false, problems: [problem] };
  }
}

const READERS = new Map<string, (text: string) => Document>([
  ['markdown', readMarkdown],
  ['restructuredtext', readRst],
  ['asciidoc', readAsciidoc],
  ['mdx', readMdx],
  ['html', readHtml],
  ['plaintext', readPlainText],
]);
