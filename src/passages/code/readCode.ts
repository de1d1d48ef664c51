import type { ParsedFile, Passage } from '../../protocol/passage';
import { blankCredentials } from '../../text/credentials';
import { blocksOf } from './comments/blocks';
import { commentPassages } from './comments/comments';
import { saysGenerated } from './comments/noise';
import { looksGenerated } from './generated';
import { credentialOptionsOf, rowOf } from './languages';
import { hasComment } from './lexer';
import { messagePassages } from './messages/messages';
import { mergeSpans } from './outline/outline';
import { Scopes, type Scope } from './outline/scopes';
import { withOutline } from './outline/withOutline';
import type { OutlinedFile } from './outlinedFile';
import { SourceText } from './sourceText';
import { addBodyWords } from './symbols/bodyWords';
import { looseCodePassages } from './symbols/looseCode';
import { addRoutes } from './symbols/routes';
import { symbolPassage, symbolsOf } from './symbols/symbols';
import { isTestPath, markTestCode, testsOf } from './symbols/tests';

export interface CodeFile {
  path: string;
  text: string;
  language: string;
  /** False leaves out symbols and messages, and the words of bodies. */
  code?: boolean;
  /** Titles need not be a parser's. It goes with `code: false`. */
  quick?: boolean;
}

/** The comments, symbols and messages of a source file, in the order of their lines. */
export async function readCode({ path, code = true, quick, ...file }: CodeFile): Promise<ParsedFile> {
  // Lines and columns stay as they are, and no grammar has to know of carriage returns.
  const written = file.text.replace(/\r\n?/g, '\n');
  const language = rowOf(file.language).lookalike?.(written) ?? file.language;
  if (!code && !mayHaveComments(written, language))
    return { passages: [], faqEntries: [], generated: false, problems: [] };
  // Once a body is cut into words, nothing tells which of them was a password.
  const text = blankCredentials(written, credentialOptionsOf(language));
  return withOutline({ path, text, language, quick }, (outline) => {
    const outlined: OutlinedFile = {
      path,
      language,
      row: rowOf(language),
      source: new SourceText(text),
      outline,
      scopes: new Scopes(text, outline.declarations),
      commentStarts: outline.comments.map(({ start }) => start),
    };
    return passagesOf(outlined, code);
  });
}

/** Translations are up to two thirds of an application's bytes, and seldom have a comment. */
function mayHaveComments(text: string, language: string): boolean {
  const { grammar } = rowOf(language);
  return grammar?.comments ? (grammar.commentSigns?.test(text) ?? true) : hasComment(text, language);
}

function passagesOf(file: OutlinedFile, wantsCode: boolean): ParsedFile {
  const blocks = blocksOf(file.source.text, file.outline.comments, file.row.syntax);
  const generated = blocks.some(saysGenerated);
  const readsCode = wantsCode && !generated && !looksGenerated(file);
  const tests = testsOf(file);
  const symbols = readsCode ? symbolsOf(file, tests) : new Set<Scope>();
  const { passages, documented } = commentPassages(file, blocks, symbols);
  const all = readsCode ? withCode(file, passages, documented, symbols, tests) : passages;
  markTestCode(file, tests, all);
  return { passages: all, faqEntries: [], generated, problems: [] };
}

function withCode(
  file: OutlinedFile,
  passages: Passage[],
  documented: Map<Scope, Passage>,
  symbols: Set<Scope>,
  tests: Set<Scope>,
): Passage[] {
  /** The one passage that stands for each declaration, and that its body's words find. */
  const owners = new Map<Scope, Passage>(documented);
  const messages = messagePassages(file, tests, symbols, owners);
  for (const scope of symbols) {
    const passage = owners.has(scope) ? undefined : symbolPassage(file, scope, tests.has(scope));
    if (!passage) continue;
    owners.set(scope, passage);
    passages.push(passage);
  }
  const taken = mergeSpans(file.outline.comments, messages.spans);
  addBodyWords(file, owners, taken);
  const all = passages.concat(messages.passages);
  const isProgram = !file.row.content && !isTestPath(file.path);
  if (isProgram) addRoutes(file, owners);
  const loose = isProgram ? looseCodePassages(file, all, owners, taken) : [];
  return all.concat(loose).sort((a, b) => a.startLine - b.startLine);
}
