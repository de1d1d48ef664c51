import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, read, show } from './check';
import { samples } from './samples';

const BACKUP = `import { db } from './db';
const fs = require('fs');
export const KEPT_DAYS = 30;

export interface BackupOptions {
  folder: string;
}

export class Backups extends Job {
  private running = false;
  private retryDelay = 500;
  constructor() {}
  getRunning() { return this.running; }

  /** Starts. */
  start() {
    cron.every(hours, dumpTables); // Never at noon, though.
  }

  @Logged()
  async schedulePeriodicBackup(
    hours: number, // Between two runs of it.
    folder = '.',
  ): Promise<void> {
    const next = addHours(now, hours);
    if (next < now) {
      throw new Error('The next run lies in the past');
    }
  }
}
`;

check(
  'functions, types, constants and settings are symbols; imports, locals and plain fields are not',
  'a.ts',
  BACKUP,
  [
    'symbol [KEPT_DAYS] KEPT_DAYS = 30',
    'symbol [BackupOptions] BackupOptions',
    'symbol [BackupOptions > folder] folder: string',
    'symbol [Backups] Backups extends Job',
    'symbol [Backups > retryDelay] retryDelay = 500',
    'comment [Backups > start] Starts.',
    'comment [Backups > start] Never at noon, though.',
    'symbol [Backups > schedulePeriodicBackup] schedulePeriodicBackup(hours, folder)',
    'comment [Backups > schedulePeriodicBackup] Between two runs of it.',
    'message [Backups > schedulePeriodicBackup] The next run lies in the past',
  ],
);

test("a declaration has one passage, which declares it, holds its body's words and knows its lines", async () => {
  const declared = Object.fromEntries((await read('a.ts', BACKUP)).map((passage) => [passage.declares, passage]));
  const { start, schedulePeriodicBackup: schedule, Backups } = declared;
  assert.deepEqual(
    [start.kind, start.keywords, start.context],
    ['comment', 'cron every hours dumpTables', { startLine: 16, endLine: 18 }],
  );
  assert.deepEqual(
    [schedule.keywords, schedule.context],
    ['number Promise next addHours now Error', { startLine: 21, endLine: 29 }],
  );
  assert.match(Backups.keywords, /^running constructor getRunning\b/);
  assert.doesNotMatch(Backups.keywords, /cron|addHours/);
});

test('with code turned off, only comments are left, without the words of bodies', async () => {
  for (const { path, text } of samples) {
    const [comments, all] = [await read(path, text, { code: false }), await read(path, text)];
    assert.ok(comments.every(({ kind }) => kind === 'comment'));
    const shown = all.map(show);
    assert.deepEqual(
      comments.map(show).filter((line) => !shown.includes(line)),
      [],
    );
  }
  assert.ok((await read('a.ts', BACKUP, { code: false })).every(({ keywords }) => !keywords));
});

test('a comment brings the code that it speaks of', async () => {
  const text = `def ship(
    box,
):
    """Sends the box away."""
    # Weigh it twice, to be sure.
    weigh(box)
    weigh(box)
    # Then load it up.
    load(box)  # The van is waiting.

# This one stands apart.

if late:
    warn(
        "The van has left")
`;
  const lines = (await read('a.py', text)).map(({ context }) => context && `${context.startLine}-${context.endLine}`);
  assert.deepEqual(lines, ['1-3', '6-7', '9-9', '9-9', undefined, '13-15']);
});

