import { grouped } from '../common/counted';
import { type ErrorCode, GlossError } from '../common/errors';

/** Each pair of braces multiplies them, so a short glob could stand for millions. */
const MOST_ALTERNATIVES = 10_000;

/** `[a-z]` or `[!a-z]`. As its first member, `]` stands for itself. */
export const CHARACTER_SET = String.raw`\[[!^]?[^/][^\]/]*\]`;
const SET_OR_CHARACTER = new RegExp(`${CHARACTER_SET}|.`, 'gs');

const UNCLOSED = 'Check that each [ and { is closed, as in src/**/*.{ts,js}.';
const TOO_MANY = `Its braces stand for more than ${grouped(MOST_ALTERNATIVES)} alternatives.`;

/** The globs without braces that a glob stands for, with `/` between names. None if it is malformed. */
export function alternativesOf(glob: string): string[] {
  return expand(glob).alternatives;
}

export function isMalformed(glob: string): boolean {
  return expand(glob).fault !== undefined;
}

/** Refuses a malformed glob, which would silently match nothing. */
export function checkGlobs(globs: readonly string[] = [], code: ErrorCode = 'bad-setting'): void {
  for (const glob of globs) {
    const { fault } = expand(glob);
    if (fault) throw new GlossError(code, `The glob "${glob}" is malformed. ${fault}`);
  }
}

/** Splits a typed list at its commas, but not at those within braces or brackets. */
export function splitGlobs(list: string): string[] {
  const globs = [''];
  let depth = 0;
  for (const token of list.match(SET_OR_CHARACTER) ?? []) {
    if (token === '{') depth++;
    if (token === '}' && depth > 0) depth--;
    if (token === ',' && depth === 0) globs.push('');
    else globs[globs.length - 1] += token;
  }
  return globs.map((glob) => glob.trim()).filter(Boolean);
}

/** Rewrites a typed glob so that, as in a .gitignore, one without an inner slash matches at any depth. */
export function atAnyDepth(glob: string): string[] {
  if (isMalformed(glob)) return [glob];
  return alternativesOf(glob).map((one) => (/\/.|^\.?\/?$/.test(one) ? one : `**/${one}`));
}

/** An open pair of braces: what came before it, and its choices so far. */
interface Braces {
  before: string[];
  choices: string[];
}

function expand(glob: string): { alternatives: string[]; fault?: string } {
  const open: Braces[] = [];
  let current = [''];
  for (const token of glob.trim().replaceAll('\\', '/').match(SET_OR_CHARACTER) ?? []) {
    const braces = open.at(-1);
    if (token === '[' || (token === '}' && !braces)) return { alternatives: [], fault: UNCLOSED };
    if (token === '{') {
      open.push({ before: current, choices: [] });
      current = [''];
    } else if (braces && (token === ',' || token === '}')) {
      // As in VS Code, a comma at the end adds no empty choice.
      const isTrailingComma = token === '}' && braces.choices.length > 0 && current.join('') === '';
      if (!isTrailingComma) braces.choices.push(...current);
      if (braces.before.length * braces.choices.length > MOST_ALTERNATIVES)
        return { alternatives: [], fault: TOO_MANY };
      current = token === ',' ? [''] : open.pop()!.before.flatMap((start) => braces.choices.map((end) => start + end));
    } else {
      current = current.map((start) => start + token);
    }
  }
  return open.length > 0 ? { alternatives: [], fault: UNCLOSED } : { alternatives: current.filter(Boolean) };
}
