import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, read } from './check';

check(
  'empty tags go, and an empty comment leaves a symbol',
  'A.cs',
  `class A {
  /// <summary>
  ///
  /// </summary>
  /// <param name="filePath"></param>
  /// <returns></returns>
  int CountPages(string filePath) { return 1; }
  /// <summary>Sorts two numbers</summary>
  /// <param name="x"></param>
  /// <param name="y">The second</param>
  /// <typeparam name="T"/>
  int Compare(double x, double y) { return 1; }
}`,
  [
    'symbol [A] A',
    'symbol [A > CountPages] CountPages(filePath)',
    'comment [A > Compare] Sorts two numbers\ny The second',
  ],
);

check(
  "PHPDoc's compound types go",
  'a.php',
  `<?php
/**
 * Packs the boxes.
 * @param array<string, int> $sizes by name
 * @param callable(int): bool $fits
 * @param int $limit
 * @phpstan-type Box array{
 *   name: string,
 *   size: int }
 * @return array{0:string,1:string}|null The van and its driver
 */
function pack($sizes) {}`,
  ['comment [pack] Packs the boxes.\n$sizes by name\nreturn The van and its driver'],
);

for (const [path, mark, code] of [
  ['a.swift', '// MARK: - Dock Badge', 'func updateBadge() {}'],
  ['a.m', '#pragma mark - Dock Badge', 'void updateBadge() {}'],
  ['a.ts', '// #region dock badge - and more', 'function updateBadge() {}'],
]) {
  check(`${mark} is no comment on what follows`, path, `${mark}\n${code}\n`, ['symbol [updateBadge] updateBadge()']);
}

check(
  'a setting that is commented out titles its comment in TOML',
  'depot.toml',
  `## How many lines it takes up.
# inline_height = 0
## Boxes that match are skipped.
# skip = [
#   "^big",
# ]

[van]
## How fast it may go.
# speed = 80

# The doors, such as:
# doors = 2
doors = 4

# [depot]

## When it opens its gates.
# opens = 8
`,
  [
    'comment [inline_height] How many lines it takes up.',
    'comment [skip] Boxes that match are skipped.',
    'comment [van > speed] How fast it may go.',
    'comment [van > doors] The doors, such as: doors = 2',
    'comment [depot > opens] When it opens its gates.',
  ],
);

check(
  'and in YAML, where a label is no setting',
  'depot.yml',
  '# How much it may carry.\n# limits:\n#   weight: 80\n\n# Vans are shared by all.\n# see: https://example.org\n',
  ['comment [limits] How much it may carry.', 'comment [] Vans are shared by all. see: https://example.org'],
);

test('a setting that is commented out is the code of its comment, without its credential', async () => {
  const [passage] = await read('depot.toml', '# Opens the depot.\n# password = "tulip"\n');
  assert.deepEqual([passage.declares, passage.context], ['password', { startLine: 2, endLine: 2 }]);
  assert.doesNotMatch(JSON.stringify(passage), /tulip/);
});
