import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, read } from './check';

const COMMENTS = /^comment/;

check(
  "Doxygen's comments title what follows them, or with < what stands before",
  'a.h',
  `class Van {
  //! Opens the back door.
  /*! It takes a few seconds. */
  void open();
  int seats; ///< Counts the driver too.
  int load;
  //!< Weighed in whole kilograms.
  void drive(int from,
             int to); /**< Takes the shortest way. */
  int last;
};`,
  [
    'comment [Van > open] Opens the back door.',
    'comment [Van > open] It takes a few seconds.',
    'comment [Van > seats] Counts the driver too.',
    'comment [Van > load] Weighed in whole kilograms.',
    'comment [Van > drive] Takes the shortest way.',
  ],
  COMMENTS,
);
check(
  'a tag right after /// is no <',
  'a.cs',
  'enum Van {\n  Empty,\n  ///<summary>Has no more room.</summary>\n  Full,\n}',
  ['comment [Van > Full] Has no more room.'],
  COMMENTS,
);
for (const [path, keyword] of [
  ['a.rs', 'fn'],
  ['a.zig', 'pub fn'],
]) {
  check(
    `in ${path}, //! is about the file`,
    path,
    `//! All about the vans.\n${keyword} open() {}`,
    ['comment [] All about the vans.'],
    COMMENTS,
  );
}
check(
  'macros that annotate stand between a comment and its member',
  'a.h',
  `/** Carries boxes around town. */
UCLASS(Blueprintable)
class DEPOT_API Van : public Car {
  Q_OBJECT
  /** The most that it carries. */
  UPROPERTY(EditAnywhere,
            meta = (ClampMin = "0"))
  float limit;
  /// Opens the back door.
  Q_INVOKABLE void open();
  /// Shuts it once more.
  [[nodiscard]] bool shut();
  /// Is not about the next line.
  Q_PROPERTY(int seats READ seats)
  int other;
};`,
  [
    'comment [Van] Carries boxes around town.',
    'comment [Van > limit] The most that it carries.',
    'comment [Van > open] Opens the back door.',
    'comment [Van > shut] Shuts it once more.',
    'comment [Van > Q_PROPERTY] Is not about the next line.',
  ],
  COMMENTS,
);

for (const [name, path, opening, ending = 'END'] of [
  ['whose word is on the next line', 'a.sh', 'cat << \\\nEND'],
  ['whose command goes on', 'a.sh', "cat <<END \\\n  | grep 'a b'"],
  ['with a dash in its word', 'a.sh', "cat <<-'THE-END'", '\tTHE-END'],
  ['after another', 'a.sh', 'paste <<ONE <<END\n# nor is this\nONE'],
  ['among arguments', 'a.pl', 'print(<<END, "a");'],
]) {
  const text = `${opening}\n# It's not a comment.\nEND is not yet.\n# Nor is this one.\n${ending}\n# This comes after it.\n`;
  check(`a here-document ${name} hides only its own text`, path, text, ['comment [] This comes after it.'], COMMENTS);
}
check(
  'a comment may follow the word of a here-document',
  'a.sh',
  'cat <<END # Goes to the log.\nx\nEND\n',
  ['comment [] Goes to the log.'],
  COMMENTS,
);

check(
  "the scripts in GitLab's lists have comments",
  '.gitlab-ci.yml',
  'deploy:\n  script:\n    - make\n    - |\n      # Wait for the lock.\n      sleep 5\n',
  ['comment [deploy > script] Wait for the lock.'],
  COMMENTS,
);
check(
  "the scripts in Jenkins' steps have comments",
  'Jenkinsfile',
  "stage('Ship') {\n  sh '''\n    # Wait for the lock.\n  '''\n  echo '''\n    # Not a comment here.\n  '''\n}",
  ['comment [Ship] Wait for the lock.'],
  COMMENTS,
);
check(
  'Astro has comments in its front matter, markup, scripts and styles',
  'a.astro',
  '---\n// Rounded to ten minutes.\nconst eta = 1;\n---\n<!-- Shown on phones only. -->\n<p>{/* Never a promise, though. */}</p>\n<script>\n// Runs in the browser.\n</script>\n<style>\n/* Matches the logo. */\np {}\n</style>',
  [
    'comment [eta] Rounded to ten minutes.',
    'comment [] Shown on phones only.',
    'comment [] Never a promise, though.',
    'comment [] Runs in the browser.',
    'comment [p] Matches the logo.',
  ],
  COMMENTS,
);

test('a .m file is MATLAB or Objective-C by its content', async () => {
  for (const [text, language] of [
    ["%{\nCounts the full vans.\n%}\nn = sum(a');", 'matlab'],
    ["n = a'; % Counts the full vans.", 'matlab'],
    ['#import "Van.h"\n// Counts the full vans.\nint n = a\n  % 2;', 'objective-c'],
  ]) {
    const passages = await read('a.m', text);
    assert.deepEqual(
      passages.map((passage) => [passage.language, passage.text]),
      [[language, 'Counts the full vans.']],
    );
  }
});

test('a million empty comment lines lose nothing around them', async () => {
  const passages = await read('a.ts', `// Comes before them all.\n${'//\n'.repeat(1e6)}// Comes after them all.\n`);
  assert.deepEqual(
    passages.map(({ startLine }) => startLine),
    [1, 1e6 + 2],
  );
});
