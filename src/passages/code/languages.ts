import type { CredentialOptions } from '../../text/credentials';
import { COMPILED } from './table/compiled';
import { CONFIGURATION } from './table/configuration';
import { FUNCTIONAL } from './table/functional';
import { HARDWARE } from './table/hardware';
import { PARSED } from './table/parsed';
import type { LanguageRow } from './table/row';
import { SCRIPTING } from './table/scripting';
import { SHELLS } from './table/shells';

/** How a language's files are known. */
export interface CodeLanguage {
  /** VS Code's id for it. */
  id: string;
  /** Lower case, with the dot. */
  extensions: string[];
  /** Whole names, in lower case. */
  fileNames: string[];
  /** The programs that a `#!` line may name, without a version. */
  shebangs: string[];
}

const ROWS = [...PARSED, ...COMPILED, ...HARDWARE, ...FUNCTIONAL, ...SCRIPTING, ...SHELLS, ...CONFIGURATION];
const ROWS_BY_ID = new Map(ROWS.map((row) => [row.id, row]));

export const CODE_LANGUAGES: CodeLanguage[] = ROWS.map(({ id, extensions, fileNames, shebangs }) => {
  const list = (names = ''): string[] => names.match(/\S+/g) ?? [];
  return { id, extensions: list(extensions), fileNames: list(fileNames), shebangs: list(shebangs) };
});

/** A language that the table lacks has no comments. */
export function rowOf(language: string): LanguageRow {
  return ROWS_BY_ID.get(language) ?? { id: language, syntax: { literals: [] } };
}

/** How to judge the text of a file in this language when masking its credentials. */
export function credentialOptionsOf(language: string): CredentialOptions {
  const row = ROWS_BY_ID.get(language);
  return { quotesStrings: row !== undefined && !row.content && !row.bareWords };
}
