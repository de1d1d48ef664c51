import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { atAnyDepth, checkGlobs, Globs, splitGlobs } from '../../../src/text/globs';

function check(glob, matching, others = []) {
  test(glob, () => {
    const globs = new Globs([glob], { ignoreCase: false });
    assert.deepEqual(
      [...matching, ...others].filter((path) => globs.matches(path)),
      matching,
    );
  });
}

// The rules of VS Code's `GlobPattern`, in its order: *, ?, **, {}, [] and [!].
check('*.js', ['a.js', '.js', '.a.js'], ['a/b.js', 'a.jsx', 'A.JS']);
check('a*b*c', ['abc', 'a-b-b-c', 'abcbc'], ['acb', 'a/b/c', 'abcb']);
check('a**b', ['ab', 'axb'], ['a/b']);
check('a?c', ['abc', 'a.c', 'a😀c'], ['ac', 'a/c', 'abbc']);
check('**/a', ['a', 'x/a', '.x/y/a'], ['xa', 'a/x']);
check('a/**', ['a', 'a/b', 'a/b/c'], ['ab', 'x/a/b']);
check('a/**/**/b', ['a/b', 'a/x/y/b'], ['ab', 'a/xb']);
check('{**/*.md,**/*.txt}', ['a.md', 'b.txt', 'x/a.md'], ['a.js']);
check('{**/dist,**/out}', ['dist', 'x/out'], ['distant']);
check('**/*.{js}', ['a.js', 'x/a.js'], ['a.{js}']);
check('{dist/,out/}', ['dist', 'out'], ['x/dist']);
check('*.js{,x}', ['a.js', 'a.jsx']);
check('**/{dist,}', ['dist'], ['src']);
check('{a,b{c,d}}/{1..3}', ['a/1..3', 'bd/1..3'], ['a/2', 'b/1..3']);
check('v[0-9a]', ['v0', 'va'], ['vb', 'v-', 'v10']);
for (const set of ['[!0-9]', '[^0-9]']) check(`v${set}x`, ['vax', 'v!x'], ['v0x', 'v/x']);
check('[]-][[][*]', ['][*', '-[*'], ['][a']);
check('{[,}],b}', [',', '}', 'b']);
check('!(a|b)+.$', ['!(a|b)+.$'], ['c', 'a']);
check(' docs\\*.md ', ['docs/a.md']);
check('app/[user-id]/[[...slug]]/*', ['app/[user-id]/[[...slug]]/page.tsx']);
check('caf\u00e9/?', ['cafe\u0301/e\u0301']);
check(`${'*a'.repeat(30)}*b*`, [`${'a'.repeat(200)}b`], ['a'.repeat(200)]);
check(`${'**/a/'.repeat(30)}b`, [`${'a/'.repeat(100)}b`], [`${'a/'.repeat(100)}c`]);

test('letter case is ignored on Windows and macOS', (t) => {
  const real = process.platform;
  t.after(() => Object.defineProperty(process, 'platform', { value: real }));
  for (const [value, expected] of Object.entries({ win32: true, darwin: true, linux: false })) {
    Object.defineProperty(process, 'platform', { value });
    assert.equal(new Globs(['Docs/[A-C]*.md']).covers('docs/b.MD'), expected, value);
  }
});

test('a malformed glob gets a message, and matches nothing', () => {
  for (const glob of ['[a', '[]', '*.{md', 'a}', '{a,{b}', 'a[/]b', '{a,b}'.repeat(40)]) {
    assert.throws(() => checkGlobs([glob]), { code: 'bad-setting', message: /is malformed\. (Check|Its braces)/ });
    assert.equal(new Globs([glob]).covers(glob), false);
  }
});

test('typed globs', () => {
  assert.deepEqual(splitGlobs(' a, *.{b,c},[,],,'), ['a', '*.{b,c}', '[,]']);
  assert.deepEqual(atAnyDepth('{*.md,out/,src/a,/b,.}'), ['**/*.md', '**/out/', 'src/a', '/b', '.']);
});

test('many globs at once match as each does when read as a regular expression', () => {
  const SOURCES = { a: 'a', b: 'b', '*': '[^/]*', '?': '[^/]', '[!a]': '[^a/]', '{a,bb}': '(a|bb)' };
  const listOf = (item, maxLength) => fc.array(item, { minLength: 1, maxLength });
  const name = listOf(fc.constantFrom(...Object.keys(SOURCES)), 4).filter((tokens) => tokens.join('') !== '**');
  const glob = listOf(fc.oneof(fc.constant(['**']), name, name), 4);
  const path = listOf(fc.stringMatching(/^[ab]{1,4}$/), 4);
  const sourceOf = (tokens) => (tokens[0] === '**' ? '([^/]+/)*' : `${tokens.map((one) => SOURCES[one]).join('')}/`);
  const property = fc.property(listOf(glob, 3), listOf(path, 20), (written, paths) => {
    const globs = new Globs(written.map((segments) => segments.map((tokens) => tokens.join('')).join('/')));
    const source = written.map((segments) => segments.map(sourceOf).join('')).join('|');
    for (const names of paths) {
      const path = names.join('/');
      const matches = (count) => new RegExp(`^(${source})$`).test(`${names.slice(0, count).join('/')}/`);
      assert.equal(globs.matches(path), matches(names.length), path);
      assert.equal(
        globs.covers(path),
        names.some((_, i) => matches(i + 1)),
        path,
      );
      if (globs.covers(path)) assert.ok(globs.mayMatchUnder(names[0]), path);
    }
  });
  fc.assert(property, { seed: 12, numRuns: 500 });
});
