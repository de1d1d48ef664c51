import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertPlaces, outlineOf, read } from './support';

/** Expects `lines question => answer` for each entry. */
function check(name, path, text, expected, faq = false) {
  test(name, async () => {
    const parsed = await read(path, text, faq);
    const entries = parsed.faqEntries.map(({ startLine, endLine, question, answer }) => {
      const blocks = answer.map(({ spans }) => spans.map((span) => span.text).join(''));
      return `${startLine}-${endLine} ${question} => ${blocks.join(' / ')}`.trim();
    });
    assert.deepEqual(entries, expected);
    assertPlaces(parsed, text);
  });
}

check(
  'question headings need no FAQ title',
  'a.md',
  '# Kiln\n\n## How do I fire a batch?\n\nRun it.\n\n###### Can I stop a firing?\n\nNo.\n\n## Usage\n\nSome other words.',
  ['3-5 How do I fire a batch? => Run it.', '7-9 Can I stop a firing? => No.'],
);
check(
  'an answer holds code and subheadings',
  'a.md',
  '## How do I install it?\n\n### On Linux\n\n```sh\n# Is this a question?\nmake\n```\n\n### Why?\n\nIt is quick.\n\n## Next',
  ['1-12 How do I install it? => On Linux / # Is this a question?\nmake / Why? / It is quick.'],
);
check(
  'outside a FAQ, a question must stand by itself',
  'a.md',
  [
    'Why?',
    'Why not?',
    "What's next?",
    'How does it work?',
    'But why is the glaze dull?',
    'Need more help?',
    'Found a bug?',
    'fire(batch, heat, options?)',
    'Set the `glaze?`',
  ]
    .map((title) => `## ${title}\n\nSome words follow here.\n`)
    .join('\n') +
    '\nIs this rhetorical? Yes.\n\nAnd is this one too?\n\n- Did you run the tests?\n  Do so.\n- Is the log attached?\n',
  [],
);
check('inside a FAQ, it need not', 'a.md', '## FAQ\n\n### Why?\n\nBecause.', ['3-5 Why? => Because.']);
check(
  'statements under a FAQ title are entries, and its groups are not',
  'a.md',
  '# FAQ\n\n## Setup\n\nAbout setting up.\n\n### The probe reads zero\n\nPlug it in.\n\n### Is a fan needed?\n\nYes.\n\n## Firing\n\n### Cracks\n\nSlow down.\n\n## See also\n\nThe manual.',
  ['7-9 The probe reads zero => Plug it in.', '11-13 Is a fan needed? => Yes.', '17-19 Cracks => Slow down.'],
);
check(
  'a problem keeps its cause and its solution',
  'a.md',
  '## Troubleshooting\n\n### EACCES\n\n#### Cause\n\nRights.\n\n#### Solution\n\nUse sudo.\n\n### Slow starts\n\n**Note:** rare.\n\n- Is the disk full?\n  Empty it.\n\n## Other\n\n### Colours\n\nRed.',
  [
    '3-11 EACCES => Cause / Rights. / Solution / Use sudo.',
    '13-18 Slow starts => Note: rare. / Is the disk full? Empty it.',
  ],
);
check(
  'Q and A pairs, with and without blank lines',
  'a.md',
  'Q: Is it hot?\nA: Very.\nQ: It smokes, and the\nlight is red.\nA: Unplug it.\n\nThen wait.\n\n**Q:** Can I help?\n\n**A:** Yes.\n\n- Q: Is it safe? A: Mostly.\n- **Q2. Is it loud?**\n- A2. No.',
  [
    '1-2 Is it hot? => Very.',
    '3-7 It smokes, and the light is red. => Unplug it. / Then wait.',
    '9-11 Can I help? => Yes.',
    '13-13 Is it safe? => Mostly.',
    '14-15 Is it loud? => No.',
  ],
);
check(
  'bold questions',
  'a.md',
  '## FAQ\n\n**General**\n\n**Is it hot?**\n\nVery.\n\n**Warning:** it burns.\n\n**Is it loud?** No.\n**Is it big?**\nYes.\n\n**Firing**\n\n**The door sticks**\n\nPull.',
  [
    '5-9 Is it hot? => Very. / Warning: it burns.',
    '11-11 Is it loud? => No.',
    '12-13 Is it big? => Yes.',
    '17-19 The door sticks => Pull.',
  ],
);
check(
  'bulleted and numbered questions',
  'a.md',
  '## FAQ\n\n1. Is it hot?\n\n   Very:\n\n   1. Wait.\n   2. Is it cool? Open it.\n2. Is it loud? No.\n3. Is it big?\n\nYes.\n\n4. It will not start\n   - Plug it in.',
  [
    '3-8 Is it hot? => Very: / Wait. / Is it cool? Open it.',
    '9-9 Is it loud? => No.',
    '10-12 Is it big? => Yes.',
    '14-15 It will not start => Plug it in.',
  ],
);
check(
  'items and rows under Troubleshooting',
  'a.md',
  '## Troubleshooting\n\n- **No heat**: check the fuse.\n- The door sticks. Pull harder.\n\n## Common errors\n\n| Error | Fix |\n|-|-|\n| E12 | Close the door. |',
  ['3-3 No heat => check the fuse.', '4-4 The door sticks. => Pull harder.', '10-10 E12 => Close the door.'],
);
check(
  'details, however they are spaced',
  'a.md',
  '<details><summary>Is the `lid` hot?</summary>Very.</details>\n\n<details>\n<summary>\n\n### Is the fan loud?\n\n</summary>\n\n## Short answer\n\nNo.</details>\n\nNot in the answer.\n\n<details><summary>Full log</summary>\n\nLines of it.\n\n</details>',
  ['1-1 Is the lid hot? => Very.', '6-12 Is the fan loud? => Short answer / No.'],
);
check(
  'definition lists, admonitions and quotes',
  'faq.md',
  'Is it hot?\n: Very.\n\n    Wait.\n\n??? question "Is it loud?"\n\n    No.\n\n## More\n\n> Is it big?\n\nYes.\n\n> Is it red?\n\nNo.',
  ['1-4 Is it hot? => Very. / Wait.', '6-8 Is it loud? => No.', '12-14 Is it big? => Yes.', '16-18 Is it red? => No.'],
);
check(
  'contents lists and comments are no entries',
  'FAQ.md',
  '# FAQ\n\n- [Is it hot?](#hot)\n\n1. Is it hot?\n2. Is it loud?\n\n<!--\n## Is it old?\n\nYes.\n-->\n\n## Is it hot?\n\nVery.\n\n## Is it loud?',
  ['14-16 Is it hot? => Very.', '18-18 Is it loud? =>'],
);
check('a repeated question stays', 'a.md', '## FAQ\n\n- Is it hot?\n\n  Very.\n- Is it hot?\n\n  Yes.', [
  '3-5 Is it hot? => Very.',
  '6-8 Is it hot? => Yes.',
]);
check(
  'a file can be named a FAQ',
  'help.md',
  '# Help\n\n## No heat\n\nCheck the fuse.',
  ['3-5 No heat => Check the fuse.'],
  true,
);
check(
  'an issue form is none',
  '.github/ISSUE_TEMPLATE/bug.md',
  '## What is the expected result?\n\nDescribe it here.',
  [],
);
check('Chinese', 'a.md', '## 常见问题\n\n问：如何安装？\n答：运行脚本。', ['3-4 如何安装？ => 运行脚本。']);
check(
  'MDX components',
  'a.mdx',
  '## FAQ\n\n<Group>\n  <Accordion title="Is it hot?" open={true}>\n    Very.\n  </Accordion>\n  <Accordion title="No heat">\n    Check the fuse.\n  </Accordion>\n</Group>',
  ['4-5 Is it hot? => Very.', '7-8 No heat => Check the fuse.'],
);
check(
  'reStructuredText',
  'a.rst',
  '===\nFAQ\n===\n\n.. contents::\n\nSetup\n=====\n\n.. _hot:\n\nIs it ``hot``?\n--------------\n\nVery::\n\n   kiln heat\n\n.. Is it old?\n   Yes.\n\nFiring\n======\n\nIs it loud?\n   No.\n\nThe door sticks\n   Pull.',
  ['12-17 Is it hot? => Very: / kiln heat', '25-26 Is it loud? => No.', '28-29 The door sticks => Pull.'],
);
check(
  'AsciiDoc',
  'a.adoc',
  '= Kiln\n\n[qanda]\nWhy?::\n  Heat.\n+\n----\nkiln heat\n----\nThe door sticks:: Pull.\n\n////\n== Is it old?\n////\n\n== Is the fan loud?\n\nNo.\n\n== Parts\n\n.Is the lid heavy?\n[%collapsible]\n====\nYes.\n====\n\nNot in the answer.',
  [
    '4-9 Why? => Heat. / kiln heat',
    '10-10 The door sticks => Pull.',
    '16-18 Is the fan loud? => No.',
    '22-25 Is the lid heavy? => Yes.',
  ],
);
check(
  'plain text with wrapped questions',
  'NOTES.txt',
  'Q: Is it hot?\n   And if so, how hot?\n\nA: Very. Set:\n\n# the limit\nmax=900\n\nWARNING\n\nIt burns.\n\nQ. It smokes.\nA. Unplug it.',
  [
    '1-11 Is it hot? And if so, how hot? => Very. Set: / # the limit max=900 / WARNING / It burns.',
    '13-14 It smokes. => Unplug it.',
  ],
);
check(
  'plain text with numbered sections and their contents',
  'FAQ',
  '1.1 Is it hot?\n1.2 Is it loud when\n    it runs?\n\n1.1 Is it hot?\nVery.\n\n1.2 Is it loud when\nit runs?\n\n    No.',
  ['5-6 Is it hot? => Very.', '8-11 Is it loud when it runs? => No.'],
);
check('plain text with indented answers', 'README', 'What is a kiln?\n\n    An oven.\n\nOther words here.', [
  '1-3 What is a kiln? => An oven.',
]);

