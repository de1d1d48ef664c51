import type { Line } from '../../prose/prose';
import { oneOf, raw } from '../patterns';

/** Drops a licence notice, and keeps what a header says about the file before or after it. */
export function withoutLicence(lines: Line[]): Line[] {
  if (!lines.some(({ text }) => HINT.test(text))) return lines;
  const paragraphs = paragraphsOf(lines);
  const texts = paragraphs.map((paragraph) => paragraph.map(({ text }) => text.trim()).join(' '));
  if (!lines.some(({ text }) => NOTICE_LINE.test(text)) && !texts.some((text) => TERMS.test(text))) return lines;

  const isLegal = (text: string): boolean => LEGAL_WORD.test(text) || TERMS.test(text);
  const first = texts.findIndex(isLegal);
  const last = texts.findLastIndex(isLegal);
  return paragraphs.flatMap((paragraph, at) => {
    const hasTerms = TERMS.test(texts[at]);
    if (at < first || at > last) return paragraph;
    if (hasTerms) return paragraph.slice(0, hasNotice(paragraph) ? firstLegalLine(paragraph) : 0).filter(isSentence);
    if (!isLegal(texts[at])) return texts[at].length > SHORTEST_DESCRIPTION ? paragraph : [];
    return hasNotice(paragraph) ? paragraph.filter((line) => !LEGAL_WORD.test(line.text) && isSentence(line)) : [];
  });
}

/** Each keeps the blank line that ends it. */
function paragraphsOf(lines: Line[]): Line[][] {
  const paragraphs: Line[][] = [[]];
  for (const line of lines) {
    paragraphs.at(-1)!.push(line);
    if (!/[\p{L}\p{N}]/u.test(line.text)) paragraphs.push([]);
  }
  return paragraphs;
}

function hasNotice(paragraph: Line[]): boolean {
  return paragraph.some(({ text }) => NOTICE_LINE.test(text));
}

function firstLegalLine(paragraph: Line[]): number {
  return Math.max(
    0,
    paragraph.findIndex(({ text }) => LEGAL_WORD.test(text)),
  );
}

/** Tells a description from a list of copyright holders. Blank lines pass, so that paragraphs stay apart. */
function isSentence({ text }: Line): boolean {
  return !/\S/.test(text) || (/(?:^|\s)\p{Ll}+[\s.,]/u.test(text) && !/@|https?:|\b(?:19|20)\d\d\b/.test(text));
}

/** In characters. Between two paragraphs of a licence, anything shorter is an address or a heading. */
const SHORTEST_DESCRIPTION = 80;

/** A quick first test: a comment with none of these holds no notice. */
const HINT =
  /copyright|licen[sc]|\(c\)|©|warrant|redistribut|permission (?:is|to use)|rights reserved|as.is["'”]|public domain/i;

const NOTICE_START = oneOf(
  raw`(?:[Pp]ortions )?(?:Copyright|COPYRIGHT)(?: [A-Z\d(©<[{]|:|$)`,
  'SPDX-|[Ll]icen[sc]e: ',
  raw`(?:The )?(?:MIT|BSD|ISC|Apache) Licen[sc]e\W*(?:$|[A-Z\d]|http)`,
);
const NOTICE_TAG = raw`[@:\\](?:licen[sc]e|copyright)\b`;
const COPYRIGHT_YEAR = raw`(?:[Cc]opyright,?|©|\([cC]\)) ?(?:19|20)\d\d`;
const COPYRIGHT_SIGN = raw`[Cc]opyright (?:\([cC]\)|©)|\| \(c\) `;
const NOTICE_LINE = new RegExp(
  oneOf(raw`^\W{0,12}${NOTICE_START}`, NOTICE_TAG, COPYRIGHT_YEAR, COPYRIGHT_SIGN, '[Aa]ll [Rr]ights [Rr]eserved'),
);

const LICENSED = '(?:dual[- ])?licen[sc]ed';
const THIS_WORK = raw`\bthis (?:source code|file|code|program|library|software|work|module)(?: form)?`;
const ON_TERMS = oneOf(
  'free software',
  LICENSED,
  '(?:distributed|released|made available) under',
  'subject to the',
  'provided .{0,60}as.is',
  '(?:placed )?in the public domain',
);
const LICENCE_FILE = raw`(?:the )?(?:accompanying )?(?:file )?["']?(?:LICEN[SC]E|COPYING)(?:\.\w+)?["']? (?:file )?`;
/** Phrases that only the text of a licence has. */
const TERMS = new RegExp(
  oneOf(
    raw`^\W{0,12}(?:dual[- ])?(?:licen[sc]ed|distributed|released) (?:under|to) .{0,80}(?:licen[sc]e|MIT|GPL|BSD|ASF|agreement)`,
    `${THIS_WORK} (?:is|may be) ${ON_TERMS}`,
    raw`\buse of this source code is governed|\b(?:governed by|terms of) the GNU `,
    raw`\blicen[sc]es this file|\bmay not use this file except`,
    raw`\bpermission (?:is (?:hereby )?granted(?:, free| to any)|to use, copy)|\babove copyright notice`,
    raw`\bredistributions? (?:and use in|of source code|in binary form)|\byou can redistribute it`,
    raw`\bwithout (?:any )?warrant(?:y|ies)\b|\bimplied warrant|\bsoftware is provided .{0,60}as.is`,
    raw`\bshould have received a copy of the|\bunless required by applicable law`,
    raw`\bfor (?:the )?full copyright and licen`,
    raw`\b(?:see|in) ${LICENCE_FILE}(?:in the|for (?:more |full )?(?:details|licen|terms|information))`,
  ),
  'i',
);
/** Marks a line as part of a notice, once the comment is known to hold one. */
const LEGAL_WORD = new RegExp(
  oneOf(
    raw`copyright|licen[sc]|\(c\)|©|warrant|redistribut|rights reserved|SPDX-`,
    raw`\bthis file is part of|this (?:source code|software)|contributed to`,
    raw`endorse or promote|misrepresented|notice may not be removed|please contact \w+, \d`,
  ),
  'i',
);
