import { isDocumentLanguage, languageOf } from '../../passages/languages';
import type { SourceFile } from '../../passages/read';
import type { EngineSettings, FileRef, Log } from '../../protocol/engine';
import { checkGlobs, Globs, isMalformed } from '../../text/globs';
import { isKnownEncoding } from '../../workspace/decode';
import type { Listing, Stamp } from '../../workspace/fileTree';
import { nameOf } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';

export type SourceRead =
  | { kind: 'source'; file: SourceFile; stamp: Stamp; isUnsaved?: boolean }
  /** Without a reason, the file is of no kind that Gloss reads. */
  | { kind: 'skipped'; reason?: string; stamp?: Stamp }
  | { kind: 'gone' };

export interface SettingsKeys {
  /** Differs when the same bytes might give other passages. */
  readingKey: string;
  /** Names the root's snapshot. Unless the snapshot has an owner, it also differs when other files might count. */
  snapshotKey: string;
}

type RootSetting = keyof NonNullable<EngineSettings['perRoot']>[string];

const LONGEST_SHEBANG = 256;

/** Which of a workspace's files Gloss reads, and as what, under one set of settings. */
export class Sources {
  private readonly faqGlobs = new Map<string, Globs>();

  /** Throws if a setting is malformed. One that comes from the editor's own, which it passes over too, is a warning. */
  constructor(
    readonly settings: EngineSettings,
    readonly workspace: Workspace,
    log: Log,
  ) {
    for (const root of workspace.roots) {
      const globs = this.settingOf(root, 'faqInclude');
      checkGlobs(globs);
      this.faqGlobs.set(root, new Globs(globs));
    }
    for (const glob of new Set(workspace.roots.flatMap((root) => this.settingOf(root, 'exclude') ?? []))) {
      if (!isMalformed(glob)) continue;
      log(
        'warning',
        `The exclude "${glob}" is malformed, and may leave out nothing. Check that each [ and { is closed.`,
      );
    }
    const encodings = workspace.roots.flatMap((root) => Object.values(this.settingOf(root, 'editorEncodings') ?? {}));
    for (const name of new Set(encodings)) {
      if (!isKnownEncoding(name))
        log('warning', `The encoding "${name}" in files.encoding is unknown, so UTF-8 is used.`);
    }
  }

  keysOf(root: string): SettingsKeys {
    const { associations = {}, cacheOwner } = this.settings;
    const readingKey = JSON.stringify([
      this.settingOf(root, 'encoding') ?? 'utf8',
      this.settingOf(root, 'editorEncodings') ?? {},
      this.settingOf(root, 'faqInclude') ?? [],
      Object.entries(associations).sort(),
    ]);
    const globs = [this.settingOf(root, 'include') ?? [], this.settingOf(root, 'exclude') ?? []];
    return { readingKey, snapshotKey: cacheOwner ?? readingKey + JSON.stringify(globs) };
  }

  isDocument(file: FileRef): boolean {
    return isDocumentLanguage(this.languageOf(file) ?? '');
  }

  list(root: string, under: string, signal?: AbortSignal): Promise<Listing> {
    // A script without an extension is known only by its first line.
    const wanted = (path: string): boolean =>
      !nameOf(path).includes('.') || this.languageOf({ root, path }) !== undefined;
    return this.workspace.list(root, { under, wanted, signal });
  }

  async read(file: FileRef): Promise<SourceRead> {
    const read = await this.workspace.read(file, this.encodingOf(file));
    if (read.kind === 'gone') return read;
    const language = this.languageOf(file, read.kind === 'text' ? read.text.slice(0, LONGEST_SHEBANG) : undefined);
    if (!language) return { kind: 'skipped', stamp: read.stamp };
    if (read.kind === 'skipped') return read;
    const source = { path: file.path, text: read.text, language, faq: this.isFaq(file) };
    return { kind: 'source', file: source, stamp: read.stamp, isUnsaved: read.isUnsaved };
  }

  /** Undefined leaves it to the root's `encoding`. */
  encodingOf(file: FileRef): string | undefined {
    const byLanguage = this.settingOf(file.root, 'editorEncodings');
    const name = byLanguage && (byLanguage[this.languageOf(file) ?? ''] ?? byLanguage['*']);
    return name === undefined || isKnownEncoding(name) ? name : 'utf8';
  }

  private languageOf({ root, path }: FileRef, firstLine?: string): string | undefined {
    return languageOf(path, { associations: this.settings.associations, root, firstLine });
  }

  private isFaq({ root, path }: FileRef): boolean {
    const globs = this.faqGlobs.get(root);
    return globs !== undefined && !globs.isEmpty && globs.covers(path);
  }

  private settingOf<Name extends RootSetting>(root: string, name: Name): EngineSettings[Name] {
    return (this.settings.perRoot?.[root] as EngineSettings | undefined)?.[name] ?? this.settings[name];
  }
}
