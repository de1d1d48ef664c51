import type { LineRange, ParsedFile, Passage } from '../../../protocol/passage';
import { blankCredentials } from '../../../text/credentials';
import { linesOf, proseOf, type Line } from '../../prose/prose';
import { saysGenerated } from '../blocks';
import type { DocumentFile } from '../document';
import { commentPassages, fileOf, type Subject } from '../markup/comments';
import { settingLinesOf, type SettingLine } from './settingLines';
import { readXmlFile } from './xml';

/** A file with more settings than this that no comment explains is a table of data. */
const MOST_BARE_SETTINGS = 500;
const MOST_CONTEXT_LINES = 6;

/** Reads the comments of a configuration file, each titled with the setting that it explains. */
export default async function readSettings(text: string, file: DocumentFile): Promise<ParsedFile> {
  if (/^\s*<(?:\?xml|!DOCTYPE|!--)/.test(text)) return readXmlFile(text, file);
  const reader = new SettingsReader(settingLinesOf(linesOf(text), /\.properties\b/i.test(file.path)), file.language);
  const passages = reader.read();
  const symbols = passages.filter(({ kind }) => kind === 'symbol').length;
  const keepsSymbols = file.code !== false && symbols <= MOST_BARE_SETTINGS;
  const kept = keepsSymbols ? passages : passages.filter(({ kind }) => kind !== 'symbol');
  return fileOf(kept, saysGenerated(/^(?:[#;].*\s+)*/.exec(text.slice(0, 500))![0]));
}

const LONGEST_VALUE = 60;

/** A long value is data, which the cache should not hold. */
function shortened(setting: string): string {
  const valueStart = setting.search(/[=:]/) + 1;
  return setting.length - valueStart > LONGEST_VALUE ? setting.slice(0, valueStart) : setting;
}

const ORNAMENT = /^[\s#;=*~_+|─━═-]+|(?<![\s#;=*~_+|─━═-])[\s#;=*~_+|─━═-]+$/g;

class SettingsReader {
  private readonly passages: Passage[] = [];
  private section: string[] = [];
  private readonly blocks: string[] = [];
  /** The title of the last banner, such as `### Mail ###`. */
  private banner: string[] = [];
  /** The settings that have a passage. */
  private readonly named = new Set<string>();

  constructor(
    private readonly lines: SettingLine[],
    private readonly language: string,
  ) {}

  read(): Passage[] {
    const { lines } = this;
    for (let at = 0; at < lines.length;) {
      const line = lines[at];
      if (line.kind === 'comment') at = this.readComment(at);
      else if (line.kind === 'setting') at = this.readSetting(at, line);
      else {
        if (line.kind === 'section') [this.section, this.banner] = [[line.name], []];
        else if (line.kind === 'open') this.blocks.push(line.name);
        else if (line.kind === 'close') this.blocks.pop();
        at++;
      }
    }
    return this.passages;
  }

  private get trail(): string[] {
    return [...this.section, ...this.banner, ...this.blocks.slice(-4)];
  }

  /** Each `read` method returns the next line to read. */
  private readComment(start: number): number {
    const { lines } = this;
    let end = start + 1;
    while (lines[end]?.kind === 'comment') end++;
    const texts = lines.slice(start, end).map(({ line }) => line);
    const words = texts.map(({ text }) => text.replace(ORNAMENT, '')).filter(Boolean);
    const isOrnamented = texts.some(({ text }) => /[#;=*~_─━═-]{3}/.test(text));
    const standsApart = lines[end]?.kind === 'blank';
    const longestBanner = isOrnamented ? 5 : standsApart && !/[.!?]$/.test(words[0]) ? 3 : 0;
    if (words.length === 1 && words[0].split(' ', 6).length <= longestBanner) {
      this.banner = words;
      return end;
    }
    // What opens a file and stands apart is about the file.
    const next = standsApart && start > 0 ? end + 1 : end;
    const above = lines[start - 1];
    const hangsUnder =
      above?.kind === 'setting' && texts[0].column + texts[0].text.search(/\S/) > above.line.column + 2;
    const before = hangsUnder || (above?.kind === 'setting' && standsApart) ? start - 1 : undefined;
    const subject = this.subjectAt(before ?? next) ?? {
      title: this.trail.at(-1) ?? '',
      trail: this.trail.slice(0, -1),
    };
    this.addComment(texts, subject);
    return end;
  }

  private readSetting(at: number, setting: SettingLine & { kind: 'setting' }): number {
    const { lines, language } = this;
    const { name, line, remark, isAssigned } = setting;
    const { trail } = this;
    let end = at + 1;
    // A comment after a value goes on in the lines that are indented as far.
    const goesOn = (next?: SettingLine): boolean => next?.kind === 'comment' && next.line.column > line.column + 2;
    while (remark && goesOn(lines[end])) end++;
    const context = { startLine: line.line, endLine: line.line };
    if (remark) {
      const texts = [remark, ...lines.slice(at + 1, end).map((next) => next.line)];
      this.addComment(texts, { title: name, trail, declares: name, context });
    }
    if (isAssigned && !this.named.has(this.keyOf(name))) {
      this.named.add(this.keyOf(name));
      const prose = proseOf([{ ...line, text: shortened(blankCredentials(line.text)) }]);
      this.passages.push({
        kind: 'symbol',
        language,
        title: name,
        trail,
        declares: name,
        ...prose,
        ...context,
        context,
      });
    }
    return end;
  }

  private addComment(lines: Line[], subject: Subject): void {
    const passages = commentPassages(lines, this.language, subject);
    if (passages.length && subject.declares) this.named.add(this.keyOf(subject.declares));
    for (const passage of passages) this.passages.push(passage);
  }

  private keyOf(name: string): string {
    return `${this.section} ${name}`;
  }

  private subjectAt(at: number): Subject | undefined {
    const line = this.lines[at];
    if (!line || !('name' in line)) return undefined;
    const subject = {
      title: line.name,
      trail: line.kind === 'section' ? [] : this.trail,
      context: this.contextFrom(at),
    };
    // A directive such as `set` or `listen` is a command, and declares nothing.
    return line.kind === 'setting' && (line.isAssigned || /\w[_.-]\w|[a-z][A-Z]/.test(line.name))
      ? { ...subject, declares: line.name }
      : subject;
  }

  /** One comment often explains the few settings under it. */
  private contextFrom(start: number): LineRange {
    const { lines } = this;
    let end = start + 1;
    while (end - start < MOST_CONTEXT_LINES && /^(?:setting|continued)$/.test(lines[end]?.kind ?? '')) end++;
    return { startLine: lines[start].line.line, endLine: lines[end - 1].line.line };
  }
}
