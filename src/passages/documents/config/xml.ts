import type { ParsedFile, Passage } from '../../../protocol/passage';
import { wordSet } from '../../../text/patterns';
import { linesOf } from '../../prose/prose';
import { RichTextBuilder, Source } from '../../prose/richText';
import { DocumentBuilder, saysGenerated } from '../blocks';
import type { DocumentFile } from '../document';
import { scanHtml, type HtmlHandler } from '../html/htmlScanner';
import {
  commentPassages,
  fileOf,
  isSwitchedOff,
  withoutMarkupLines,
  withPassages,
  type Subject,
} from '../markup/comments';
import { LinedText } from '../markup/rewrite';
import { bodiesOf } from '../sections';
import { interfacePassages, isWrittenByDesigner } from './interfaces';
import readSettings from './settings';

/** A `.config` file is XML in .NET, and a list of settings elsewhere. */
export default async function readXml(text: string, file: DocumentFile): Promise<ParsedFile> {
  return /\.config\b/i.test(file.path) && !/^\s*</.test(text) ? readSettings(text, file) : readXmlFile(text, file);
}

/** Reads the comments and the descriptions of XML, each titled with the element that it is about. */
export function readXmlFile(text: string, { path, language, code }: DocumentFile): ParsedFile {
  const file = new LinedText(text);
  const shown = code === false ? [] : interfacePassages(file, path, language);
  if (isWrittenByDesigner(path)) return fileOf(shown);
  const reader = new XmlReader(file);
  // A comment that is never closed would hide the rest of the file.
  const closed = file.text.replace(/<!--(?!(?:(?!<!--)[^])*?-->)/g, '    ');
  scanHtml(closed, reader, true);
  const firstComment = /^[^]{0,300}?<!--([^]{0,500})/.exec(text)?.[1].split('-->')[0] ?? '';
  // Glade says that it generated a file whose words a person typed.
  return withPassages(fileOf(reader.passages(language), !shown.length && saysGenerated(firstComment)), shown);
}

interface XmlElement {
  tag: string;
  /** What an attribute or a child calls it. */
  name?: string;
  parent?: XmlElement;
  start: number;
  end: number;
}

const NAMING_ATTRIBUTES = [
  'name',
  'Name',
  'key',
  'id',
  'Include',
  'x:Key',
  'x:Name',
  'android:name',
  'android:id',
  'ref',
];
const NAMING_CHILDREN = wordSet('artifactId id name title param-name servlet-name filter-name');
/** Elements that hold prose: of Maven, NuGet, XML Schema, DocBook and others. */
const PROSE = /^(?:\w+:)?(?:[dD]escription|documentation|para|simpara|shortdesc|p)$/;
/** With more descriptions than this, and no sign of being a schema or a book, it is a table of data. */
const MOST_DESCRIPTIONS = 1000;
const MOST_CONTEXT_LINES = 6;

class XmlReader implements HtmlHandler {
  private readonly comments: { start: number; end: number; parent?: XmlElement; subject?: XmlElement }[] = [];
  private readonly descriptions: { builder: RichTextBuilder; element: XmlElement }[] = [];
  private source?: Source;
  private open?: XmlElement;
  private last?: XmlElement;
  private description?: (typeof this.descriptions)[number];
  /** How many of the last comments wait for the element after them. */
  private waiting = 0;

  constructor(private readonly file: LinedText) {}

  openTag(tag: string, attributes: Map<string, string>, start: number): void {
    const name = NAMING_ATTRIBUTES.map((key) => attributes.get(key)).find(Boolean);
    const element = (this.open = { tag, name, parent: this.open, start, end: start });
    for (; this.waiting; this.waiting--) this.comments[this.comments.length - this.waiting].subject ??= element;
    if (this.description || !PROSE.test(tag)) return;
    this.source ??= new Source(linesOf(this.file.text));
    this.descriptions.push((this.description = { builder: new RichTextBuilder(this.source), element }));
  }

  /** A closing tag that matches none of the last few opened is passed over. */
  closeTag(tag: string, end: number): void {
    let element = this.open;
    for (let tries = 0; element && element.tag !== tag && tries < 8; tries++) element = element.parent;
    if (element?.tag !== tag) return;
    element.end = end;
    [this.open, this.last, this.waiting] = [element.parent, element, 0];
    if (this.description && element.start <= this.description.element.start) this.description = undefined;
  }

  text(start: number, end: number): void {
    const { open } = this;
    this.description?.builder.copy(start, end);
    if (open?.parent && NAMING_CHILDREN.has(open.tag)) open.parent.name ||= this.file.text.slice(start, end).trim();
  }

  entity(text: string, offset: number): void {
    this.description?.builder.put(text, offset);
  }

  comment(text: string, end: number): void {
    if (isSwitchedOff(text)) return;
    const { file, last } = this;
    const start = end - text.length;
    const followsOnLine =
      last &&
      file.lineAt(last.end) === file.lineAt(start) &&
      /^>[ \t]*<!--$/.test(file.text.slice(last.end, Math.min(start, last.end + 100)).replace(/^\//, ''));
    this.comments.push({ start, end, parent: this.open, subject: followsOnLine ? last : undefined });
    this.waiting++;
  }

  passages(language: string): Passage[] {
    const comments = this.comments.flatMap(({ start, end, parent, subject }) => {
      const lines = withoutMarkupLines(this.file.linesBetween(start, end));
      return commentPassages(lines, language, subject?.parent ? this.subjectOf(subject) : titlesOf(parent));
    });
    const isData =
      this.descriptions.length > MOST_DESCRIPTIONS && /^description$/i.test(this.descriptions[0].element.tag);
    const descriptions = (isData ? [] : this.descriptions).flatMap(({ builder, element }) => {
      const document = new DocumentBuilder();
      document.add('paragraph', builder.build(), 0);
      const titles = titlesOf(element.parent?.tag.endsWith('annotation') ? element.parent.parent : element.parent);
      return bodiesOf(document.blocks, false).map((body): Passage => ({ kind: 'doc', language, ...titles, ...body }));
    });
    return comments.concat(descriptions).sort((a, b) => a.startLine - b.startLine);
  }

  private subjectOf(element: XmlElement): Subject {
    const [startLine, endLine] = [this.file.lineAt(element.start), this.file.lineAt(element.end)];
    return {
      ...titlesOf(element),
      context: { startLine, endLine: Math.min(endLine, startLine + MOST_CONTEXT_LINES - 1) },
    };
  }
}

const DEEPEST_TRAIL = 4;
const LONGEST_NAME = 100;

/** The outermost element only names the kind of file, so it titles nothing unless it has a name of its own. */
function titlesOf(element: XmlElement | undefined): Subject {
  const names: string[] = [];
  for (let at = element; at && (at.parent || at.name) && names.length <= DEEPEST_TRAIL; at = at.parent) {
    names.unshift((at.name || at.tag).slice(0, LONGEST_NAME).replace(/\s+/g, ' '));
  }
  return { title: names.pop() ?? '', trail: names };
}
