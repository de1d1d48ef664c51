// Files at and past the limits, indexed by the built command under a cap on memory and time.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MB = 2 ** 20;
const MOST_SECONDS = 120;
const MOST_MEGABYTES = 1536;

/** Runs in the command's main thread, which has nothing else to do. */
const GUARD = `
  const peak = () => Math.round(process.resourceUsage().maxRSS / 1024);
  setInterval(() => peak() > ${MOST_MEGABYTES} && process.kill(process.pid, 'SIGKILL'), 50).unref();
  process.on('exit', () => console.error('peak', peak()));`;

const filled = (bytes, partOf) => {
  const parts = [];
  for (let length = 0; length < bytes; length += parts.at(-1).length) parts.push(partOf(parts.length));
  return parts.join('');
};
const sentence = (at) => `Worker ${at % 997} closes the socket after a timeout. `;
const LAST = 'The zeppelin docks at the mast.';

/** Each writes one file. Its last words must be found, unless it is to be `skipped`. */
const CASES = {
  'a 1 GB file': { name: 'huge.md', text: () => LAST, size: 1024 * MB, skipped: /size limit/ },
  'a minified bundle of 7 MB': {
    name: 'bundle.js',
    text: () => `${filled(7 * MB, (at) => `function f${at}(a){return/"\\//.test(a)?"//":[a,{b:${at}}]}`)}\n// ${LAST}`,
  },
  'a one-line Markdown file of 4 MB': {
    name: 'line.md',
    text: () => filled(4 * MB, (at) => `${sentence(at)}*Very* [soon](a.md), \`now\`. `) + LAST,
  },
  '10,000 nested quotes': { name: 'quotes.md', text: () => '> '.repeat(10_000) + LAST },
  'source of 7 MB, half of it comments': {
    name: 'large.ts',
    text: () =>
      `${filled(7 * MB, (at) => `// ${sentence(at)}\nexport function run${at}() {\n  return 1;\n}\n`)}// ${LAST}`,
  },
  'HTML of 7 MB, never closed': {
    name: 'page.html',
    text: () => `${filled(7 * MB, (at) => `<div><ul><li><b>${sentence(at)}`)}<p>${LAST}`,
  },
};

export function tryLimits() {
  const base = mkdtempSync(join(tmpdir(), 'gloss-limits-'));
  try {
    const rows = Object.entries(CASES).map(([title, file], at) => [title, tryFile(join(base, String(at)), file)]);
    console.table(Object.fromEntries(rows));
  } finally {
    rmSync(base, { recursive: true, force: true });
  }
}

function tryFile(root, { name, text, size, skipped }) {
  mkdirSync(root);
  writeFileSync(join(root, name), text());
  if (size) truncateSync(join(root, name), size);
  writeFileSync(join(root, 'small.md'), 'Thumbnails are kept for thirty days.');

  const { output, megabytes } = gloss(root, 'index');
  const found = (query) => gloss(root, 'search', query, '--ranker', 'keywords').output.hits.map(({ path }) => path);
  assert.match(output.skipped[0]?.reason ?? '', skipped ?? /^$/, name);
  assert.deepEqual([found('zeppelin'), found('thumbnails')], [skipped ? [] : [name], ['small.md']], name);
  return { passages: output.passages, seconds: output.tookMs / 1000, megabytes };
}

function gloss(root, ...args) {
  const guard = `data:text/javascript,${encodeURIComponent(GUARD)}`;
  const { signal, stdout, stderr } = spawnSync(
    process.execPath,
    [
      '--import',
      guard,
      require.resolve('#dist/cli.js'),
      ...args,
      '--json',
      '--root',
      root,
      '--cache-dir',
      `${root}-cache`,
    ],
    { encoding: 'utf8', timeout: MOST_SECONDS * 1000 },
  );
  assert.equal(signal, null, `It passed ${signal === 'SIGKILL' ? `${MOST_MEGABYTES} MB` : `${MOST_SECONDS} s`}.`);
  return { output: JSON.parse(stdout), megabytes: Number(/^peak (\d+)/m.exec(stderr)[1]) };
}
