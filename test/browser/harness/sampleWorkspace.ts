import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const lines = (...all: string[]) => `${all.join('\n')}\n`;

/** Each question shares its rare words with one passage alone, so any sane model puts that first. */
export const ASK = {
  retry: 'why are failed uploads retried with exponential backoff?',
  eviction: 'when are thumbnails evicted from the cache?',
  shutdown: 'does shutdown drain open connections?',
  proxy: 'configure a corporate proxy certificate.',
  checksum: 'is the checksum of an archive verified?',
  notebook: 'histogram of penguin flipper lengths.',
  password: 'How do I reset a forgotten password?',
  backup: 'where do we schedule periodic backups?',
  quota: 'Error: the bucket photos is over its quota of gigabytes',
  migrations: 'how do I run the migrations?',
  nonsense: 'giraffe saxophone marmalade.',
};

export const MARKUP = '<img src=x onerror=alert(1)> $(zap) [run](command:workbench.action.quit)';
export const MARKUP_FILE = 'src/$(bug)[a](command:b)&amp;.ts';

const CHECKSUM = lines(
  '// The checksum of every archive is verified before anything is unpacked.',
  'export function verifyArchive() {}',
);

const PANELS = (
  'latency memory errors traffic storage billing quotas sessions regions builds alerts logins crashes queues ' +
  'threads sockets timers locks pools tokens routes exports imports themes plugins widgets filters reports'
).split(' ');

const cell = (type: string, source: string) => ({
  cell_type: type,
  metadata: {},
  source,
  ...(type === 'code' && { outputs: [], execution_count: null }),
});

export const FILES: Record<string, string> = {
  '.gitignore': 'build/\n',
  'build/notes.md': 'The walrus ledger is ignored by git, and so by the search.\n',
  'src/retry.ts': lines(
    "import { send } from './send';",
    '',
    'export class Uploader {',
    '  // Failed uploads are retried with exponential backoff, so that a busy server is not flooded.',
    '  retryUpload() {',
    '    return send();',
    '  }',
    '}',
  ),
  'src/cache.py': lines(
    'import time',
    '',
    '# Thumbnails are evicted from the cache after one hour without a read.',
    'def evict_thumbnails():',
    '    pass',
  ),
  'src/server.go': lines(
    'package server',
    '',
    '// Shutdown waits for open connections to drain before it returns.',
    'func Shutdown() {}',
  ),
  'src/backup.ts': lines(
    'export function schedulePeriodicBackup(bucket) {',
    "  const password = 'zqxhunter2pw';",
    "  const banner = '<img src=x onerror=alert(1)>';",
    '  if (bucket.full) throw new Error(`the bucket ${bucket.name} is over its quota of gigabytes`);',
    '  return every(HOUR, bucket, password, banner);',
    '}',
  ),
  'docs/upgrade.md': lines('# Upgrading', '', 'Run the migrations with:', '', '```sh', 'harbor migrate --all', '```'),
  'src/checksum.ts': CHECKSUM,
  'vendor/archive/checksum.ts': CHECKSUM,
  'src/constants.ts': lines(...Array.from({ length: 300 }, (_, index) => `export const value${index + 1} = ${index};`)),
  [MARKUP_FILE]: lines(`// The quokka writes ${MARKUP} in comments.`, 'export const quokka = 1;'),
  'docs/guide.md': lines(
    '# Guide',
    '',
    '## Network',
    '',
    '### Proxies',
    '',
    'To configure a corporate proxy, give its address and its root certificate.',
    '',
    '### Uploads',
    '',
    'Uploads that failed are retried with exponential backoff, which spares a busy server.',
    '',
    '## Accounts',
    '',
    '### Deleting your account',
    '',
    'To delete your account permanently, open the profile page and choose Delete account. All your data is erased.',
  ),
  'docs/FAQ.md': lines(
    '# FAQ',
    '',
    '## How do I reset a forgotten password?',
    '',
    'To reset a forgotten password, choose **Forgot password** on the sign-in page. See [the guide](guide.md),',
    '[the site](https://example.com/reset) or [this](command:workbench.action.quit).',
    '![badge](https://example.com/badge.png) <script>alert(1)</script>',
    '',
    '```sh',
    'harbor account reset',
    '```',
    '',
    'An administrator has further ways to help, which take longer. They can issue a temporary code, unlock an account',
    'after too many attempts, or move it to another address. Each of those is written to the audit trail, together',
    'with the name of the administrator and the time.',
    '',
    '## Which operating systems are supported?',
    '',
    'Linux, macOS and Windows are all supported operating systems.',
    '',
    '## Can I export my invoices?',
    '',
    'Yes. Invoices are exported as spreadsheets from the payments page.',
    '',
    '## Where are log files stored?',
    '',
    'Log files are stored in the state folder of your home.',
    '',
    '## Is there a free plan for students?',
    '',
    'Students get the free plan with a university address.',
  ),
  'src/limits.py': lines(
    '# The maximum number of retries, and the most tries that a retry may take.',
    'ATTEMPTS = 3',
    '',
    '# Raise max_retries on a slow link.',
    'TIMEOUT = 30',
    '',
    '# A peer that hangs up gives ECONNRESET, since v2.1.0.',
    'PEERS = 8',
  ),
  'docs/moorings.md': lines(
    ...PANELS.slice(0, 12).flatMap((name) => [`## Mooring ${name}`, '', `The mooring buoy ${name} is anchored.`, '']),
  ),
  'docs/winter.md': lines('## Mooring ice', '', 'The mooring buoy is anchored deeper.'),
  'docs/broken.md': 'not text\0\0\0\u0001\u0002',
  'analysis.ipynb': JSON.stringify({
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { language_info: { name: 'python' } },
    cells: [
      cell('markdown', 'This notebook looks at the birds of three islands.'),
      cell('code', 'import math'),
      cell('code', 'bins = 20\n# Draw a histogram of the penguin flipper lengths.\ndraw(bins)'),
    ],
  }),
  ...Object.fromEntries(
    PANELS.map((panel, index) => [
      `releases/${panel}.md`,
      lines(
        index % 2 ? `# Telemetry of ${panel}` : `# Panel for ${panel}`,
        '',
        `The telemetry dashboard gains a chart of ${PANELS.slice(index, index + 1 + (index % 5)).join(' and ')}.`,
      ),
    ]),
  ),
};

export function writeFiles(dir: string, files: Record<string, string | Uint8Array>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}