check(
  'a method in Go goes under its receiver, and a struct has symbols only for settings',
  'a.go',
  'package depot\n\nconst (\n\tmaxBoxes = 12\n)\n\ntype Van struct {\n\tload int\n}\n\ntype VanConfig struct {\n\tSeats int\n}\n\nfunc (v *Van) Unload(depot string) error {\n\treturn nil\n}\n',
  [
    'symbol [maxBoxes] maxBoxes = 12',
    'symbol [Van] Van struct',
    'symbol [VanConfig] VanConfig struct',
    'symbol [VanConfig > Seats] Seats int',
    'symbol [Van > Unload] Unload(depot)',
  ],
);
check(
  'in C, a definition is the symbol, and neither a prototype nor a use of a struct',
  'a.c',
  '#define VAN_H\n#define MAX_BOXES 12\nstatic int load(struct van *);\nextern int van_count;\nstatic int\nload(struct van *v)\n{\n\treturn 0;\n}\n',
  ['symbol [MAX_BOXES] MAX_BOXES 12', 'symbol [load] load(v)'],
);
check(
  'overloads are one symbol, and a namespace is none',
  'a.cs',
  'namespace Depot\n{\n  class Van\n  {\n    void Load() { }\n    void Load(int boxes)\n    {\n      Go();\n    }\n  }\n}\n',
  ['symbol [Depot > Van] Van', 'symbol [Depot > Van > Load] Load(boxes)'],
);
check(
  "what a Rust macro's call declares is found too",
  'a.rs',
  'settings! {\n    /// How long a box is kept.\n    kept_days: u32, 30;\n    max_boxes: u32, 12;\n}\n',
  ['comment [kept_days] How long a box is kept.', 'symbol [max_boxes] max_boxes: u32, 12'],
);
check(
  'a Kotlin class reaches past a constructor on a line of its own',
  'a.kt',
  'class Van\n@Inject\nconstructor(val size: Int) {\n    fun unload() {\n        val box = 1\n    }\n}\n',
  ['symbol [Van] Van', 'symbol [Van > unload] unload()'],
);
check(
  'a handler goes by its route or event',
  'a.js',
  'router.post("/boxes/:id", async (request) => {\n  fail("That box is gone");\n});\ncache.get("boxes", fallback);\n',
  ['symbol [/boxes/:id] router.post("/boxes/:id", …)', 'message [/boxes/:id] That box is gone'],
);
check(
  'the keys of a file of settings are symbols',
  'config/depot.yml',
  'van:\n  seats: 2\n  # In kilograms.\n  limit: 900\n',
  ['symbol [van > seats] seats: 2', 'comment [van > limit] In kilograms.'],
);
check('the keys of other data are not, except for variables', 'compose.yml', 'van:\n  seats: 2\n  MAX_BOXES: 12\n', [
  'symbol [van > MAX_BOXES] MAX_BOXES: 12',
]);

test("a function's text is its name and those of its parameters", async () => {
  for (const [path, text] of [
    ['a.ts', 'const ship = async <T>({ box, van = 1 }: { box: Map<A, B> }) => {};'],
    ['a.ts', 'function ship(box: (a: A, b: B) => void, /* why, */ van = "a,b") {}'],
    ['a.py', 'def ship(self, box: dict[str, int], *, van=(1, 2)) -> None: pass'],
    ['a.go', 'func ship(box, van map[string]int) error {}'],
    ['a.rs', "fn ship<'a>(&mut self, box: &'a Vec<(A, B)>, mut van: u8) {}"],
    ['a.cpp', 'void ship(const std::pair<A, B> &box, int *van = nullptr) {}'],
    ['a.swift', 'func ship(_ box: Box, in van: Van) {}'],
    ['a.dart', 'void ship({required Box box, Van? van}) {}'],
    ['a.vb', 'Sub ship(ByVal box As Box, van As Van)'],
  ]) {
    assert.equal((await read(path, `${text}\n`))[0].text, 'ship(box, van)', text);
  }
});

const TITLE = 'refuses a wet box';
for (const [path, text, title = TITLE] of [
  [
    'a.test.ts',
    `it.each([1])('${TITLE}', async () => {\n  const wet = () => 1;\n  fail('This is not a message');\n});`,
  ],
  ['a.test.js', `test(\n  "${TITLE}",\n  () => {},\n);`],
  ['a_spec.rb', `it "${TITLE}" do\n  expect(box).to be_wet\nend`],
  ['a_test.exs', `test "${TITLE}", %{box: box} do\nend`],
  ['a_test.dart', `testWidgets('${TITLE}', (tester) async {\n});`],
  ['ASpec.scala', `it should "${TITLE}" in {\n}`],
  ['ASpec.kt', `"${TITLE}" {\n}`],
  ['ATest.kt', `@Test\nfun \`${TITLE}\`() {\n}`],
  ['ASpec.groovy', `def "${TITLE}"() {\n}`],
  ['a.bats', `@test "${TITLE}" {\n}`],
  ['a.zig', `test "${TITLE}" {\n}`],
  ['a.jl', `@testset "${TITLE}" begin\nend`],
  ['a.R', `test_that("${TITLE}", {\n})`],
  ['a.Tests.ps1', `It '${TITLE}' {\n}`],
  ['a.cpp', `TEST_CASE("${TITLE}", "[van]") {\n}`],
  ['a_test.cc', 'TEST_F(VanTest, RefusesWetBox) {\n}', 'RefusesWetBox'],
  [
    'test_a.py',
    'class VanTest(TestCase):\n  def setUp(self): pass\n  def test_refuses_wet_box(self): pass',
    'test_refuses_wet_box',
  ],
  ['ATest.java', 'class ATest {\n  @Test\n  void refusesWetBox() {}\n}', 'refusesWetBox'],
  ['ATests.cs', 'class ATests {\n  [Fact]\n  void RefusesWetBox() {}\n}', 'RefusesWetBox'],
  ['a.rs', '#[tokio::test]\nasync fn refuses_wet_box() {}', 'refuses_wet_box'],
]) {
  test(`${path} yields its test's title, and nothing else`, async () => {
    const passages = await read(path, `${text}\n`);
    assert.deepEqual(
      passages.map(({ kind, testTitle, text }) => [kind, testTitle, text]),
      [['symbol', true, title]],
    );
  });
}

