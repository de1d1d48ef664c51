import picomatch from 'picomatch';
import { GlossError } from '../../common/errors';

/**
 * Tests root-relative paths against a glob, in any letter case. One without a slash matches at any depth, and one that
 * matches a folder takes all under it. Throws `bad-query` if it is malformed.
 */
export function pathPattern(written: string): (path: string) => boolean {
  const slashed = written.trim().replaceAll('\\', '/').normalize('NFC');
  const glob = slashed.replace(/^\.?\/|^\.$/, '').replace(/\/$/, '');
  if (!glob) return () => true;
  const anchored = slashed.slice(0, -1).includes('/');
  const matches = compile(written, anchored ? glob : `**/${glob}`);
  // Folders such as app/(shop)/[id] look like globs.
  const literal = `/${glob.toLowerCase()}/`;
  return (path) => {
    const composed = path.normalize('NFC');
    const at = `/${composed.toLowerCase()}/`.indexOf(literal);
    return (anchored ? at === 0 : at >= 0) || matches(composed);
  };
}

function compile(written: string, glob: string): (path: string) => boolean {
  const escaped = glob.replace(/[()|+"]/g, '\\$&');
  try {
    if (glob.split('{').length !== glob.split('}').length) throw new SyntaxError();
    const options = { dot: true, nocase: true, strictBrackets: true, nonegate: true, posix: true, windows: false };
    const matches = picomatch([escaped, `${escaped}/**`], { ...options, debug: true });
    return (path) => matches(path);
  } catch {
    const hint = 'Check that each [ and { is closed, as in src/**/*.{ts,js}.';
    throw new GlossError('bad-query', `"${written}" is not a valid glob. ${hint}`);
  }
}
