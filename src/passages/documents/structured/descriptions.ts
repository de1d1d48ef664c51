import type { ParsedFile, Passage } from '../../../protocol/passage';
import { withPassages } from '../markup/comments';
import type { DataSyntax } from './describedNodes';

const SYNTAXES = new Map<string, DataSyntax>(
  Object.entries({ yaml: 'yaml', json: 'json', jsonc: 'json', toml: 'toml', terraform: 'hcl' } as const),
);
const MAY_DESCRIBE = /(?:desc(?:ription)?|summary|deprecationMessage|\$comment|"panel)s?["']?\s{0,8}[:=]/i;
/** A lock file repeats the descriptions of other projects, and a translation those of this one. */
const NOT_ITS_OWN = /[.-]lock\.\w+$|(?:^|\/)(?:_?locales?|i18n|l10n|langs?|translations)\//i;

/** Beside a description, these say what kind of value a setting has, and are no settings themselves. */
const SCHEMA_KEYWORD = /^(?:\$\w+|type|default|required|title|format|scope|m(?:in|ax)imum|sensitive|nullable)$/;

/** Adds the descriptions in a file of data to its other passages. Each takes the place of its key's bare name. */
export function withDescriptions(
  parsed: ParsedFile,
  file: { path: string; text: string; language: string; code?: boolean },
): ParsedFile {
  const syntax = SYNTAXES.get(file.language);
  if (!syntax || !MAY_DESCRIBE.test(file.text) || NOT_ITS_OWN.test(file.path)) return parsed;
  // The parsers take a while to load, and many workspaces have no such file.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { readDescriptions } = require('./describedNodes') as typeof import('./describedNodes');
  const descriptions = readDescriptions(file.text, syntax, file.language);
  const taken = new Set<number>();
  for (const { passages, keyLine, lines } of descriptions) {
    if (passages[0]?.declares) taken.add(keyLine);
    for (const { startLine, endLine } of lines) for (let line = startLine; line <= endLine; line++) taken.add(line);
  }
  const isKeyword = ({ kind, title }: Passage): boolean => kind === 'symbol' && SCHEMA_KEYWORD.test(title);
  const others = parsed.passages.filter(
    (other) => other.kind === 'comment' || !(taken.has(other.startLine) || (taken.size && isKeyword(other))),
  );
  return withPassages(
    { ...parsed, passages: others },
    descriptions.flatMap(({ passages }) => passages).filter(({ kind }) => kind !== 'message' || file.code !== false),
  );
}
