import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readPassages } from '../../../src/passages/read';
import { assertPlaces, check, outlineOf, read, SAVED_FORMS } from './support';

const EXPECTED = {
  'guide.adoc': [
    '5-11 doc [Kiln] Kiln keeps one queue for each oven; see the format and the settings. {kiln serve --port 80}',
    '19-20 doc [Kiln > Settings] max_heat · The oven never passes this.',
    '23-26 doc [Kiln > Settings] glaze\nMatt or glossy, as the recipe says.\nThe default is matt.',
    '31-36 doc [Kiln > Settings > Cooling] Never open a hot oven.\nFans\nVents',
  ],
  'guide.html': [
    '11-12 doc [Kiln] Kiln keeps one queue for each oven & reads its schedules at start.',
    '13-13 comment [] A note that the page does not show.',
    '17-17 doc [Kiln > Settings] max_heat · The oven never passes this.',
    '19-19 doc [Kiln > Settings] glaze\nMatt or glossy, as the recipe says.',
    '21-22 doc [Kiln > Cooling] kiln cool < plan {kiln cool < plan\n  --slow}',
  ],
  'guide.ipynb': [
    'cell 1 1-2 doc [Firing logs] Each row is one minute of one firing.',
    'cell 2 4-4 comment [rows] Drop the minutes before the probe settles. {load}',
    'cell 2 5-5 message [rows] # not a comment',
    'cell 4 3-3 faq [Firing logs > Why does the curve dip?] The door was opened.',
    'cell 5 1-1 faq [Firing logs > Why does the curve dip?] Shut it, and the curve recovers.',
  ],
  'guide.md': [
    '3-3 doc [Kiln] Schedules the firings of a pottery studio. {pottery\ntools}',
    '14-15 doc [Kiln] Kiln keeps one queue for each oven, and reads its schedules from kiln.toml.',
    '19-21 doc [Kiln > Install] npm install --global kiln {npm install --global kiln}',
    '27-27 doc [Kiln > Settings] max_heat · The oven never passes this, in °C.',
    '28-28 doc [Kiln > Settings] glaze · Either matt | gloss.',
    '33-36 doc [Kiln > Settings > Cooling] Never open a hot oven.\nFans\nVents',
    '37-37 doc [Kiln > Settings > Cooling] A cooling curve that is too steep cracks thick pieces, so the default is 60 degrees an hour.',
    '41-43 doc [Kiln > Settings > Cooling] Returns a Promise when cool. {kiln cool --slow}',
  ],
  'guide.mdx': [
    '13-13 doc [Glazes] A glaze melts at cone six, unlike <Slip />.',
    "16-21 doc [Glazes] Gas ovens\nStarve the flame of air for red tones. {fire({ air: 'low' });}",
    '27-28 doc [Glazes > Mixing] Sieve twice\nLumps leave bare spots on the pot.',
  ],
  'guide.rst': [
    '10-13 doc [Kiln] Kiln keeps one queue for each oven; see the format and kiln.fire. Start it with: {kiln serve --port 80}',
    '24-25 doc [Kiln > Settings] max_heat · The oven never passes this temperature.',
    '29-30 doc [Kiln > Settings] glaze · Matt or glossy, as the recipe says.',
    '33-34 doc [Kiln > Settings] Never open a hot oven.',
    '39-41 doc [Kiln > Settings > fire] Heats the oven and waits.\nparam batch: The pots to load.',
    '49-49 doc [Kiln > Settings > Cooling] kiln.cool(rate=60) {kiln.cool(rate=60)}',
  ],
  'guide.txt': [
    '7-10 doc [Kiln] Kiln keeps one queue for each oven, and reads its schedules at start. {$ kiln serve --port 80}',
    '14-15 doc [Kiln > SETTINGS] max_heat\nThe oven never passes this.',
    '19-22 doc [Kiln > SETTINGS > 2.1 Cooling] Fans\nVents\nA cooling curve that is too steep cracks thick pieces, so the default is 60 degrees an hour.',
  ],
};

for (const [name, expected] of Object.entries(EXPECTED)) {
  for (const [form, save] of Object.entries(SAVED_FORMS)) {
    test(`${name} ${form}`, async () => {
      const fixture = readFileSync(join(__dirname, '../../fixtures/documents', name), 'utf8');
      const text = save(fixture.replaceAll('\r', ''));
      const parsed = await read(name.toUpperCase(), text);
      assert.deepEqual(outlineOf(parsed), expected);
      if (!name.endsWith('.ipynb')) return assertPlaces(parsed, text);
      const { cells } = JSON.parse(fixture);
      for (const passage of parsed.passages) assertPlaces({ passages: [passage] }, cells[passage.cell].source.join(''));
    });
  }
}

