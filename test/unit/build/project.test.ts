import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import MarkdownIt from 'markdown-it';

const top = join(__dirname, '../../..');
const read = (path) => readFileSync(join(top, path), 'utf8');
const tokensOf = (path) => new MarkdownIt({ html: true, linkify: false }).parse(read(path), {});

function addressesIn(path) {
  const tokens = tokensOf(path).flatMap((token) => token.children ?? [token]);
  const ofHtml = (token) => token.type.startsWith('html') && /(?:src|href)="(.*?)"/.exec(token.content)?.[1];
  return tokens.flatMap((token) => token.attrGet('href') || token.attrGet('src') || ofHtml(token) || []);
}

function anchorsOf(path) {
  const headings = tokensOf(path).filter((_, at, tokens) => tokens[at - 1]?.type === 'heading_open');
  return headings.map(({ content }) =>
    content
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test(".ci/run has the README's two commands, and sets nothing up itself", () => {
  const commands = tokensOf('README.md')
    .find(({ type }) => type === 'fence')
    .content.trim()
    .split('\n');
  assert.equal(commands.length, 2);
  const lines = read('.ci/run').split('\n');
  assert.deepEqual(
    lines.filter((line) => !/^(#|set -|cd |[()]?$)/.test(line)),
    commands,
  );
});

test('the pages that the editor shows have no picture or link, since they ship without the repository', () => {
  assert.deepEqual(['docs/extension-page.md', 'CHANGELOG.md'].flatMap(addressesIn), []);
});

test("the manual's links lead somewhere", () => {
  const pages = ['.', 'docs', 'bench', 'model', 'training-data'].flatMap((folder) =>
    readdirSync(join(top, folder)).flatMap((name) => (name.endsWith('.md') ? join(folder, name) : [])),
  );
  const isDead = (page, address) => {
    const [file, anchor] = address.split('#');
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(top, target)) || (anchor && !anchorsOf(target).includes(anchor));
  };
  const dead = pages.flatMap((page) =>
    addressesIn(page).flatMap((address) =>
      !/^https?:/.test(address) && isDead(page, address) ? `${page}: ${address}` : [],
    ),
  );
  assert.deepEqual(dead, []);
});

test("npm's scripts use nothing that only a POSIX shell has", () => {
  for (const script of Object.values(JSON.parse(read('package.json')).scripts))
    assert.doesNotMatch(script, /[*$';`]|(^|&& )\w+=/);
});