check(
  "Go's subtests and the cases of its tables are titles",
  'a_test.go',
  'func TestLoad(t *testing.T) {\n\tcases := []c{\n\t\t{name: "a full van", want: "no more room"},\n\t}\n\tt.Run("an empty van", func(t *testing.T) {\n\t\t// Nothing is loaded yet.\n\t})\n}\n',
  [
    'test [TestLoad] TestLoad',
    'test [TestLoad] a full van',
    'test [TestLoad > an empty van] an empty van',
    'comment [TestLoad > an empty van] Nothing is loaded yet.',
  ],
);
check('outside tests, a function that tests something is no test', 'latest.js', 'function testConnection(url) {}\n', [
  'symbol [testConnection] testConnection(url)',
]);

for (const [path, broken] of [
  [
    'a.ts',
    'function first() {}\nfunction broken( {\n  if (\n}\n// Comes after the error.\nlet x\nfunction lastOne() {}\n',
  ],
  ['a.py', 'def first(): pass\ndef broken(:\n  if\n# Comes after the error.\nx\ndef lastOne(): pass\n'],
  [
    'a.c',
    'int\nfirst(void)\n{\n}\nint table[] = {\nstatic void printflike(1, 2)\nbroken(char *f, ...)\n{\n}\n// Comes after the error.\n\nstatic int\nlastOne(int a)\n{\n}\n',
  ],
  ['a.go', 'func first() {}\n<<<<<<< ours\nfunc broken( {\n=======\n// Comes after the error.\n\nfunc lastOne() {}\n'],
]) {
  test(`${path} keeps its comments and names around a syntax error`, async () => {
    const found = (await read(path, broken)).map(({ kind, declares, text }) => (kind === 'comment' ? text : declares));
    for (const expected of ['first', 'Comes after the error.', 'lastOne'])
      assert.ok(found.includes(expected), `${found}`);
  });
}

test('generated and minified code keeps its comments, and adds no symbol, message or keyword', async () => {
  const code = 'function loadVan(box) { fail("The van is too full", weight); }';
  for (const [path, text] of [
    ['a.js', `// Code generated by vans. DO NOT EDIT.\n${code}`],
    [
      'a.h',
      `// Loads up the vans.\n${Array.from({ length: 5000 }, (_, at) => `#define VAN_BIT_${at} ${at}\n`).join('')}`,
    ],
    ['a.min.js', `// Loads up the vans.\n${code}`],
    ['a.js', `// Loads up the vans.\n${code.repeat(100)}`],
    ['a.js', `/*! The vans library v1.2.3 */\n${`${code}\n`.repeat(1000)}`],
  ]) {
    assert.deepEqual(
      (await read(path, text)).map(({ kind, keywords }) => [kind, keywords]),
      [['comment', undefined]],
    );
  }
});

check(
  'each clause of a handler is a symbol, with the atom that it handles',
  'a.ex',
  'def handle_info(:check, state) do\nend\ndef handle_info({:update, car}, state) do\nend\ndef handle_event("save", form) do\nend',
  [
    'symbol [handle_info] handle_info(check, state)',
    'symbol [handle_info] handle_info(update, car, state)',
    'symbol [handle_event] handle_event(save, form)',
  ],
);

check(
  "Objective-C's methods go by their selectors, and a macro hides no class",
  'a.h',
  `/** A list of releases. */
SU_EXPORT @interface Feed : NSObject
- (void)setPassword:(char const*)password;
- (void)table:(id)view didSelectRow:(int)row;
- (void)table:(id)view
    didDropRow:(int)row;
@end
`,
  [
    'comment [Feed] A list of releases.',
    'symbol [Feed > setPassword] setPassword(password)',
    'symbol [Feed > table] table(view, didSelectRow)',
    'symbol [Feed > table] table(view, didDropRow)',
  ],
);

check(
  "a comment in one of GoogleTest's tests has its title",
  'a.cc',
  'TEST_P(Watch, retry)\n{\n  // Start to watch it.\n  go();\n}\n',
  ['test [retry] retry', 'comment [retry] Start to watch it.'],
);

test('what stands in or on the tests beside the code is marked', async () => {
  const text = `/// Orders the matches.
fn order() {}

/// It once went by time.
#[test]
fn ranks() {}

#[cfg(test)]
mod tests {
    // Shared by all cases.
    use super::*;
    fn make_rows() {}
}

/// Drops the matches.
fn clear() {}
`;
  const others = (await read('src/lib.rs', text)).filter(({ inTest }) => !inTest);
  assert.deepEqual(
    others.map(({ title }) => title),
    ['order', 'clear'],
  );
});
