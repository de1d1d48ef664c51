import { DocumentBuilder, type Document } from '../blocks';
import { linesOf } from '../../prose/prose';
import { withoutListing } from './listings';
import { plainText } from '../../prose/richText';
import { after, codeLines, HeadingStyles, indentedLines, isSignLine, type IndentedLine } from '../markup/lines';

/** Reads the conventions of typed text: underlined, capital and numbered headings, lists, and indentation. */
export default function readPlainText(text: string): Document {
  const reader = new PlainTextReader(indentedLines(withoutListing(linesOf(text))));
  reader.read();
  return reader.document;
}

const BULLET = /^(?:[*+•o-]|(\(?\d{1,3}[.)]|\d{1,2}(?:\.\d{1,2})+\.?(?=\s+\p{Lu})))\s+(?=\S)/u;
const HASHES = /^(#{1,6}|={2,6}) +(?=\S)/;
const SECTION_NUMBER = /^\d{1,2}(?:\.\d{1,2})+\.?\s+(?=\P{Ll})/u;
const ANY_NUMBER = /^(\d{1,2}(?:\.\d{1,2})*)\.?\s+\S/;
const CONTENTS_LINE = /(?:\.{5}|(?: \.){4}) *\d+$/;
/** The head of a table, which is underlined as a heading is. */
const COLUMNS = /(?<=\p{L}) {5,}\p{L}|\p{L} {2,}\p{L}.*\p{L} {2,}\p{L}/u;
const LONGEST_HEADING = 100;
/** Sections such as 1.2 lie below those of any other style. */
const NUMBERED_LEVEL = 50;
/** A few words without a stop or colon title the numbered list under them, and lie below all other headings. */
const TITLE = /^\p{Lu}\S*(?: \S+){0,5}(?<=[\p{L}\d)])$/u;
const FIRST_STEP = /^1[.)] /;
const STEPS_LEVEL = 100;

class PlainTextReader {
  readonly document = new DocumentBuilder();
  private readonly styles = new HeadingStyles();

  /** The number of the last numbered heading, such as [4, 2]. */
  private section: number[] = [];

  /** Elsewhere, a line that starts with # is a comment in an example. */
  private readonly hasHashHeadings: boolean;

