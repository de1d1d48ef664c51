import { readdir, readFile } from 'node:fs/promises';
import { writeOutput } from './writeOutput.mjs';

/** Shipped without passing through the bundler: the allocator and exp() inside the kernel. */
const alsoShipped = ['node_modules/assemblyscript'];
const NOTICE_FILE = /^(licen[cs]e|copying|notice|third[-_]?party)/i;
const RULE = '-'.repeat(80);

/** Writes the licence of every package that one of `files` belongs to. */
export async function writeNotices(files) {
  const folders = files.flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const notices = await Promise.all([...new Set([...folders, ...alsoShipped])].map(noticeOf));
  const heading = 'Gloss includes the following software, under these terms.';
  await writeOutput('dist/ThirdPartyNotices.txt', `${[heading, ...new Set(notices.sort())].join(`\n\n${RULE}\n\n`)}\n`);
}

async function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name)).map((entry) => entry.name);
  const texts = await Promise.all(
    names.sort().map(async (file) => (await readFile(`${folder}/${file}`, 'utf8')).trim()),
  );
  const by = author?.name ?? author;
  const terms = texts.length ? texts : [`${by ? `By ${by}. ` : ''}Terms: https://spdx.org/licenses/${license}.html`];
  return [`${name} ${version} (${license})`, ...terms].join('\n\n');
}