check(
  'numbered sections that start in lower case, among chapters and tables',
  'FAQ',
  '1. Heat\n\n1.1 Is it hot?\n\nVery. It takes\n\n9.5 seconds to burn.\n\n1.2 kiln exits at once\n\nName     Code  Cause\n====================\nfuse     12    age\n\n2. Noise\n\n2.1 Is it loud?\n\nNo.',
  [
    '3-7 Is it hot? => Very. It takes / 9.5 seconds to burn.',
    '9-13 kiln exits at once => Name Code Cause / fuse 12 age',
    '17-19 Is it loud? => No.',
  ],
);
check(
  'an underlined question may wrap, and an indented heading belongs to its answer',
  'FAQ',
  '4b. Which glaze\n    is best?\n~~~~~~~~~~\n  Either.\n\n  The red one\n  ~~~~~~~~~~~\n  It shines.',
  ['1-8 Which glaze is best? => Either. / The red one / It shines.'],
);
check(
  'steps that stand level with a bold, bulleted question',
  'FAQ.md',
  '* **Is it hot?**\n\nTo find out:\n\n* Open the lid.\n\n* **Is it loud?**\n\nNo.',
  ['1-5 Is it hot? => To find out: / Open the lid.', '7-9 Is it loud? => No.'],
);
check('a page of complaints in a FAQ folder', 'faq/heat.md', '# Heat\n\n## My kiln stays cold\n\nPlug it in.', [
  '3-5 My kiln stays cold => Plug it in.',
]);

