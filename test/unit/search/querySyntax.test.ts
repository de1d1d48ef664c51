import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { GlossError } from '../../../src/common/errors';
import { pathPattern } from '../../../src/search/query/pathPattern';
import { literalQuery, parseQuery } from '../../../src/search/query/querySyntax';
import { searcherOf } from './workspace';

function check(query, text, operators = {}) {
  const parsed = parseQuery(query);
  assert.deepEqual(
    { ...parsed, text: parsed.text.trim().replace(/ +/g, ' ') },
    { ...literalQuery(text), ...operators },
  );
}

test('operators are taken out of the text', () => {
  check('retry in:comments', 'retry', { kinds: ['comment'] });
  check('In:Docs retry', 'retry', { kinds: ['doc', 'faq'] });
  check('a lang:Go,rust b lang:c', 'a b', { languages: ['go', 'rust', 'c'] });
  check('a path:src/**/*.{ts,js} path:"My Docs"', 'a', { paths: ['src/**/*.{ts,js}', 'My Docs'] });
  check('a not:mock not:"for now"', 'a', { without: ['mock', 'for now'] });
  check('"in:docs here" “curly too”', '"in:docs here" “curly too”', { phrases: ['in:docs here', 'curly too'] });
});

test('anything else is text', () => {
  const texts = [
    'go test -race',
    'https://example.com/a?in:docs',
    'path::Path',
    'failed in: main',
    'file:a.ts',
    'a OR b*',
  ];
  for (const text of [...texts, 'a 5" or 7" screen', 'mode="fast"', '"still typing', 'plugin:docs', '""'])
    check(text, text);
});

test('a malformed operator gets a hint', async () => {
  const searcher = await searcherOf({ 'a.go': ['Retries back off'] });
  const hints = {
    'in:source': /in:docs/,
    'in:': /needs a value/,
    'lang:klingon': /This workspace has go/,
    'not:""': /needs a value/,
    'path:"My': /not closed/,
    'path:src/[a': /is malformed/,
    'path:*.{ts': /is malformed/,
  };
  for (const [operator, message] of Object.entries(hints)) {
    assert.throws(() => searcher.search({ query: `retry ${operator}` }), { code: 'bad-query', message });
    assert.equal(searcher.search({ query: `retry ${operator}`, literal: true }).hits.length, 1);
  }
  for (const query of ['', ' \n', 'in:docs']) assert.throws(() => searcher.search({ query }), { code: 'empty-query' });
});

test('globs', () => {
  const paths = [
    'README.md',
    'src/a.ts',
    'src/.hidden/b.md',
    'lib/src/c.ts',
    'app/(shop)/[id]/page.tsx',
    'cafe\u0301/d.go',
  ];
  const check = (glob, expected) =>
    assert.deepEqual(
      paths.filter(pathPattern([glob])),
      expected.map((at) => paths[at]),
      glob,
    );
  for (const glob of ['src/**', './src', '/src/', 'src\\**']) check(glob, [1, 2]);
  for (const glob of ['src', 'src/', '**/src/**']) check(glob, [1, 2, 3]);
  for (const glob of ['*.md', '*.MD', '*.{md,txt}']) check(glob, [0, 2]);
  for (const glob of ['app/(shop)/[id]', 'app/(shop)/**']) check(glob, [4]);
  check('src/*.ts', [1]);
  check('café', [5]);
  check('sr', []);
  for (const glob of ['lib,app', '{lib/,app/}', 'lib, app,']) check(glob, [3, 4]);
  check('{*.go,src/*.ts}', [1, 5]);
  check('!src', [0, 4, 5]);
  check('src,!*.md', [1, 3]);
  assert.ok(pathPattern(['Smith, J/*.md'])('Smith, J/a.md'));
});

test('operators are read the same wherever they stand', () => {
  const tokens = ['in:faq', 'lang:go', 'path:a/*', 'not:old', '"two words"', 'retry', '-race', 'a:b'];
  const property = fc.property(fc.shuffledSubarray(tokens), (chosen) => {
    const value = (token, expected) => (chosen.includes(token) ? [expected] : []);
    check(chosen.join(' '), chosen.filter((token) => tokens.indexOf(token) > 3).join(' '), {
      kinds: value('in:faq', 'faq'),
      languages: value('lang:go', 'go'),
      paths: value('path:a/*', 'a/*'),
      without: value('not:old', 'old'),
      phrases: value('"two words"', 'two words'),
    });
  });
  fc.assert(property, { seed: 5 });
});

test('any query is answered, or refused with a message', async () => {
  const searcher = await searcherOf({ 'a.md': ['Retries (3) back off', '缓存 max_retries v2.1.0'] });
  const bits = fc.constantFrom(
    ...'in: lang: path: not: " “ docs retr max_ 缓 ( ) [ ] { } * \\ / ! - . \ud800 \0'.split(' '),
    ' ',
    ' ',
  );
  const query = fc.array(fc.oneof({ arbitrary: bits, weight: 6 }, fc.string({ unit: 'binary', maxLength: 3 })));
  const property = fc.property(query, fc.boolean(), (parts, typing) => {
    try {
      for (const hit of searcher.search({ query: parts.join(''), typing }).hits) assert.ok(Number.isFinite(hit.score));
    } catch (error) {
      if (!(error instanceof GlossError)) throw error;
    }
  });
  fc.assert(property, { seed: 6, numRuns: 400 });
});
