// A workspace for the tests of where things land: long files, links, steps and a notebook.
const lines = (...all: (string | string[])[]) => `${all.flat().join('\n')}\n`;
const times = (count: number, line: (index: number) => string) => Array.from({ length: count }, (_, at) => line(at));

export const YARD_ASK = {
  winch: 'why is the winch greased before a launch?',
  varnish: 'how long must varnish dry?',
  pump: 'when is the bilge pump primed?',
  steps: 'How do I restore a backup?',
  prefix: 'How do I set environment variables with REACT_APP_?',
  cell: 'when do the oystercatchers leave the estuary?',
  otherLanguage: 'sonar echoes drawn as a chart.',
};

const VARNISH = lines('// Varnish must dry for two days before the next coat.', 'export function coat() {}');

export const YARD_FILES = {
  'lib/a.js': lines(
    times(249, () => ''),
    '// The winch is greased before each launch,',
    '// because salt eats its bearings',
    '// within a season.',
    'function prepare() {}',
  ),
  'lib/paint.js': VARNISH,
  'vendor/paint.js': `\n\n${VARNISH}`,
  'lib/crane.ts': lines(
    '/**',
    ' * The crane lifts a hull only when the wind is calm.',
    ' */',
    'export function lift(hull) {',
    '  const sling = hull.sling;',
    '  return sling;',
    '}',
  ),
  'lib/wind.py': lines('# A calm wind lets the crane lift a hull.', 'CALM = 3'),
  'docs/crane.md': lines('# Crane', '', '## Lifting', '', 'Hulls are lifted by the crane in calm wind only.'),
  'docs/reference/machines/pump.md': lines('The bilge pump is primed in spring.'),
  'docs/operations.md': lines(
    '# Operations',
    times(58, () => ''),
    '## Recovery',
    '',
    'Call the harbour master.',
  ),
  'docs/FAQ.md': lines(
    '# FAQ',
    '',
    '## How do I restore a backup?',
    '',
    '1. Stop the server.',
    '2. Restore the backup:',
    '   - its files',
    '   - its database',
    '3. Start it.',
    '',
    '| System | Folder |',
    '| ------ | ------ |',
    '| Linux  | /srv   |',
    '',
    'See [recovery](operations.md#recovery), [the code](../lib/a.js#L40) and [logs](#where-are-log-files-stored).',
    '',
    '## Where are log files stored?',
    '',
    'In the state folder.',
    '',
    '## How do I set environment variables?',
    '',
    'Write each of them on a line of its own in a file at the top of your project, and load that file at the start.',
    '',
    'Values that hold spaces need quotes around them. Lines that begin with a hash sign are passed over, and so are',
    'the empty ones. A variable that the shell has already set is never replaced by one from the file, whatever it holds.',
    '',
    'In a browser build, only names that begin with `REACT_APP_` are passed on.',
  ),
  'tides.ipynb': JSON.stringify({
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { language_info: { name: 'python' } },
    cells: [
      ['python', '# Tides are measured at the pier.\nmeasure()'],
      ['javascript', '// The sonar echoes are drawn as a chart.\ndraw();'],
    ].map(([languageId, source]) => ({ cell_type: 'code', metadata: { vscode: { languageId } }, source, outputs: [] })),
  }),
  'birds.ipynb': JSON.stringify({
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { language_info: { name: 'python' } },
    cells: [
      {
        cell_type: 'markdown',
        metadata: {},
        source: lines(
          times(60, (at) => `## Count ${at}\n\nNothing was counted on day ${at}.\n`),
          '## Migration',
          '',
          'The oystercatchers leave the estuary in March.',
        ),
      },
    ],
  }),
};
