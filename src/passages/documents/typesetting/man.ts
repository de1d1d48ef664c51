import { wordSet } from '../../../text/patterns';
import type { Document, DocumentBlock } from '../blocks';
import type { Stretch } from '../markup/rewriteRules';
import { BlockWriter } from './blockWriter';
import { isCallable, MdocCalls } from './mdoc';
import { RoffText, withoutEscapes } from './roffText';

/** Reads a manual page, written with the `man` macros or with BSD's `mdoc`. */
export default function readMan(text: string): Document {
  return new ManReader(new BlockWriter(text)).read();
}

const HEADING_LEVELS = new Map(Object.entries({ TH: 0, Dt: 0, SH: 1, Sh: 1, SS: 2, Ss: 2 }));
const PARAGRAPHS = wordSet('PP P LP HP');
const FONTS = wordSet('B I SM SB SY OP');
/** Their arguments run on in alternating fonts. */
const ALTERNATING = wordSet('BR BI IR IB RB RI MR');

class ManReader {
  private readonly roff: RoffText;
  private readonly mdoc: MdocCalls;
  private lineStart = 0;
  private readonly lists: string[] = [];
  /** The next line of text is all of a heading or a term. */
  private endsWithLine = false;
  /** Lines are passed over until one matches: the end of a macro's definition, a condition or a table's format. */
  private skipUntil?: RegExp;
  private cellSeparator?: string;
  /** A table's cell between `T{` and `T}` takes several lines. */
  private isInCell = false;

  constructor(private readonly out: BlockWriter) {
    this.roff = new RoffText(out);
    this.mdoc = new MdocCalls(out, this.roff);
  }

  read(): Document {
    for (const { 0: line, index } of this.out.text.matchAll(/.+|^(?=\n)/gm)) {
      const [head, macro] = /^[.'][ \t]*([^\s\\]*)/.exec(line) ?? [];
      this.lineStart = index;
      if (this.skipUntil) this.skip(line);
      else if (head === undefined) this.readText(index, index + line.length);
      else if (!macro) this.out.addComment(index, index + line.length);
      else this.readMacro(macro, this.argumentsOf(index + head.length, index + line.length), line);
    }
    return this.out.finish();
  }

  private skip(line: string): void {
    if (this.cellSeparator) this.cellSeparator = /\btab ?\((.)\)/.exec(line)?.[1] ?? this.cellSeparator;
    // A section ends whatever was left open.
    if (this.skipUntil!.test(line) || /^\.S[Hh] /.test(line)) this.skipUntil = undefined;
  }

  private argumentsOf(start: number, end: number): Stretch[] {
    const text = this.out.text.slice(start, end).replace(/\\".*/, '');
    return Array.from(
      text.matchAll(/"((?:[^"]|""){0,2000})"?|(?:\\.|[^\s\\]){1,2000}/g),
      ({ 0: word, 1: quoted, index }) =>
        quoted === undefined
          ? [start + index, start + index + word.length]
          : [start + index + 1, start + index + 1 + quoted.length],
    );
  }

  private readText(start: number, end: number): void {
    const { out, cellSeparator } = this;
    const line = out.text.slice(start, end);
    if (!line.trim()) return out.kind === 'code' ? undefined : out.start();
    if (cellSeparator && out.kind === 'row' && !line.startsWith('T}') && !this.isInCell) out.start('row');
    let cursor = start;
    for (const cell of cellSeparator ? line.split(cellSeparator) : [line]) {
      if (cursor > start) out.endCell();
      if (!cellSeparator || !/^(?:T[{}]|[_=])$/.test(cell)) this.roff.write(cursor, cursor + cell.length);
      cursor += cell.length + 1;
    }
    if (cellSeparator && /T\{$|^T\}/.test(line)) this.isInCell = line.endsWith('T{');
    this.endLine(end, line.endsWith('\\c'));
  }

  private endLine(offset: number, runsOn = false): void {
    if (!runsOn && this.out.kind !== 'code') this.out.put(' ', offset);
    if (this.endsWithLine && !runsOn) this.start('paragraph');
  }

  private start(kind: DocumentBlock['kind'], level = 0): void {
    this.out.start(kind, level);
    this.endsWithLine = kind === 'heading' || kind === 'term';
  }

