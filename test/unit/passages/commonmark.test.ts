import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tests as examples } from 'commonmark-spec';
import { decodeHTML } from 'entities';
import readMarkdown from '../../../src/passages/documents/markdown/markdown';
import { assertPlaces, read } from './support';

const wordsOf = (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** What a browser shows of the HTML that the specification gives. */
function shownText(html) {
  const hidden = /<(script|style|textarea)\b[^]*?(?:<\/\1>|$)|<!--(?:-?>|[^]*?-->)|<!\[CDATA\[[^]*?\]\]>|<\?[^]*?\?>/g;
  const tag = /<[/!]?[A-Za-z](?:"[^"]*"|'[^']*'|[^>])*(?:>|$)/g;
  return decodeHTML(html.replace(hidden, ' ').replace(tag, ' '));
}

test('all prose and code of the CommonMark examples is found at its line', async () => {
  assert.ok(examples.length > 600);
  for (const { number, markdown, html } of examples) {
    const text = markdown.replaceAll('→', '\t');
    // Blocks, not passages: most examples have fewer words than a passage needs.
    const { blocks } = readMarkdown(text);
    const found = wordsOf(blocks.map((block) => block.code ?? block.text).join(' ')).join('');
    let cursor = 0;
    for (const word of wordsOf(shownText(html))) {
      cursor = found.indexOf(word, cursor);
      assert.ok(cursor >= 0, `example ${number} lost "${word}"`);
      cursor += word.length;
    }
    assertPlaces({ passages: blocks.filter((block) => block.text) }, text);
    assertPlaces(await read('a.md', text), text);
  }
});
