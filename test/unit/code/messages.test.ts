import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, read } from './check';

const messagesOf = async (path, text) => (await read(path, text)).filter(({ kind }) => kind === 'message');
const textsOf = async (path, text) => (await messagesOf(path, text)).map(({ text }) => text);

test('the parts of a message are joined, and each value in it is a blank', async () => {
  for (const [path, text] of [
    ['a.ts', 'fail(`Box ${box.id} is over ${ok ? `a` : "b"} kg`)'],
    ['a.js', "fail('Box ' + idOf(box, 1) + ' is ' +\n  'over ' + limit + ' kg')"],
    ['a.py', 'fail(f"Box {box.id!r} is "\n     "over %(limit)d kg")'],
    ['a.go', 'var _ = fmt.Errorf("Box %q is over %.2f kg\\n", id, limit)'],
    ['a.rs', 'fn f() { panic!("Box {id} is \\\n    over {} kg") }'],
    ['a.c', 'void f() { die("Box %-5s is " "over %lu kg"); }'],
    ['a.cs', 'class A { void F() { Fail($"Box {Name("id")} is over {limit:N0} kg"); } }'],
    ['a.rb', 'raise "Box #{box["id"]} is " \\\n  "over %{limit} kg"'],
    ['a.rb', 'raise <<~TEXT\n  Box #{id} is\n  over #{limit} kg\nTEXT'],
    ['a.php', '<?php fail(\'Box \' . $box->id . " is over {$limit} kg");'],
    ['a.php', "<?php fail('Box '\n  . date('c', $a ? f() : $b)\n  . ' is over ' . $van['limit'] . ' kg');"],
    ['a.js', 'fail("Box " + (big ? "A" : "B") + " is over " + limit + " kg")'],
    ['a.kt', 'error("Box $id is over ${van.limit} kg")'],
    ['a.swift', 'fatalError("Box \\(box.id) is over \\(limit(1)) kg")'],
    ['a.lua', 'error("Box " .. id .. " is over " .. limit .. " kg")'],
    ['a.sh', 'echo "\\033[31mBox $1 is over $(limit) kg\\033[0m"'],
    ['a.sql', "RAISE EXCEPTION 'Box %s is over %s kg';"],
    ['a.tsx', 'const a = <p>\n  Box <b>{id}</b> is over{" "}\n  {limit} kg\n</p>;'],
    ['a.vue', '<template><p>Box {{ id }} is <b>over</b> {{ limit }} kg</p></template>'],
    ['a.svelte', '<p on:click={() => go()}>Box {id} is over {limit} kg</p>'],
  ]) {
    assert.deepEqual(await textsOf(path, text), ['Box … is over … kg'], text);
  }
});

test('what people read is a message', async () => {
  for (const [code, text] of [
    ['throw new Error(@)', 'bad token'],
    ['show(@)', 'Remove row'],
    ['show(@)', 'Select a file from the list'],
    ['show(@)', 'Could not run SELECT on the table'],
    ['log.warn(@)', 'user_id and org_id differ'],
    ['show(@)', 'git is not installed'],
    ['show(@)', 'Файл не найден'],
    ['show(@)', '无法连接到服务器'],
  ]) {
    assert.deepEqual(await textsOf('a.js', code.replace('@', JSON.stringify(text))), [text]);
  }
});

test('a program in a string is none, and a list whose items end in semicolons is one', async () => {
  const inString = (lines) => textsOf('a.py', `load("""\n${lines.join('\n')}\n""")`);
  const note = '// These are the sizes that the scale is able to report to us';
  assert.deepEqual(await inString([note, 'typedef int grams;', 'typedef long pounds;', 'grams weigh(void);']), []);
  const steps = ['open the box with care;', 'take out all the paper;', 'put the lid back on;'];
  assert.deepEqual(await inString(steps), [steps.join(' ')]);
});