  private readMacro(macro: string, words: Stretch[], line: string): void {
    const { out, lists } = this;
    const level = HEADING_LEVELS.get(macro);
    if (level !== undefined) {
      [out.depth, lists.length, this.cellSeparator] = [0, 0, undefined];
      this.start('heading', level);
      this.writeWords(level ? words : words.slice(0, 1), ' ');
    } else if (FONTS.has(macro) || ALTERNATING.has(macro)) {
      this.writeWords(words, FONTS.has(macro) ? ' ' : '');
    } else if (isCallable(macro)) {
      this.writeCalls(macro, words, line);
    } else if (macro === 'ds' && words.length > 1) {
      const value = out.text.slice(words[1][0], words.at(-1)![1]).slice(0, 300);
      this.roff.strings.set(out.text.slice(...words[0]), withoutEscapes(value));
    } else if (/^(?:de1?|ig|am)$/.test(macro)) {
      this.skipUntil = /^\.\s*\./;
    } else if (/^(?:if|ie|el)$/.test(macro) && line.includes('\\{') && !line.includes('\\}')) {
      this.skipUntil = /\\\}/;
    } else {
      this.readLayout(macro, words, line);
    }
  }

  private readLayout(macro: string, words: Stretch[], line: string): void {
    const { out, lists } = this;
    if (macro === 'TP' || macro === 'TQ' || macro === 'IP') {
      const tag = words[0] && macro === 'IP' ? out.text.slice(...words[0]) : '';
      out.depth = lists.length + 1;
      if (macro === 'IP' && !tag) return this.start('paragraph');
      if (/^\s*(?:\\[([]bu\]?|\\\(em|[-*o•]|\(?\d+[.)])$/.test(tag))
        return out.startItem(/\d/.test(tag) ? 'number' : 'bullet');
      this.start('term');
      if (tag) this.writeWords(words.slice(0, 1), '');
    } else if (macro === 'It') {
      this.readItem(words, line);
    } else if (macro === 'RS' || macro === 'Bl') {
      lists.push(line);
      const count = out.document.blocks.length;
      out.nest(1);
      // Generated pages set an option as a short paragraph, with its description indented under it.
      const lead = out.document.blocks[count];
      if (macro === 'RS' && lead?.kind === 'paragraph' && /^[^]{0,80}[^.:]$/.test(lead.text)) lead.kind = 'term';
    } else if (macro === 'RE' || macro === 'El') {
      lists.pop();
      out.nest(lists.length - out.depth);
    } else if (/^(?:nf|EX|Vb)$/.test(macro) || (macro === 'Bd' && /-literal|-unfilled/.test(line))) {
      this.start('code');
    } else if (macro === 'Dl' || macro === 'D1') {
      this.start(macro === 'Dl' ? 'code' : 'paragraph');
      this.writeCalls('No', words, line);
      this.start('paragraph');
    } else if (macro === 'TS' || macro === 'T&') {
      [this.cellSeparator, this.skipUntil, this.isInCell] = [this.cellSeparator ?? '\t', /\.\s*$/, false];
      this.start('row');
    } else if (
      PARAGRAPHS.has(macro) ||
      /^(?:fi|EE|Ve|Ed|Bd|TE|Pp)$/.test(macro) ||
      (macro === 'sp' && out.kind !== 'code')
    ) {
      if (PARAGRAPHS.has(macro)) out.depth = lists.length;
      if (macro === 'TE') this.cellSeparator = undefined;
      this.start(this.cellSeparator ? 'row' : 'paragraph');
    }
  }

  private readItem(words: Stretch[], line: string): void {
    const list = this.lists.at(-1) ?? '';
    if (!words.length) return this.out.startItem(list.includes('-enum') ? 'number' : 'bullet');
    this.start(list.includes('-column') ? 'row' : 'term');
    this.writeCalls('No', words, line);
  }

  private writeWords(words: readonly Stretch[], separator: string): void {
    words.forEach(([start, end], at) => {
      if (at) this.out.put(separator, start - 1);
      this.roff.write(start, end);
    });
    if (words.length) this.endLine(words.at(-1)![1]);
  }

  private writeCalls(first: string, words: readonly Stretch[], line: string): void {
    this.mdoc.write(first, words, this.lineStart);
    // A term between `Xo` and `Xc` takes several lines.
    if (/\bX[oc]\b/.test(line)) this.endsWithLine = /\bXc\b/.test(line) && this.out.kind === 'term';
    this.endLine(this.lineStart + line.length);
  }
}
