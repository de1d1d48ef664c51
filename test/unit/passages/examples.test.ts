import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertPlaces, check, linesOfPassages, read } from './support';

const fenced = (...lines: string[]): string => ['```', ...lines, '```'].join('\n');

async function shown(text: string, path = 'a.md'): Promise<string[]> {
  const parsed = await read(path, text);
  assertPlaces(parsed, text);
  return linesOfPassages(parsed).trimEnd().split('\n');
}

describe('a bold line', () => {
  test('starts a passage with its own example', async () => {
    const warm = ['**Warm**', fenced('POST /warm'), 'Warms one oven.', 'Example response:', fenced('200')];
    assert.deepEqual(await shown([...warm, '**Cool**', fenced('POST /cool'), 'Cools one oven.'].join('\n\n')), [
      '1-13 doc [] Warm\\nWarms one oven.\\nExample response: {POST /warm\\n200} @4-12',
      '15-21 doc [] Cool\\nCools one oven. {POST /cool} @18-18',
    ]);
  });

  test('with only an example does so if the words before have one already', async () => {
    const parts = [
      'Install it first.',
      '**Linux**',
      fenced('apt'),
      '**Output**',
      fenced('ok'),
      '**Mac**',
      fenced('brew'),
    ];
    assert.deepEqual(await shown(parts.join('\n\n')), [
      '1-13 doc [] Install it first.\\nLinux\\nOutput {apt\\nok} @6-12',
      '15-19 doc [] Mac {brew} @18-18',
    ]);
  });

  check('that is a sentence does not', 'a.md', 'It is hot.\n\n**Never open it.**\n\nWait a day.', [
    '1-5 doc [] It is hot.\nNever open it.\nWait a day.',
  ]);
});

describe('sentences in an example', () => {
  const COMMANDS = [
    'cd /kiln',
    '',
    '# Warm the oven up slowly',
    'kiln warm',
    '',
    'kiln cool',
    '# Let it cool by itself',
  ];

  test('a comment brings the code under, above or beside it', async () => {
    assert.deepEqual(await shown(`# Use\n${fenced(...COMMANDS, '', 'kiln log # Print the last firing')}`), [
      '2-12 doc [Use] cd /kiln {cd /kiln\\n\\n\\n} @3-11',
      '5-5 doc [Use] Warm the oven up slowly {kiln warm} @6-6',
      '9-9 doc [Use] Let it cool by itself {kiln cool} @8-8',
      '11-11 doc [Use] Print the last firing {kiln log #} @11-11',
    ]);
  });

  test('a description brings its key', async () => {
    const entry = (key: string, text: string): string[] => [`  "${key}": {`, `    "description": "${text}"`, '  },'];
    const json = fenced(
      '{',
      ...entry('cone', 'How hot the oven gets.'),
      ...entry('soak', 'How long it stays hot.'),
      '}',
    );
    assert.deepEqual(await shown(`---\ntitle: Keys\n---\n${json}`), [
      '7-7 doc [Keys] How hot the oven gets. {"cone": {} @6-7',
      '10-10 doc [Keys] How long it stays hot. {"soak": {} @9-10',
    ]);
  });

  test('they are found in any markup, and once', async () => {
    const page = `<p>Run these now:</p><pre>${COMMANDS.join('\n')}</pre>\n`;
    const { passages } = await read('a.html', page + page);
    assert.equal(passages.filter(({ text }) => text === 'Warm the oven up slowly').length, 1);
  });

  test("a short example, root's commands and code that is commented out have none", async () => {
    const root = Array.from({ length: 4 }, () => ['# apt install kiln glaze', '# heat = the most of all']).flat();
    for (const lines of [COMMANDS.slice(0, 4), root])
      assert.equal((await shown(`Run these now:\n${fenced(...lines)}`)).length, 1);
  });

  test('credentials stay masked', async () => {
    const lines = ['# Sign in as the potter', '# password: tulip22', '', '# Or else you may set API_KEY=tulip22'];
    assert.doesNotMatch((await shown(fenced(...COMMANDS, '', ...lines))).join(), /tulip/);
  });
});
