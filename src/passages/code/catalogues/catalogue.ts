import type { ParsedFile, Passage } from '../../../protocol/passage';
import { readsAsLanguage } from '../messages/language';
import { passagesOfMessage } from '../messages/passages';
import { wordingOf } from '../messages/wording';
import { readCode, type CodeFile } from '../readCode';
import { SourceText } from '../sourceText';
import { entriesOf, type CatalogueEntry } from './entries';
import { catalogueRoleOf } from './paths';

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
  return { ...usual, passages: [...others, ...messages].sort((a, b) => a.startLine - b.startLine) };
}

/** Keys that tell nothing of their text: the language, a plural form, or a field of the entry above. */
const SILENT_KEY = /^(?:en(?:[_-]\w+)?|translations?|message|defaultMessage|string|zero|one|two|few|many|other)$/;
const DEEPEST = 8;

function messagesOf(source: SourceText, entries: CatalogueEntry[], language: string): Passage[] {
  const passages: Passage[] = [];
  const open: { key: string; column: number }[] = [];
  for (const { key, start, parts } of entries) {
    const line = source.lineAt(start);
    const column = start - source.startOf(line);
    while (open.length && open[open.length - 1].column >= column) open.pop();
    const keys = [...open.map((parent) => parent.key), key];
    const wording = wordingOf(source, parts);
    if (!wording.text && open.length < DEEPEST) open.push({ key, column });
    if (!readsAsLanguage(wording.text, 'people')) continue;
    // A key with spaces is the text over again.
    const path = keys.filter((each) => each && !each.includes(' ') && !SILENT_KEY.test(each));
    const context = source.linesOf({ start, end: parts.at(-1)!.end });
    for (const passage of passagesOfMessage(wording, language, path, context)) passages.push(passage);
  }
  return passages;
}