  constructor(private readonly lines: IndentedLine[]) {
    this.hasHashHeadings = lines[0].text.startsWith('# ') || lines.some(({ text }) => /^#{2,3} \w[^#]*$/.test(text));
  }

  read(): void {
    for (let at = 0; at < this.lines.length;) {
      const { text, line, indent } = this.lines[at];
      if (!text || CONTENTS_LINE.test(text)) {
        at++;
      } else if (isMark(text)) {
        this.document.addComment(text, line);
        at++;
      } else if (text.startsWith('```') || text.startsWith('$ ')) {
        at = this.readCode(at);
      } else if (isSignLine(text)) {
        if (!this.isUnderlined(at + 1)) this.document.addRule(line, indent);
        at++;
      } else {
        at = this.readHeading(at) ?? this.readParagraph(at);
      }
    }
  }

  private readHeading(at: number): number | undefined {
    const { lines } = this;
    const line = lines[at];
    const add = (title: IndentedLine[], level: number): void =>
      this.document.add('heading', plainText(title), 0, level);
    if (this.isUnderlined(at)) {
      const isOverlined = lines[at - 1]?.text === lines[at + 1].text;
      add([line], this.styles.levelOf(lines[at + 1].text[0] + isOverlined + (line.indent > 0)));
      return at + 2;
    }
    if (line.text.length > LONGEST_HEADING || lines[at - 1]?.text) return undefined;
    const underline = this.underlineOfWrappedQuestion(at);
    if (underline) {
      add(lines.slice(at, underline), this.styles.levelOf(lines[underline].text[0] + false + (line.indent > 0)));
      return underline + 1;
    }
    const standsAlone = !lines[at + 1]?.text;
    const opensChapter = ([chapter]: number[]): boolean =>
      standsAlone && ANY_NUMBER.exec(lines[at + 2]?.text ?? '')?.[1] === `${chapter}.1`;
    const hashes = HASHES.exec(line.text);
    const number = line.indent < 4 && ANY_NUMBER.exec(line.text)?.[1].split('.').map(Number);
    const isNextSection = number && follows(number, this.section);
    if (
      hashes &&
      !line.indent &&
      (this.hasHashHeadings || hashes[1][0] === '=') &&
      !lines[at + 1]?.text.startsWith(line.text[0])
    ) {
      const title = after(line, hashes[0].length);
      add([{ ...title, text: title.text.replace(/ [#=]+$/, '') }], hashes[1].length);
    } else if (
      isInCapitals(line.text) &&
      (standsAlone || lines[at + 1].indent > line.indent) &&
      (!line.indent || !at)
    ) {
      add([line], this.styles.levelOf('capitals'));
    } else if (number && (number.length > 1 ? isNextSection || SECTION_NUMBER.test(line.text) : opensChapter(number))) {
      const end = this.endOfNumberedTitle(at, Boolean(isNextSection));
      if (end) add(lines.slice(at, end), NUMBERED_LEVEL + number.length);
      if (end) this.section = number;
      return end;
    } else if (!line.indent && TITLE.test(line.text) && FIRST_STEP.test(lines[at + (standsAlone ? 2 : 1)]?.text)) {
      add([line], STEPS_LEVEL);
    } else {
      return undefined;
    }
    return at + 1;
  }

  private underlineOfWrappedQuestion(start: number): number | undefined {
    const texts = this.lines.slice(start, start + 4).map(({ text }) => text);
    const end = texts.findIndex((text) => !text || isSignLine(text));
    return end > 1 && texts[end] && texts[end - 1].endsWith('?') ? start + end : undefined;
  }

  /** It may wrap, and its text may follow at once if it asks or announces something. */
  private endOfNumberedTitle(start: number, isNextSection: boolean): number | undefined {
    for (let at = start; at < start + 3; at++) {
      const [{ text }, next] = [this.lines[at], this.lines[at + 1]?.text];
      if (next && SECTION_NUMBER.test(next)) return undefined;
      if (/[?:]$/.test(text) || (!next && (at < start + 2 || isNextSection || !text.endsWith('.')))) return at + 1;
      if (!next) return undefined;
    }
    return undefined;
  }

  private isUnderlined(at: number): boolean {
    const [title, underline] = [this.lines[at]?.text, this.lines[at + 1]?.text];
    if (!title || !underline || !isSignLine(underline) || isSignLine(title) || underline[0] === '`') return false;
    if (title.length > 2 * LONGEST_HEADING || COLUMNS.test(title)) return false;
    const before = this.lines[at - 1]?.text;
    const startsBlock = !before || isSignLine(before) || /^\[\[.*\]\]$/.test(before);
    return startsBlock || Math.abs(title.length - underline.length) <= 1;
  }

  private readParagraph(start: number): number {
    const { lines, document } = this;
    const first = lines[start];
    const bullet = BULLET.exec(first.text);
    let end = start + 1;
    for (; lines[end]?.text; end++) {
      const { text } = lines[end];
      if (isSignLine(text) || isMark(text) || text.startsWith('```') || this.isUnderlined(end)) break;
      // A wrapped line can begin with a dash or a number too.
      if (BULLET.test(text) && (bullet || /[.:?!]$/.test(lines[end - 1].text) || BULLET.test(lines[end + 1]?.text)))
        break;
    }
    const body = lines.slice(start, end);
    if (bullet) {
      document.startItem(bullet[1] ? 'number' : 'bullet', first.indent, bullet[1]);
      body[0] = after(first, bullet[0].length);
    }
    const hanging = /^[QA]\d*[:.]/.test(first.text) ? -1 : body.findIndex((line) => line.indent > body[0].indent);
    const hasTerm = hanging > 0 && (body[hanging - 1].text.endsWith('?') || (hanging === 1 && first.text.length < 40));
    if (hasTerm) document.add('term', plainText(body.splice(0, hanging)), first.indent);
    const content = plainText(body);
    const next = lines[end + 1];
    const isTerm = !bullet && body.length < 3 && content.text.endsWith('?') && next?.indent > body[0].indent;
    // Without a letter it is data or a drawing.
    if (/\p{L}/u.test(content.text))
      document.add(isTerm ? 'term' : 'paragraph', content, hasTerm ? body[0].indent : first.indent);
    document.endItem();
    return end;
  }

  private readCode(start: number): number {
    const { lines } = this;
    const isFenced = lines[start].text.startsWith('```');
    let end = start + 1;
    while (end < lines.length && (isFenced ? !lines[end].text.startsWith('```') : lines[end].text)) end++;
    if (isFenced && end === lines.length) return this.readParagraph(start);
    this.document.addCode(codeLines(lines.slice(start + Number(isFenced), end)), lines[start].indent + 1);
    return end + 1;
  }
}

/** Whether a section's number comes soon after another's. That tells "3.2 curl hangs" from "3.2 seconds later". */
function follows(number: number[], before: number[]): boolean {
  const at = number.findIndex((part, level) => part !== before[level]);
  const step = number[at] - (before[at] ?? 0);
  return before.length > 0 && step > 0 && step <= 3 && number.slice(at + 1).every((part) => part === 1);
}

/** Plain text has no comments, so the mark stands on a line of its own, behind any signs. */
function isMark(text: string): boolean {
  return text.length < 200 && /^\W*gloss-allow-duplicate\b/.test(text);
}

function isInCapitals(text: string): boolean {
  return /^[\p{Lu}\d][\p{Lu}\p{M}\d ,.&'/()-]*[\p{Lu}\p{M})][:?]?$/u.test(text) && /\p{Lu}{3}/u.test(text);
}
