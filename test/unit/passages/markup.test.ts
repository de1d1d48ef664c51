import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { readPassages } from '../../../src/passages/read';
import { check, read } from './support';

describe('front matter', () => {
  const BODY = 'Glaze needs a night to dry.';
  check('in JSON', 'a.md', `{\n  "title": "Dry \\"first\\"",\n  "tags": ["wait"]\n}\n${BODY}`, [
    `5-5 doc [Dry "first"] ${BODY} {wait}`,
  ]);
  check('in TOML with a mistake', 'a.md', `+++\ntitle = 'Drying'\nweight = \n+++\n${BODY}`, [
    `5-5 doc [Drying] ${BODY}`,
  ]);
  check('with a nested title', 'a.md', `---\nmenu:\n  title: Short\ntitle: Drying # for now\n---\n${BODY}`, [
    `6-6 doc [Drying] ${BODY}`,
  ]);
  check('that is empty', 'a.md', `---\n---\n${BODY}`, [`3-3 doc [] ${BODY}`]);
  check('in HTML', 'a.html', `---\ntitle: Drying\nlayout: page\n---\n<p>${BODY}</p>`, [`5-5 doc [Drying] ${BODY}`]);

  test('a date marks a post', async () => {
    assert.equal((await read('a.md', `---\ndate: 2020-05-01\n---\n${BODY}`)).dated, true);
    assert.equal((await read('a.md', `---\ntitle: Drying\n---\n${BODY}`)).dated, undefined);
  });
});

check(
  "a heading's link to itself is no part of it",
  'a.html',
  '<h2>Cones <a href="#cones">¶</a></h2><p>They bend with heat.</p>',
  ['1-1 doc [Cones] They bend with heat.'],
);

check('a link whose address has spaces', 'a.md', 'Read [the kiln guide](https://example.com/kiln guide.pdf) first.', [
  '1-1 doc [] Read the kiln guide first.',
]);

check(
  'an import right under a comment',
  'a.md',
  '<!-- prettier-ignore -->\nimport Warning from "./warning.mdx";\n\nGlaze needs a night to dry.',
  ['4-4 doc [] Glaze needs a night to dry.'],
);

describe('what only looks like markup stays', () => {
  for (const text of [
    'Write {{name}} or ${{ inputs.cone }} in the file.',
    'It takes {a, b} and returns grid[1][2] at 10:30:15 or [x][y].',
    'Both i++ and ++i hold when a == b == c.',
    '% of the pots crack, and [[1, 2]] is a matrix.',
  ]) {
    check(text, 'a.md', text, [`1-1 doc [] ${text}`]);
  }
  check('tags in code', 'a.md', '---\na: b\n---\nUse `{% if x %}` so:\n\n    {{ x }} [[y]] {: .z }', [
    '4-6 doc [] Use {% if x %} so: {{{ x }} [[y]] {: .z }}',
  ]);
  check('tags that a page about templates quotes', 'a.html', '<p>Write <code>{{ name }}</code> there.</p>', [
    '1-1 doc [] Write {{ name }} there.',
  ]);
});

describe('markup that does not parse costs only its block', () => {
  const LAST = 'The last words are found.';
  const BROKEN = {
    'a.md': `---\ntitle: [oops\n---\n{% if\n\n{{< note\n\n:::{tip}\n${LAST}`,
    'a.mdx': `<Card title="oops\n\n{open(\n\n${LAST}`,
    'a.html': `<p>{% if {{ x</p><!-- oops\n<p>${LAST}</p>`,
    'a.razor': `@if (open {\n@* oops\n<p>${LAST}</p>`,
    'a.xml': `<a><b></c><!-- oops\n<!-- ${LAST} --></a>`,
    'a.yaml': `a:\n  b: [oops\n  c:\n    - name: d\n      e: "\n  f:\n    description: ${LAST}`,
    'chart.yaml': `{{- if .Values.on }}\nspec:\n  size: {{ .Values.size }}: x\n  description: ${LAST}\n{{- end }}`,
    'a.json': `{ "a": [1,, "b": {"c": 2}, "d": { "description": "${LAST}" `,
    'a.tf': `variable "a" {\n  default = "oops\n}\nvariable "b" {\n  description = "${LAST}"\n}`,
    'example.env': `A="oops\n\nB=2\n# ${LAST}\nC=3`,
    'a.org': `#+begin_src sh\nls\n* Next\n${LAST}`,
    'a.tex': `\\section{Oops\n\n\\begin{verbatim}\n\\cite{x\n\n${LAST}`,
    'a.1': `.de XX\n.SH NEXT\n${LAST}`,
    'a.texi': `@ignore\n@uref{x\n\n${LAST}`,
  };
  for (const [path, text] of Object.entries(BROKEN)) {
    test(path, async () => {
      const { passages } = await read(path, text);
      assert.match(passages.at(-1).text, /The last words are found\.$/);
    });
  }
});

