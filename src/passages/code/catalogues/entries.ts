import type { Span } from '../outline/outline';
import { oneOf, raw } from '../patterns';

/** A key of a catalogue, and its text if it has one. */
export interface CatalogueEntry {
  key: string;
  /** Where the entry starts. */
  start: number;
  parts: Span[];
}

/** Undefined for a catalogue that is a program, whose strings are read like any other's. */
export function entriesOf(path: string, text: string): CatalogueEntry[] | undefined {
  const extension = path.slice(path.lastIndexOf('.') + 1).toLowerCase();
  if (/^pot?$/.test(extension)) return gettextEntries(text);
  const [, pattern] = FORMATS.find(([extensions]) => extensions.test(extension)) ?? [];
  if (!pattern || (extension === 'php' && !PHP_TABLE.test(text))) return undefined;
  const entries: CatalogueEntry[] = [];
  for (const { groups, index, indices } of text.matchAll(pattern)) {
    const [start, end] = indices!.groups!.quoted ?? indices!.groups!.bare ?? [];
    const parts = start === undefined ? [] : [{ start, end: end! }];
    // The rest are comments.
    if (groups!.key || parts.length) entries.push({ key: groups!.key ?? '', start: index, parts });
  }
  return entries;
}

const IN_QUOTES = raw`(?:[^"\\\n]|\\[^]){0,5000}`;
/** JSON, and Apple's `"key" = "text";`. A string without a key is an item of a list. */
const QUOTED_PAIR = oneOf(
  raw`//.*|/\*[^]*?(?:\*/|(?![^]))`,
  raw`"(?<key>${IN_QUOTES})"\s{0,40}[:=]\s{0,200}(?:"(?<quoted>${IN_QUOTES})")?`,
  `"(?<bare>${IN_QUOTES})"`,
);

const DEEPER_LINES = raw`(?:\n+\k<indent>[ \t].*){0,200}`;
/** `''` is one step only in single quotes. With two ways to read it, an unclosed value would take exponential time. */
const QUOTED_VALUE = raw`(?<quote>["'])(?<quoted>(?:\\[^]|(?=\k<quote>)''|(?!\k<quote>)[^\\]){0,5000})\k<quote>(?=[ \t]*(?:#|$))`;
const YAML_VALUE = oneOf(QUOTED_VALUE, raw`(?:[|>][-+\d]{0,2}(?=\n)|(?=[^\s#&*[{]))(?<bare>.*${DEEPER_LINES})`);
const YAML_PAIR = raw`(?<=^(?<indent> {0,80}))["']?(?<key>[^\s#:"'][^\n:"']{0,200})["']?:(?: +${YAML_VALUE}|(?=\s))`;

const CONTINUED_LINE = raw`(?:.*\\\n){0,200}.*`;
/** Java's properties, INI, TOML and Fluent. */
const SETTING = raw`(?<=^[ \t]{0,40})(?<key>\.?\w[\w.-]{0,200})[ \t]*[=:][ \t]*${oneOf(QUOTED_VALUE, `(?<bare>${CONTINUED_LINE})`)}`;

const KEY_ATTRIBUTE = raw`\s(?:name|id|x:Key|key|quantity)="(?<key>[^"]{1,200})"[^<>]{0,300}(?<!/)`;
const INLINE_TAG = raw`</?(?:[abiu]|br|em|strong|x|g|xliff:g)\b[^<>]{0,300}>`;
const XML_TEXT = oneOf(raw`<!\[CDATA\[(?<quoted>[^]{0,5000}?)\]\]>`, `(?<bare>(?:[^<]|${INLINE_TAG}){0,5000})`);
/** Android's strings, .NET's resources, XAML and XLIFF. A resource with a type is a picture or a size. */
const XML_ENTRY = oneOf(
  '<!--[^]*?(?:-->|(?![^]))',
  raw`<(?:resheader|data [^<>]{0,300}\b(?:mime)?type=)`,
  raw`<[\w:-]{1,40}[^<>]{0,300}?${KEY_ATTRIBUTE}>(?:\s{0,200}<(?:value|source)>)?${XML_TEXT}`,
);

/** It returns an array or fills one, where a program would declare a class. */
const PHP_TABLE = /^(?:<\?php )?(?:return (?:\[|array ?\()|\$\w+\[['"])/m;
const phpString = (name: string): string =>
  raw`(?<${name}Quote>["'])(?<${name}>(?:\\[^]|(?!\k<${name}Quote>)[^\\]){0,5000})\k<${name}Quote>`;
/** `'key' => 'text'` and `$lang['key'] = 'text'`. */
const PHP_PAIR = oneOf(
  raw`(?://|#).*|/\*[^]*?(?:\*/|(?![^]))`,
  raw`["'](?<key>[^"'\n]{1,200})["']\]?\s{0,80}=>?\s{0,200}(?:${phpString('quoted')})?`,
  phpString('bare'),
);

const FORMATS = Object.entries({
  'json[c5]?|arb|strings': QUOTED_PAIR,
  'ya?ml': YAML_PAIR,
  php: PHP_PAIR,
  'properties|ini|toml|ftl': SETTING,
  'xml|a?xaml|res[xw]|xlf|xliff': XML_ENTRY,
}).map(([extensions, entry]) => [new RegExp(`^(?:${extensions})$`), new RegExp(entry, 'dgm')]);

const GETTEXT_FIELD = /^(msgid|msgstr)(?:\[0\])? ((?:".*"[ \t]*(?:\n|$)){1,500})/gm;

/** An entry's id is its text, unless the source language has a text of its own for it. */
function gettextEntries(text: string): CatalogueEntry[] {
  const entries: CatalogueEntry[] = [];
  for (const { 0: field, 1: name, 2: lines, index } of text.matchAll(GETTEXT_FIELD)) {
    const offset = index + field.length - lines.length;
    const parts = Array.from(lines.matchAll(/(?<=^").+(?=")/gm), (line) => ({
      start: offset + line.index,
      end: offset + line.index + line[0].length,
    }));
    const last = entries.at(-1);
    if (name === 'msgid') entries.push({ key: '', start: index, parts });
    // The entry without an id is the file's header.
    else if (last?.parts.length && parts.length) {
      last.key = last.parts.map(({ start, end }) => text.slice(start, end)).join('');
      last.parts = parts;
    }
  }
  return entries;
}
