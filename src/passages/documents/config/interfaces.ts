import { decodeXML } from 'entities/decode';
import type { Passage } from '../../../protocol/passage';
import { anyOf } from '../../../text/patterns';
import { readsAsLanguage } from '../../code/messages/language';
import { passagesOfMessage } from '../../code/messages/passages';
import { passageOf } from '../../code/passageOf';
import { ProseBuilder, proseOf, type Prose } from '../../prose/prose';
import { UNKNOWN_VALUE, type LinedText } from '../markup/rewrite';

// What the XML of an application tells its users: the labels of its windows, and the permissions that it asks for.

const APPLE = /\.(?:xib|storyboard)$/i;
/** By the kind of file, its texts. Each is the last group of a match. */
const TEXTS: [path: RegExp, texts: RegExp][] = [
  [
    APPLE,
    anyOf(
      [
        / (?:title|text|label|toolTip|placeholder(?:String)?|(?:head|foot)erTitle)="([^"<]+)"/,
        /<(?:mutableS|s)tring key="(?:title|text|toolTip|footerTitle)">([^<]+)/,
      ],
      'dg',
    ),
  ],
  [/\.(?:ui|glade)$/i, /(?:<string(?! notr)|\stranslatable="(?:yes|true|1)")[^<>]{0,500}>([^<]+)/dg],
  [/\.a?xaml$/i, /\s(?:Text|Content|Header|Title|ToolTip(?:\.Tip)?|PlaceholderText|Watermark)="(?!\{)([^"<]+)"/dg],
  [/(?:^|\/)res\/.*\.xml$/, /\sandroid:(?:text|title|summary|hint)="(?![@?])([^"<]+)"/dg],
];
const TRANSLATION = /(?:^|\/)(?!Base\.|en[._-]|English\.)[\w-]+\.lproj\//;
/** What a designer puts in a new control. */
const STAND_IN = /^(?:(?:Table View|Text|Header) Cell|Multiline Label|Item \d|Radio \d)$|^Lorem ipsum/;
/** An entity, a placeholder, or the sign that marks a shortcut's letter. */
const SIGN = /(?<shortcut>(?:&amp;|_)(?=\p{L}))|&#?\w{1,8};|\{[\w:]{1,40}\}|%L?\d/gu;
const TAG = /&lt;\/?[a-z!]/i;

/** Xcode writes these, so their comments are nobody's words. */
export function isWrittenByDesigner(path: string): boolean {
  return APPLE.test(path);
}

export function interfacePassages(file: LinedText, path: string, language: string): Passage[] {
  if (path.endsWith('AndroidManifest.xml')) return permissionsOf(file, language);
  const texts = TEXTS.find(([pattern]) => pattern.test(path))?.[1];
  if (!texts || TRANSLATION.test(path)) return [];
  const seen = new Set<string>();
  return Array.from(file.text.matchAll(texts)).flatMap((match) => {
    const [start, end] = match.indices!.findLast(Boolean)!;
    const written = file.text.slice(start, end);
    if (seen.has(written) || STAND_IN.test(written) || TAG.test(written)) return [];
    seen.add(written);
    const wording = wordingOf(file, start, end);
    const context = { startLine: file.lineAt(start), endLine: file.lineAt(end) };
    return readsAsLanguage(wording.text, 'people') ? passagesOfMessage(wording, language, [], context) : [];
  });
}

function wordingOf(file: LinedText, start: number, end: number): Prose {
  const builder = new ProseBuilder();
  for (const { text, line, column } of file.linesBetween(start, end)) {
    let cursor = 0;
    for (const { 0: sign, index, groups } of text.matchAll(SIGN)) {
      builder.add(text.slice(cursor, index), line, column + cursor);
      if (!groups!.shortcut) builder.add(sign[0] === '&' ? decodeXML(sign) : UNKNOWN_VALUE, line, column + index);
      cursor = index + sign.length;
    }
    builder.add(text.slice(cursor), line, column + cursor).space();
  }
  return builder.build();
}

const PERMISSION = /<!--|-->|<(uses-(?:permission|feature))\s[^<>]{0,300}?android:name="([\w.]{1,200})"/dg;

function permissionsOf(file: LinedText, language: string): Passage[] {
  let isInComment = false;
  return Array.from(file.text.matchAll(PERMISSION)).flatMap(({ 0: sign, 2: name, indices }) => {
    if (!name) isInComment = sign === '<!--';
    if (!name || isInComment) return [];
    const prose = proseOf(indices!.slice(1).flatMap((stretch) => file.linesBetween(...stretch!)));
    const declares = name.slice(name.lastIndexOf('.') + 1);
    const passage = passageOf('symbol', language, [declares], prose);
    return { ...passage, declares, context: { startLine: passage.startLine, endLine: passage.endLine } };
  });
}
