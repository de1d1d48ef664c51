import { GlossError } from '../../common/errors';
import { isDocumentLanguage, isKnownLanguage, languageOf } from '../../passages/languages';
import type { SourceFile } from '../../passages/read';
import type { EngineHost, EngineSettings, FileRef, Log } from '../../protocol/engine';
import { checkGlobs, Globs, isMalformed } from '../../text/globs';
import { isKnownEncoding } from '../../workspace/decode';
import type { Listing, Stamp } from '../../workspace/fileTree';
import { nameOf } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { shortHash } from './fingerprint';
import { unpackListing } from './packedListing';
import { mayHoldProse } from './unreadFiles';

export type SourceRead =
  | { kind: 'source'; file: SourceFile; stamp: Stamp; isUnsaved?: boolean }
  /** Without a reason, the file is of no kind that Gloss reads. */
  | { kind: 'skipped'; reason?: string; stamp?: Stamp; isUnread?: boolean }
  | { kind: 'gone' };

export interface SourceListing extends Listing {
  /** The files that count, but whose names show that Gloss has no reader for them. */
  unread: string[];
}

export interface SettingsKeys {
  /** Differs when the same bytes might give other passages. */
  readingKey: string;
  /** Names the root's cached index. Unless that has an owner, it also differs when other files might count. */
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
    private readonly listedAhead?: EngineHost['listedAhead'],
  ) {
    if (settings.checkAssociations) checkAssociations(settings.associations ?? {});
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
    const { associations = {}, code = true, cacheOwner } = this.settings;
    const readingKey = JSON.stringify([
      this.settingOf(root, 'encoding') ?? 'utf8',
      this.settingOf(root, 'editorEncodings') ?? {},
      this.settingOf(root, 'faqInclude') ?? [],
      Object.entries(associations).sort(),
      code,
    ]);
    const globs = [this.settingOf(root, 'include') ?? [], this.settingOf(root, 'exclude') ?? []];
    return { readingKey, snapshotKey: cacheOwner ?? readingKey + JSON.stringify(globs) };
  }

  isDocument(file: FileRef): boolean {
    return isDocumentLanguage(this.languageOf(file) ?? '');
  }

  async list(root: string, under: string, signal?: AbortSignal): Promise<SourceListing> {
    const ahead = under === '' && this.listedAhead && (await this.listedAhead(root));
    if (ahead) return unpackListing(ahead);
    const unread = new Set<string>();
    const wanted = (path: string): boolean => {
      // A script without an extension is known only by its first line.
      if (this.languageOf({ root, path }) !== undefined || !nameOf(path).includes('.')) return true;
      return mayHoldProse(path) && !!unread.add(path);
    };
    const { files, skipped } = await this.workspace.list(root, { under, wanted, signal });
    const isRead = ({ path }: { path: string }): boolean => !unread.has(path);
    const listing: SourceListing = { files: [], skipped: skipped.filter(isRead), unread: [] };
    for (const file of files) {
      if (isRead(file)) listing.files.push(file);
      else listing.unread.push(file.path);
    }
    return listing;
  }

  async read(file: FileRef): Promise<SourceRead> {
    const read = await this.workspace.read(file, this.encodingOf(file));
    if (read.kind === 'gone') return read;
    const language = this.languageOf(file, read.kind === 'text' ? read.text.slice(0, LONGEST_SHEBANG) : undefined);
    if (!language) return { kind: 'skipped', stamp: read.stamp, isUnread: read.kind === 'text' };
    if (read.kind === 'skipped') return read;
    const source = { path: file.path, text: read.text, language, faq: this.isFaq(file), code: this.settings.code };
    return { kind: 'source', file: source, stamp: read.stamp, isUnsaved: read.isUnsaved };
  }

  /** Of the file's text on disk, whatever an editor holds. Undefined if it has none. */
  async savedHashOf(file: FileRef): Promise<string | undefined> {
    const read = await this.workspace.readSaved(file, this.encodingOf(file));
    return read.kind === 'text' ? shortHash(read.text) : undefined;
  }

  /** Undefined leaves it to the root's `encoding`. */
  encodingOf(file: FileRef): string | undefined {
    const byLanguage = this.settingOf(file.root, 'editorEncodings');
    const name = byLanguage && (byLanguage[this.languageOf(file) ?? ''] ?? byLanguage['*']);
    return name === undefined || isKnownEncoding(name) ? name : 'utf8';
  }

  languageOf({ root, path }: FileRef, firstLine?: string): string | undefined {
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

function checkAssociations(associations: Record<string, string>): void {
  checkGlobs(Object.keys(associations));
  const unknown = Object.values(associations).find((id) => !isKnownLanguage(id));
  if (unknown === undefined) return;
  const advice = 'Use a VS Code language id, such as markdown, python or ini.';
  throw new GlossError('bad-setting', `Gloss does not read the language "${unknown}". ${advice}`);
}
