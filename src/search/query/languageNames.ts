import { CODE_LANGUAGES } from '../../passages/code/languages';
import { isDocumentLanguage, languageOf } from '../../passages/languages';
import { GlossError } from '../../common/errors';

/** Names in common use that are neither VS Code's id nor a file extension. */
const ALIASES = new Map([
  ['golang', 'go'],
  ['c#', 'csharp'],
  ['shell', 'shellscript'],
  ['protobuf', 'proto'],
  ['text', 'plaintext'],
  ['docker', 'dockerfile'],
  ['make', 'makefile'],
]);

/** The language ids that `lang:name` stands for. `present` are the workspace's. Throws `bad-query` if it is unknown. */
export function languagesNamed(name: string, present: string[]): string[] {
  const isId = present.includes(name) || isDocumentLanguage(name) || CODE_LANGUAGES.some(({ id }) => id === name);
  const id = isId ? name : (ALIASES.get(name) ?? languageOf(`file.${name}`));
  if (id) return [id, `${id}react`];
  const hint = present.length ? `This workspace has ${present.join(', ')}.` : 'Use a name such as go or python.';
  throw new GlossError('bad-query', `"lang:${name}" is not a language that Gloss reads. ${hint}`);
}
