import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { readPassages } from '../../../src/passages/read';
import { assertPlaces, outlineOf, read } from './support';

const options = { seed: 20261225, numRuns: Number(process.env.GLOSS_RUNS ?? 400) };
const WORDS = [
  'retry',
  'the cache',
  'How do I stop it?',
  'maxRetries',
  'v2.1.0',
  'cafe\u0301',
  '😀',
  '缓存失效。',
  'a',
  'FAQ',
];
const COMMON = [
  '\n',
  '\n',
  '\n\n',
  '\n\n',
  ' ',
  ' ',
  '  ',
  '    ',
  '\t',
  '\u00a0',
  '- ',
  '* ',
  '1. ',
  'Q: ',
  'A: ',
  '?',
  '\\',
  '\0',
];
const HTML =
  `<p> </p> <b> </b> <h2> </h2> <details> <summary> </summary> </details> <ul> <li> </ul> <pre> </pre> <table> <tr> <td> \
</table> <dl> <dt> <dd> <br> <!-- --> &amp; &eacute; &#10; <script> </script> <title> < >`.split(' ');
const words = (list) => list.split(' ');
const TEMPLATE = [
  ...words('{{ }} {% %} {# #} {{-- --}} " {%raw%} {%endraw%} {%else%}'),
  '{% trans "',
  '{% set a = "b c" %}',
];
const MARKDOWN = [
  ...HTML,
  '# ',
  '## ',
  '> ',
  '```',
  '`',
  '*',
  '**',
  '_',
  '~~',
  '~',
  '[',
  ']',
  '](x)',
  '![',
  '|',
  '\\|',
  '\n|-|-|\n',
  '---',
  '===',
  ': ',
  '[^1]: ',
  '!!! note ',
  ':::',
  'title: ',
  '<http://a.b>',
  '[x] ',
  ...TEMPLATE,
  ...words(
    '{{< >}} {{% %}} {{</* {ref} (a)= {: {.a} [[ ]] [!tip]- %% :smile: $$ ++ == ][ <Tip> </Tip> /> markdown="1">',
  ),
  ...['```{note}', ':::{card} ', '/// tip | ', '\n+++\n', 'title = "', '--8<-- ', ' text="'],
];
const SIGNS = {
  'a.md': MARKDOWN,
  'a.mdx': [
    ...MARKDOWN,
    '{',
    '}',
    '{/*',
    '*/}',
    '<Tab title="',
    '">',
    '</Tab>',
    'import {',
    '<td {x}>',
    '{/* gloss-allow-duplicate */}',
  ],
  'a.html': [...HTML, ...TEMPLATE, ...words('// /* */ } {/if} {$a}'), '\n@if (a) {'],
  'a.erb': [...HTML, ...words('<% <%= <%# %> # "')],
  'a.blade.php': [...HTML, ...TEMPLATE, ...words('@if( ) @endif @php @endphp <?php ?> // {!! !!}')],
  'a.razor': [...HTML, ...words('@ @* *@ @{ @if( ( ) { } // @: ;')],
  'a.conf.j2': [...TEMPLATE, '# ', 'key = '],
  'a.ini': ['# ', '#', ';', '[main]', 'key = ', 'KEY="', '"', ' {', '}', '### ', 'max-heat 3'],
  'a.xml': words('<!-- --> <a> </a> <b/> <description> </description> <name> &amp; <![CDATA[ ]]> <'),
  'a.yaml': [
    'description: ',
    'description: |\n  ',
    'description: "',
    '"',
    "'",
    'key:\n  ',
    '\\n',
    '\\u00e9',
    '{',
    '}',
    '# ',
  ],
  'a.json': ['{"description": "', '"', '",', '"key": ', '{', '}', '[', ']', '\\n', '\\u00e9', '// ', '```'],
  'a.tf': ['variable "a" {', '}', 'description = "', '"', 'description = <<-EOT\n', '\nEOT\n', '${', 'default = '],
  'a.org': [
    '\n* ',
    '#+TITLE: ',
    '\n#+begin_src\n',
    '\n#+end_src\n',
    ' :: ',
    '\n: ',
    '\n|-\n',
    '#+MACRO: a b\n',
    ...words('| = ~ * / [[ ][ ]] {{{a}}}'),
  ],
  'a.tex': words(
    String.raw`\section{ \emph{ { } \item [ ] % $ $$ & \\ \verb| | \'e \begin{itemize} \end{itemize} \begin{tabular}{l} \begin{verbatim} \end{verbatim} \def\a{b} \a`,
  ),
  'a.1': [
    ...words('SH TP IP B BR nf fi RS RE TS TE Bl It Op Fl Nm Xr Dl ds de').map((macro) => `\n.${macro} `),
    ...words(String.raw`" \fB \fR \- \(em \*( \" .`),
  ],
  'a.texi': [
    ...['chapter', 'item', 'table', 'multitable', 'example', 'end example', 'end table', 'defun', 'set a', 'c'].map(
      (name) => `\n@${name} `,
    ),
    ...words('@code{ @uref{ @xref{ @value{a} @tab @@ @"u { } ,'),
  ],
  'a.rst': [
    '\n=====\n',
    '\n-----\n',
    '.. ',
    '.. note:: ',
    '.. function:: ',
    '.. code:: ',
    '::',
    ':field: ',
    ':ref:`',
    '`',
    '``',
    '`_',
    ' <x>',
    '*',
    '**',
    '|',
    '| ',
    '\n+--+--+\n',
    '\n==  ==\n',
    '>>> ',
    '.. [1] ',
  ],
  'a.adoc': [
    '= ',
    '== ',
    '\n----\n',
    '\n====\n',
    '\n////\n',
    '\n|===\n',
    '|',
    '::',
    ':: ',
    '\n+\n',
    '+',
    '[source]',
    '[qanda]',
    '.',
    '// ',
    '`',
    '*',
    '_',
    '<<',
    '>>',
    'link:x[',
    ']',
    'NOTE: ',
  ],
  'a.txt': ['\n=====\n', '\n-----\n', '# ', '## ', '1.2 ', 'NOTES', '$ ', '```', ':', '......3'],
};

