import type { ParsedFile } from '../protocol/passage';
import { readCatalogue } from './code/catalogues/catalogue';
import { readCode } from './code/readCode';
import { passagesOf, type DocumentFile, type DocumentReader } from './documents/document';
import { withDescriptions } from './documents/structured/descriptions';
import { DOCUMENT_FORMATS, type DocumentFormat } from './documents/formats';
import { withoutCredentials } from './withoutCredentials';

export { languageOf, type LanguageOptions } from './languages';

export interface SourceFile extends DocumentFile {
  text: string;
  /**
   * For a first pass that a whole one will replace: docs and comments only, as with `code: false`. Where the lexer finds
   * a language's comments no parser runs, so a comment's title and context may be rougher.
   */
  quick?: boolean;
}

/** Never throws: a file that cannot be read has no passages, and `problems` says why. */
export async function readPassages(source: SourceFile): Promise<ParsedFile> {
  // The editor gives a byte order mark no column.
  const file = { ...source, text: source.text.replace(/^\ufeff/, ''), ...(source.quick && { code: false }) };
  try {
    return withoutCredentials((await readCatalogue(file, read)) ?? (await read(file)));
  } catch (error) {
    const problem = `It could not be read as ${file.language}: ${error instanceof Error ? error.message : error}`;
    return { passages: [], faqEntries: [], generated: false, problems: [problem] };
  }
}

async function read(file: SourceFile): Promise<ParsedFile> {
  const format = DOCUMENT_FORMATS.find(({ id }) => id === file.language);
  if (!format) return withDescriptions(await readCode(file), file);
  const result = await readerOf(format)(file.text, file);
  return 'blocks' in result ? passagesOf(result, file) : result;
}

/** esbuild bundles every file that this path can name, and runs one only when its format first comes up. */
function readerOf({ reader }: DocumentFormat): DocumentReader {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require(`./documents/${reader}.ts`).default;
}
