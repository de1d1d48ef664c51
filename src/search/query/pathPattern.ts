import { atAnyDepth, checkGlobs, Globs, splitGlobs } from '../../text/globs';

/**
 * Tests root-relative paths against what was typed after `path:` or in the sidebar's boxes, in any letter case. Each
 * entry is a list with commas, where `!` leaves out. Throws `bad-query` if a glob is malformed.
 */
export function pathPattern(include: string[], exclude: string[] = []): (path: string) => boolean {
  const listed = include.flatMap(globsIn);
  const included = typedGlobs(listed.filter((glob) => !glob.startsWith('!')));
  const negated = listed.filter((glob) => glob.startsWith('!'));
  const excluded = typedGlobs([...negated, ...exclude.flatMap(globsIn)].map((glob) => glob.replace(/^!/, '')));
  return (path) => (included.isEmpty || included.covers(path)) && !excluded.covers(path);
}

/** A name may have a comma of its own, as `Smith, J` has, so the whole of a list without `!` counts too. */
function globsIn(list: string): string[] {
  const globs = splitGlobs(list);
  return globs.length > 1 && !list.includes('!') ? [...globs, list] : globs;
}

function typedGlobs(globs: string[]): Globs {
  checkGlobs(globs, 'bad-query');
  return new Globs(globs.flatMap(atAnyDepth), { ignoreCase: true });
}