test('an answer keeps its styles and links, and its passages are titled with the question', async () => {
  const parsed = await read(
    'a.md',
    '# Kiln\n\n## FAQ\n\n### Is it hot?\n\nSee **the [`heat` page](heat.md)**.\n\n- Yes',
  );
  assert.deepEqual(outlineOf(parsed), ['7-9 faq [Kiln > FAQ > Is it hot?] See the heat page.\nYes']);
  assert.deepEqual(parsed.faqEntries[0].answer, [
    {
      kind: 'paragraph',
      spans: [
        { text: 'See ' },
        { text: 'the ', style: 'strong' },
        { text: 'heat', style: 'code', href: 'heat.md' },
        { text: ' page', style: 'strong', href: 'heat.md' },
        { text: '.' },
      ],
      startLine: 7,
      endLine: 7,
    },
    { kind: 'item', spans: [{ text: 'Yes' }], startLine: 9, endLine: 9 },
  ]);
});

test('a comment allows the entry that it is in or next to, and no other', async () => {
  const pair = (before, inside) =>
    `Q: Is it hot?\n\nA: Very.\n\n${before}\n\nQ: Is it warm?\n\n${inside}\n\nA: Yes.\n\nQ: Is it cold?\n\nA: No.`;
  const comments = {
    'a.md': '<!-- gloss-allow-duplicate -->',
    'a.markdown': '[//]: # (gloss-allow-duplicate)',
    'a.mdx': '{/* gloss-allow-duplicate */}',
    'a.rst': '.. gloss-allow-duplicate: on purpose',
    'a.adoc': '// gloss-allow-duplicate',
    'a.txt': '# gloss-allow-duplicate',
  };
  const cases = Object.entries(comments).flatMap(([path, comment]) => [
    [path, pair(comment, '')],
    [path, pair('', comment)],
  ]);
  const details = (end) => `<details><summary>Is the lid hot?</summary>\n\nVery.\n\n${end}\n</details>\n`;
  const heading = (end, after) => `## Is the lid hot? ${end}\n\nVery.\n${after}\n\n`;
  cases.push(
    ['a.md', details('') + details(comments['a.md']) + details('')],
    ['a.md', heading('', '') + heading(comments['a.md'], '') + heading('', '')],
    ['a.md', heading('', '') + heading('', comments['a.md']) + heading('', '')],
  );
  for (const [path, text] of cases) {
    const parsed = await read(path, text);
    assert.deepEqual(
      parsed.faqEntries.map((entry) => entry.duplicateAllowed),
      [false, true, false],
      `${path}: ${text}`,
    );
    assert.doesNotMatch(JSON.stringify(parsed), /gloss-allow/);
  }
});
