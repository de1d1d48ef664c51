import { isDocumentLanguage, languageOf } from '../passages/languages';
import type { SourceFile } from '../passages/read';
import type { EngineSettings, FileRef, FileText } from '../protocol/engine';
import { MAX_FILE_BYTES } from '../common/limits';
import { MemoryTree } from '../workspace/memoryTree';
import { checkGlobs, Globs, isMalformed } from '../text/globs';
import { isUri, nameOf } from '../workspace/paths';
import { textOf } from '../workspace/disk/readTextFile';
import { tooLarge } from '../workspace/skipReasons';
import type { Listing, ReadResult, Stamp, FileTree } from '../workspace/fileTree';
import type { Content, Texts } from './texts';

export type SourceRead =
  | { kind: 'source'; file: SourceFile; stamp: Stamp; unsaved: boolean }
  /** Without a reason, the file is of no kind that Gloss reads. */
  | { kind: 'skipped'; reason?: string; stamp?: Stamp }
  | { kind: 'gone' };

export interface SettingsKeys {
  /** Differs when the same bytes might give other passages. */
  readingKey: string;
  /** Also differs when other files might count. */
  settingsKey: string;
}

const LONGEST_SHEBANG = 256;

/** The files as the user sees them, under one set of settings: the workspace, with the host's texts laid over it. */
export class Sources {
  /** For roots that are not on disk. It holds their .gitignore texts and nothing else. */
  private readonly virtualRules: MemoryTree;
  private readonly faqGlobs = new Map<string, Globs>();

  constructor(
    readonly settings: EngineSettings,
    readonly workspace: FileTree,
    private readonly texts: Texts,
  ) {
    this.virtualRules = new MemoryTree({ ...settings, roots: workspace.roots.filter(isUri) });
    for (const root of workspace.roots) {
      const globs = this.settingOf(root, 'faqInclude');
      checkGlobs(globs);
      this.faqGlobs.set(root, new Globs(globs));
    }
    for (const text of texts.all()) this.keepRules(text);
  }

  get roots(): readonly string[] {
    return this.workspace.roots;
  }

  keysOf(root: string): SettingsKeys {
    const { associations = {} } = this.settings;
    const readingKey = JSON.stringify([
      this.settingOf(root, 'encoding') ?? 'utf8',
      this.settingOf(root, 'faqInclude') ?? [],
      Object.entries(associations).sort(),
    ]);
    const globs = [this.settingOf(root, 'include') ?? [], this.settingOf(root, 'exclude') ?? []];
    return { readingKey, settingsKey: readingKey + JSON.stringify(globs) };
  }

  /** They are no error, since some are the editor's own settings, which it passes over too. */
  get malformedExcludes(): string[] {
    return [...new Set(this.roots.flatMap((root) => this.settingOf(root, 'exclude') ?? []))].filter(isMalformed);
  }

  /** Call it after a change to the texts. */
  keepRules({ root, path, text }: FileText): void {
    if (!this.virtualRules.roots.includes(root)) return;
    if (text === null) this.virtualRules.delete({ root, path });
    else if (nameOf(path) === '.gitignore') this.virtualRules.write({ root, path }, text);
  }

  /** The file or folder that must be listed again after a change to this one. */
  noteChange(file: FileRef): string {
    return this.rulesOf(file.root).noteChange(file) ?? file.path;
  }

  /** A folder ends in `/`. */
  counts(file: FileRef): boolean {
    return (file.path.endsWith('/') || this.mayHavePassages(file)) && this.rulesOf(file.root).counts(file);
  }

  isDocument({ root, path }: FileRef): boolean {
    return isDocumentLanguage(this.languageOf({ root, path }) ?? '');
  }

  async list(root: string, under: string, signal?: AbortSignal): Promise<Listing> {
    const wanted = (path: string): boolean => this.mayHavePassages({ root, path });
    const listing = await this.workspace.list(root, { under, wanted, signal });
    const sent = new Set(this.texts.pathsAt({ root, path: under }).filter((path) => this.counts({ root, path })));
    if (sent.size === 0) return listing;
    const ofSent = [...sent].map((path) => ({ path, ...stampOfText(this.texts.get({ root, path })!) }));
    return {
      files: [...ofSent, ...listing.files.filter(({ path }) => !sent.has(path))],
      skipped: listing.skipped.filter(({ path }) => !sent.has(path)),
    };
  }

  async read(file: FileRef): Promise<SourceRead> {
    const sent = this.texts.get(file);
    const read = sent === undefined ? await this.workspace.read(file) : this.readSent(file.root, sent);
    if (read.kind === 'gone') return read;
    const language = this.languageOf(file, read.kind === 'text' ? read.text.slice(0, LONGEST_SHEBANG) : undefined);
    if (!language) return { kind: 'skipped', stamp: read.stamp };
    if (read.kind === 'skipped') return read;
    const source = { path: file.path, text: read.text, language, faq: this.isFaq(file) };
    return { kind: 'source', file: source, stamp: read.stamp, unsaved: sent !== undefined };
  }

  private readSent(root: string, content: Content): ReadResult {
    const stamp = stampOfText(content);
    const size = Buffer.byteLength(content);
    if (size > MAX_FILE_BYTES) return { kind: 'skipped', reason: tooLarge(size) };
    if (typeof content === 'string') return { kind: 'text', text: content.replace(/^\uFEFF/, ''), stamp };
    return textOf(content, stamp, this.settingOf(root, 'encoding'));
  }

  /** A script without an extension is known only by its first line. */
  private mayHavePassages(file: FileRef): boolean {
    return !nameOf(file.path).includes('.') || this.languageOf(file) !== undefined;
  }

  private languageOf(file: FileRef, firstLine?: string): string | undefined {
    return languageOf(file.path, { associations: this.settings.associations, firstLine });
  }

  private isFaq({ root, path }: FileRef): boolean {
    const globs = this.faqGlobs.get(root);
    return globs !== undefined && !globs.isEmpty && globs.covers(path);
  }

  private rulesOf(root: string): FileTree {
    return isUri(root) ? this.virtualRules : this.workspace;
  }

  private settingOf<Name extends 'encoding' | 'faqInclude' | 'include' | 'exclude'>(
    root: string,
    name: Name,
  ): EngineSettings[Name] {
    return (this.settings.perRoot?.[root] as EngineSettings | undefined)?.[name] ?? this.settings[name];
  }
}

/** It equals no stamp, not even itself, so a sent text is always compared by its hash. */
function stampOfText(content: Content): Stamp {
  return { size: content.length, mtimeMs: NaN, ctimeMs: NaN };
}