test('SQL, markup, paths, class names, commands and data are none', async () => {
  for (const text of [
    'SELECT name FROM boxes WHERE the = 1',
    'select name from boxes where id = ?',
    'and created_at between now and then',
    'ORDER BY name and more',
    '<div class="a">Some of the text</div>',
    '{"note": "this is data"}',
    '/usr/local/share/the depot/boxes.txt',
    'flex items-center gap-2 rounded',
    'noopener noreferrer',
    'git log --oneline and-more',
    'yyyy-MM-dd HH:mm',
    'text/html; charset=utf-8',
    'Times New Roman',
    'use strict',
    'cart.is.empty',
  ]) {
    assert.deepEqual(await textsOf('a.js', `use(${JSON.stringify(text)})`), [], text);
  }
  assert.deepEqual(await textsOf('a.jsx', '<a className="hidden border rounded" />'), []);
  assert.deepEqual(await textsOf('a.sql', "INSERT INTO notes VALUES ('This is a note');"), []);
  assert.deepEqual(await textsOf('a.py', "def f():\n  'Says what it is for.'"), []);
  assert.deepEqual(await textsOf('a.php', "<?php f(); ?>\n<p>It's not a string, it's a page</p>"), []);
});

check(
  "an apostrophe in JSX starts no string, and a label's attribute is a message",
  'a.jsx',
  `<p title="Open the van">Don't leave, it's not done</p>`,
  ['message [] Open the van', "message [] Don't leave, it's not done"],
);

test("a flag's help is titled with the flag", async () => {
  for (const [path, text, flag] of [
    ['a.py', 'parser.add_argument("-p", "--port", type=int,\n  help="where to listen")', '--port'],
    ['a.js', "program.option('-p, --port <n>', 'where to listen')", '--port'],
    ['a.go', 'func f() { cmd.Flags().IntVarP(&port, "port", "p", limit(), "where to listen") }', 'port'],
  ]) {
    const found = (await messagesOf(path, text)).map(({ title, declares, text }) => [title, declares, text]);
    assert.deepEqual(found, [[flag, flag, 'where to listen']]);
  }
});

test('a constant that is only a message is one result, which declares it', async () => {
  const passages = await read('a.go', 'var ErrFull = errors.New("the van is full")\n');
  assert.deepEqual(
    passages.map(({ kind, declares, text }) => [kind, declares, text]),
    [['message', 'ErrFull', 'the van is full']],
  );
});

test('a long message is cut into passages, and loses no word', async () => {
  const usage = 'Loads each box into the van. '.repeat(40).trim();
  const texts = await textsOf('a.sh', `cat <<EOF\n${usage}\nEOF\n`);
  assert.ok(texts.length > 1);
  assert.equal(texts.join(' '), usage);
});

const WORKFLOW = `jobs:
  release:
    steps:
      - name: Upload the build
        run: |
          # The mirror drops the first try.
          echo "# not a comment"
          ./upload.sh
      - uses: actions/github-script@v7
        name: "Tell the team"
        with:
          script: |
            // Drafts are left alone.
          body: |
            # A heading in some Markdown
`;
check("a pipeline gives its steps' names, and the comments of its scripts", 'ci.yml', WORKFLOW, [
  'message [release] Upload the build',
  'comment [jobs > release > steps > Upload the build > run] The mirror drops the first try.',
  'message [release] Tell the team',
  'comment [jobs > release > steps > uses > with > script] Drafts are left alone.',
]);

test('what a step runs finds its name', async () => {
  assert.match((await messagesOf('ci.yml', WORKFLOW))[0].keywords, /\bupload\b/);
});

check('a name in other YAML is data', 'boxes.yml', 'boxes:\n  - name: The big one\n', []);

test('a call speaks for a string with a prefix on the next line', async () => {
  const text = 'raise TooLarge(\n    f"PDF size ({size} bytes) exceeds limit"\n)';
  assert.deepEqual(await textsOf('a.py', text), ['PDF size (… bytes) exceeds limit']);
});

test('a message within a concatenation is not lost', async () => {
  assert.deepEqual(await textsOf('a.js', 'show("<b>" + _("No boxes left") + "</b>")'), ['No boxes left']);
});

test('in Nix, a description is a message and a script is none', async () => {
  const text = `{\n  a = writeShellScript "a" ''\n    stop the van and wait\n  '';\n  description = ''\n    Loads the van.\n  '';\n}`;
  assert.deepEqual(await textsOf('a.nix', text), ['Loads the van.']);
});

check(
  'a step that every pipeline has says nothing',
  'ci.yml',
  `jobs:
  apk:
    name: Build the app
    steps:
      - name: Setup JDK 17
        uses: actions/setup-java@v4
      - uses: actions/checkout@v4
        name: Get the code
      - name: Install dependencies
        run: npm ci
      - name: Set up the database
        run: ./seed.sh
`,
  ['message [] Build the app', 'message [apk] Set up the database'],
);