describe('a listing is known by its lines, and only its remarks are read', () => {
  const LISTINGS = {
    packages: 'kiln==2.0.1\nprobe[serial]>=1.4 ; os_name == "posix"\n-r base.txt\ncones\n    # via kiln',
    symbols:
      '#nullable enable\nstatic Kiln.Oven.Fire(this Kiln.Batch! batch, int cone, bool slow) -> void\nKiln.Oven.Heat.get -> int',
    errors:
      'kiln/oven.py:0: error: Name is already defined on an earlier line\nkiln/probe.py:12: note: See the docs for more',
    log: '2020-05-01 10:00:01 the oven has reached its heat\n2020-05-01 10:20:01 the oven is cooling down',
    words: 'bisque\nglaze\nslip\nkiln',
    table: 'cone\theat in the oven\tcolour of the fire\nsix\tabout 1222\tyellow to the eye',
  };
  for (const [name, text] of Object.entries(LISTINGS)) check(name, 'a.txt', text, []);
  check(
    'remarks',
    'a.txt',
    '# Version 3 drops the serial port.\nprobe<3\n\nkiln==2.0\ncones  # only the tests need it',
    ['1-5 doc [] Version 3 drops the serial port.\nonly the tests need it'],
  );
  check('prose by the name of a listing', 'requirements.txt', 'The oven must cool by itself.\nIt needs 400 V.', [
    '1-2 doc [] The oven must cool by itself. It needs 400 V.',
  ]);
});

describe('data', () => {
  test('a table of records has no descriptions, but a schema of any size has', async () => {
    const entries = Array.from({ length: 300 }, (_, at) => [`pot${at}`, { description: 'A mug with a blue rim.' }]);
    const counted = async (value) => (await read('a.json', JSON.stringify(value, null, 1))).passages.length;
    assert.equal(await counted({ pots: Object.fromEntries(entries) }), 0);
    assert.equal(await counted({ properties: Object.fromEntries(entries) }), 300);
  });

  test('bare settings are left out when code is', async () => {
    const { passages } = await readPassages({
      path: 'a.ini',
      language: 'ini',
      text: 'a=1\n\n# The top heat\nb=2',
      code: false,
    });
    assert.deepEqual(
      passages.map(({ title }) => title),
      ['b'],
    );
  });
});

test('substitutions cannot blow a file up', async () => {
  const { passages } = await read('a.adoc', `:a: ${'word '.repeat(90)}\n:b: {a}{a}{a}\n\n${'{b} '.repeat(5000)}`);
  assert.ok(passages.reduce((length, { text }) => length + text.length, 0) < 100_000);
});

check("a box's end after HTML", 'a.md', ':::note\n<details>\n\nCones bend with heat.\n\n</details>\n:::', [
  '4-4 doc [] Cones bend with heat.',
]);
check('Hugo fills in a value in code too', 'a.md', 'Pull `kiln:{{< param "version" >}}` or write `{{< ramp >}}`.', [
  '1-1 doc [] Pull kiln:… or write {{< ramp >}}.',
]);
check('a few words title the steps under them', 'a.txt', 'To Fire\n1. Shut the door.\n\nTo Cool\n\n1. Wait a day.', [
  '2-2 doc [To Fire] Shut the door.',
  '6-6 doc [To Cool] Wait a day.',
]);
check('`desc` describes, unless it sorts', 'Taskfile.yml', 'fire:\n  desc: heats the oven\norder:\n  desc: true', [
  '2-2 comment [fire] heats the oven',
]);
