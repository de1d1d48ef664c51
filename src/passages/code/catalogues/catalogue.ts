import type { ParsedFile, Passage } from '../../../protocol/passage';
import { readsAsLanguage } from '../messages/language';
import { passagesOfMessage } from '../messages/passages';
import { wordingOf } from '../messages/wording';
import { readCode, type CodeFile } from '../readCode';
import { SourceText } from '../sourceText';
import { entriesOf, type CatalogueEntry } from './entries';
import { catalogueRoleOf } from './paths';
import { withoutTranslations } from './translations';

/**
 * A message catalogue's texts, each titled with its key, beside the comments that `readUsually` finds. A translation
 * keeps only its comments. Undefined for any other file.
 */
export async function readCatalogue<File extends CodeFile>(
  file: File,
  readUsually: (file: File) => Promise<ParsedFile>,
): Promise<ParsedFile | undefined> {
  const role = catalogueRoleOf(file.path);
  if (role === 'translation') return readCode({ ...file, code: false });
  if (!role || file.code === false) return undefined;
  const source = new SourceText(file.text.replace(/\r\n?/g, '\n'));
  const entries = entriesOf(file.path, source.text);
  if (!entries) return undefined;
  const messages = messagesOf(source, entries, file.language);
  const usual = await readUsually({ ...file, code: false });
  // A text under a key such as `description` has been read twice.
  const taken = new Set(messages.map(({ anchors }) => `${anchors[1]}:${anchors[2]}`));
  const others = usual.passages.filter(({ anchors }) => !taken.has(`${anchors[1]}:${anchors[2]}`));
  const passages = [...others, ...messages].sort((a, b) => a.startLine - b.startLine);
  return { ...usual, passages, generated: usual.generated || isExtracted(file, messages) };
}

/** A tool copied its texts from the code or the docs. With gettext that is so unless the ids are keys. */
function isExtracted({ path, text }: CodeFile, messages: Passage[]): boolean {
  if (/\.pot?$/i.test(path)) return messages.filter(({ title }) => title).length * 2 < messages.length;
  return /\.xli?ff?$/i.test(path) && text.includes('context-type="sourcefile"');
}

/** Keys that tell nothing of their text: the language, a plural form, or a field of the entry above. */
const SILENT_KEY = /^(?:en(?:[_-]\w+)?|translations?|message|defaultMessage|string|zero|one|two|few|many|other)$/;
const DEEPEST = 8;

function messagesOf(source: SourceText, entries: CatalogueEntry[], language: string): Passage[] {
  return withoutTranslations(nested(source, entries), ({ keys }) => keys).flatMap(({ keys, start, parts }) => {
    const wording = wordingOf(source, parts);
    if (!readsAsLanguage(wording.text, 'people')) return [];
    // A key with spaces is the text over again.
    const path = keys.filter((each) => each && !each.includes(' ') && !SILENT_KEY.test(each));
    return passagesOfMessage(wording, language, path, source.linesOf({ start, end: parts.at(-1)!.end }));
  });
}

interface NestedEntry extends CatalogueEntry {
  /** Its own key, after those that it is indented under. */
  keys: string[];
}

function nested(source: SourceText, entries: CatalogueEntry[]): NestedEntry[] {
  const open: { key: string; column: number }[] = [];
  return entries.map(({ key, start, parts }) => {
    const column = start - source.startOf(source.lineAt(start));
    while (open.length && open[open.length - 1].column >= column) open.pop();
    const keys = [...open.map((parent) => parent.key), key];
    if (open.length < DEEPEST && parts.every((part) => !source.text.slice(part.start, part.end).trim()))
      open.push({ key, column });
    return { key, start, parts, keys };
  });
}
