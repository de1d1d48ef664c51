import assert from 'node:assert/strict';
import { test } from 'node:test';
import { workspaceOf } from '../faq/setup';
import { ROOT } from './workspace';

/** Each line ends with `|` and the start of the passage that a cursor on it means. */
const MARKED = {
  'a.ts': [
    'export class Crane {|Crane',
    '  /**|Lifts',
    '   * Lifts a hull in calm wind.|Lifts',
    '   */|Lifts',
    '  lift(hull) {|Lifts',
    '    // The sling goes under the keel.|The sling',
    '    const sling = hull.sling;|Lifts',
    '    return sling;|Lifts',
    '  }|Lifts',
    '  // Lowers a hull onto its cradle.|Lowers',
    '  lower(hull) {|Lowers',
    '    hull.drop();|Lowers',
    '  }|Lowers',
    '}|Crane',
    'export function greaseWinch(winch) {|greaseWinch',
    '  winch.grease();|greaseWinch',
    '}|greaseWinch',
  ],
  'a.py': [
    'class Crane:|Crane',
    '    def lift(self, hull):|Lifts',
    '        """Lifts a hull in calm wind."""|Lifts',
    '        sling = hull.sling|Lifts',
    '        return sling|Lifts',
    '    def lower_hull(self, hull):|lower_hull',
    '        hull.drop()|lower_hull',
  ],
  'a.md': [
    '# Crane|Hulls',
    '|Hulls',
    '## Lifting|Hulls',
    '|Hulls',
    'Hulls are lifted in calm wind.|Hulls',
    '## Ropes|Ropes',
    'Ropes are coiled by hand.|Ropes',
  ],
};

const textOf = (lines: string[]) => lines.map((line) => line.split('|')[0]).join('\n');
const FILES = Object.fromEntries(Object.entries(MARKED).map(([path, lines]) => [path, textOf(lines)]));

test('a cursor means its comment, its function, or the text under its heading', async () => {
  const { searcher } = await workspaceOf(FILES);
  for (const [path, lines] of Object.entries(MARKED)) {
    lines.forEach((line, at) => {
      const found = searcher.related({ root: ROOT, path, line: at + 1 })?.source.passage.text;
      assert.ok(found?.startsWith(line.split('|')[1]), `${path}:${at + 1} gave ${found}`);
    });
  }
});

test('it stays with its passage through edits, until that is gone', async () => {
  const { searcher, write } = await workspaceOf(FILES);
  const { source } = searcher.related({ root: ROOT, path: 'a.md', line: 5 });
  await write('a.md', `# Other\n\n\n\nBuoys are painted in spring.\n\n${FILES['a.md'].replace('calm', 'very calm')}`);
  assert.equal(searcher.related(source).source.line, 11);
  await write('a.md', '# Other\n\n\n\nBuoys are painted in spring.\n');
  assert.equal(searcher.related(source), null);
});

test('filters apply', async () => {
  const { searcher } = await workspaceOf(FILES);
  const { hits } = searcher.related({ root: ROOT, path: 'a.md', line: 5 }, 10, { languages: ['python'] });
  assert.deepEqual([...new Set(hits.map(({ path }) => path))], ['a.py']);
});