check('columns count tabs, emoji and accents as the editor does', 'a.md', '-\t😀 cafe\u0301\t**au** lait', [
  '1-1 doc [] 😀 cafe\u0301 au lait',
]);
check('a file with nothing but an example is found', 'a.md', '```\n  kiln serve\n  kiln stop\n```', [
  '1-4 doc [] kiln serve {kiln serve\nkiln stop}',
]);
check('under three words without a heading are no passage', 'a.md', 'MIT licensed.', []);
check('a short Japanese sentence is one', 'a.txt', '窯は熱い。', ['1-1 doc [] 窯は熱い。']);
check('a rule at the top is no front matter', 'a.md', '---\n\nThese words count too.\n\n---', [
  '3-3 doc [] These words count too.',
]);
check('a no-break space may follow a marker', 'a.md', '#\u00a0Kiln\n\n-\u00a0Fans run\n-\u00a0Vents open', [
  '3-4 doc [Kiln] Fans run\nVents open',
]);
check('a placeholder is no tag', 'a.md', 'It returns Promise<Batch> at once.', [
  '1-1 doc [] It returns Promise<Batch> at once.',
]);
check(
  "a page's menus go, and the site's name",
  'a.html',
  '<title>Ovens — Kiln manual</title><div class="top navheader"><div>Back to the start</div></div>\n<h1>Ovens</h1><div class="sidebar">Each has one queue.</div><div id="footer">Made with some tool</div><DIV CLASS="NAVFOOTER">On to the next page</DIV>',
  ['2-2 doc [Ovens] Each has one queue.'],
);
check(
  'prose goes on after code in an item',
  'a.rst',
  '* Fire it::\n\n        kiln fire\n\n    Then wait for an hour.',
  ['1-5 doc [] Fire it:\nThen wait for an hour. {kiln fire}'],
);

test('a long paragraph is split at the end of a sentence', async () => {
  const sentence = `The ${'very '.repeat(27)}long end.`;
  const { passages } = await read('a.md', `${sentence} ${sentence}\n${sentence}`);
  assert.deepEqual(
    passages.map(({ text }) => text),
    [`${sentence} ${sentence}`, sentence],
  );
});

test('text without spaces is split by its characters', async () => {
  const sentence = `${'窑'.repeat(59)}。`;
  const { passages } = await read('a.md', sentence.repeat(3));
  assert.deepEqual(
    passages.map(({ text }) => text),
    [sentence.repeat(2), sentence],
  );
});

test('a document can say that a tool wrote it', async () => {
  assert.equal((await read('a.md', '<!-- This file is generated. Do not edit. -->\n# API')).generated, true);
  assert.equal((await read('a.md', '# API\n\nThis file is generated by hand.')).generated, false);
});

test('an MDX component whose title ends a line leaves later lines where they are', async () => {
  const text = '<Tab\n  title="Gas ovens"\n  icon="flame"\n>\n\n# Reduction\n\nStarve the flame of air.\n';
  const { passages } = await readPassages({ path: 'a.mdx', text, language: 'mdx' });
  assert.deepEqual([passages.at(-1).text, passages.at(-1).startLine], ['Starve the flame of air.', 8]);
});

test('HTML that is cut off inside a closing tag is read once', async () => {
  const text = '<p>The kiln cools overnight.</p>\n<p>Open it in the morning.</p ';
  const { passages } = await readPassages({ path: 'a.html', text, language: 'html' });
  assert.deepEqual(
    passages.map((passage) => passage.text),
    ['The kiln cools overnight.\nOpen it in the morning.'],
  );
});

test("a signature's parameters are left out, whatever they hold", async () => {
  const text = '.. function:: fire(batch,\u2028heat)\n\n   Heats the oven and waits.\n';
  const { passages } = await readPassages({ path: 'a.rst', text, language: 'restructuredtext' });
  assert.deepEqual(
    passages.map(({ title, text }) => [title, text]),
    [['fire', 'Heats the oven and waits.']],
  );
});

test('a damaged notebook says so', async () => {
  const { passages, problems } = await readPassages({ path: 'a.ipynb', text: '{"cells": [', language: 'jupyter' });
  assert.deepEqual(passages, []);
  assert.match(problems[0], /not valid JSON, as a notebook must be/);
});