/** In the other formats, bare words are no text. */
const PROSE = /(?<!ini|xml|yaml|json|tf|j2)$/;

for (const [path, signs] of Object.entries(SIGNS)) {
  const piece = fc.oneof(fc.constantFrom(...WORDS), fc.constantFrom(...COMMON), fc.constantFrom(...signs));
  const documents = fc.array(piece, { maxLength: 80, size: 'max' }).map((pieces) => pieces.join(''));

  test(`${path}: any text is read, and each word is at its place`, async () => {
    const texts = fc.oneof({ arbitrary: documents, weight: 9 }, fc.string({ unit: 'binary' }));
    await fc.assert(
      fc.asyncProperty(texts, fc.boolean(), async (text, faq) => {
        const parsed = await read(path, text, faq);
        assertPlaces(parsed, text);
        for (const { kind, faqEntry, title, startLine, endLine } of parsed.passages) {
          assert.equal(kind === 'faq', faqEntry !== undefined);
          if (kind !== 'faq') continue;
          const entry = parsed.faqEntries[faqEntry];
          assert.equal(title, entry.question);
          assert.ok(entry.startLine <= startLine && endLine <= entry.endLine);
        }
      }),
      options,
    );
  });

  test(`${path}: CRLF and a byte order mark change nothing`, async () => {
    await fc.assert(
      fc.asyncProperty(documents, async (text) => {
        assert.deepEqual(await read(path, `\ufeff${text.replaceAll('\n', '\r\n')}`), await read(path, text));
      }),
      { ...options, numRuns: options.numRuns / 4 },
    );
  });

  if (!PROSE.test(path)) continue;
  test(`${path}: a paragraph of any length keeps all its words`, async () => {
    const words = fc.array(fc.stringMatching(/^[a-z]{2,12}[.,]?$/), { minLength: 3, maxLength: 400, size: 'max' });
    await fc.assert(
      fc.asyncProperty(words, async (list) => {
        const { passages } = await read(path, list.join(' '));
        assert.deepEqual(
          passages.flatMap(({ text }) => text.split(/\s/)),
          list,
        );
      }),
      { ...options, numRuns: 30 },
    );
  });
}

test('any JSON as a notebook gives passages or a problem', async () => {
  const cell = fc.record({ cell_type: fc.constantFrom('markdown', 'raw', 7), source: fc.jsonValue() });
  const notebooks = fc.oneof(fc.jsonValue(), fc.record({ cells: fc.array(fc.oneof(cell, fc.jsonValue())) }));
  await fc.assert(
    fc.asyncProperty(notebooks, async (notebook) => {
      const parsed = await readPassages({ path: 'a.ipynb', text: JSON.stringify(notebook), language: 'jupyter' });
      assert.equal(parsed.problems.length, Array.isArray(notebook?.cells) ? 0 : 1);
    }),
    { ...options, numRuns: 100 },
  );
});

test('10,000 nested quotes or lists lose no text', async () => {
  for (const marker of ['> ', '>', '- ']) {
    const text = `${marker.repeat(10_000)}found at the bottom\n\n# Next\n\nand after it too`;
    const parsed = await read('a.md', text);
    assert.deepEqual(outlineOf(parsed), ['1-1 doc [] found at the bottom', '5-5 doc [Next] and after it too']);
    assertPlaces(parsed, text);
  }
});

test('a line of a megabyte is read to its end', async () => {
  const text = `${'Some *plain* words and a [link](x). '.repeat(30_000)}The very last words.`;
  const { passages } = await read('a.md', text);
  assert.match(passages.at(-1).text, /The very last words\.$/);
  assertPlaces({ passages: passages.slice(-3) }, text);
});

test('deep quotes between plain lines lose no text, however many there are', async () => {
  const { passages } = await read('a.md', `${'> '.repeat(60)}far down here\nback at the top\n`.repeat(5000));
  const text = passages.map(({ text }) => text).join(' ');
  assert.deepEqual([text.match(/far down here/g).length, text.match(/back at the top/g).length], [5000, 5000]);
});
