import type { Line } from '../../prose/prose';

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

const HINT =
  /copyright|licen[sc]|\(c\)|©|warrant|redistribut|permission (?:is|to use)|rights reserved|as.is["'”]|public domain/i;
const NOTICE_LINE =
  /^\W{0,12}(?:(?:[Pp]ortions )?(?:Copyright|COPYRIGHT)(?: [A-Z\d(©<[{]|:|$)|SPDX-|[Ll]icen[sc]e: |(?:The )?(?:MIT|BSD|ISC|Apache) Licen[sc]e\W*(?:$|[A-Z\d]|http))|[@:\\](?:licen[sc]e|copyright)\b|(?:[Cc]opyright,?|©|\([cC]\)) ?(?:19|20)\d\d|[Cc]opyright (?:\([cC]\)|©)|\| \(c\) |[Aa]ll [Rr]ights [Rr]eserved/;
const TERMS = new RegExp(
  [
    String.raw`^\W{0,12}(?:dual[- ])?(?:licen[sc]ed|distributed|released) (?:under|to) .{0,80}(?:licen[sc]e|MIT|GPL|BSD|ASF|agreement)`,
    String.raw`\bthis (?:source code|file|code|program|library|software|work|module)(?: form)? (?:is|may be) (?:free software|(?:dual[- ])?licen[sc]ed|(?:distributed|released|made available) under|subject to the|provided .{0,60}as.is|(?:placed )?in the public domain)`,
    String.raw`\buse of this source code is governed|\b(?:governed by|terms of) the GNU |\blicen[sc]es this file|\bmay not use this file except`,
    String.raw`\bpermission (?:is (?:hereby )?granted(?:, free| to any)|to use, copy)|\babove copyright notice`,
    String.raw`\bredistributions? (?:and use in|of source code|in binary form)|\byou can redistribute it`,
    String.raw`\bwithout (?:any )?warrant(?:y|ies)\b|\bimplied warrant|\bsoftware is provided .{0,60}as.is`,
    String.raw`\bshould have received a copy of the|\bunless required by applicable law|\bfor (?:the )?full copyright and licen`,
    String.raw`\b(?:see|in) (?:the )?(?:accompanying )?(?:file )?["']?(?:LICEN[SC]E|COPYING)(?:\.\w+)?["']? (?:file )?(?:in the|for (?:more |full )?(?:details|licen|terms|information))`,
  ].join('|'),
  'i',
);
const LEGAL_WORD =
  /copyright|licen[sc]|\(c\)|©|warrant|redistribut|rights reserved|SPDX-|\bthis file is part of|endorse or promote|misrepresented|notice may not be removed|please contact \w+, \d|this (?:source code|software)|contributed to/i;
