import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { counted } from '../../common/counted';
import { PassageIndex } from '../../index/passageIndex';
import { isDocumentLanguage } from '../../passages/languages';
import type { SourceFile } from '../../passages/read';
import type { AffectedRequest, AffectedResponse } from '../../protocol/affected';
import type { FileRef } from '../../protocol/engine';
import type { Passage } from '../../protocol/passage';
import { affectedHits } from '../../search/affected/affectedHits';
import type { ChangedFile } from '../../search/affected/changedFile';
import type { Searcher } from '../../search/searcher';
import { placeOf } from '../../workspace/disk/diskTree';
import { isUri, pathWithin } from '../../workspace/paths';
import { withContexts } from '../hitContext';
import type { Indexer } from '../indexing/indexer';
import { editsOf, type FileDiff, sidesOf, withLineFeeds } from './diff';

const DEFAULT_LIMIT = 10;

/** The comments and docs that a diff may have made wrong. */
export async function affectedBy(
  diffs: FileDiff[],
  { base, limit = DEFAULT_LIMIT }: AffectedRequest,
  indexer: Indexer,
  searcher: Searcher,
): Promise<AffectedResponse> {
  const started = performance.now();
  const { sources } = indexer;
  const roots = sources.workspace.roots.filter((root) => !isUri(root));
  const from = base === undefined ? likeliestBase(diffs, roots) : placeOf(base);
  const files: ChangedFile[] = [];
  let [outside, inexact] = [0, 0];
  for (const diff of diffs) {
    const file = fileIn(roots, join(from, diff.path));
    const changed = file && diff.patch.hunks.length > 0 ? await changedFile(file, diff, indexer) : undefined;
    if (changed) files.push(changed);
    outside += Number(!file);
    inexact += Number(changed?.isExact === false);
  }

  const textOf = async (file: FileRef): Promise<string> => {
    const read = await sources.read(file);
    return read.kind === 'source' ? read.file.text : '';
  };
  const codeFiles = (): FileRef[] =>
    sources.workspace.roots
      .flatMap((root) => indexer.parts.index.paths(root).map((path) => ({ root, path })))
      .filter((file) => !sources.isDocument(file));
  const { hits } = await withContexts(await affectedHits(files, { searcher, textOf, codeFiles }, limit), indexer);
  const notes = [
    outside && `${counted(outside, 'changed file lies', 'changed files lie')} outside the folders that are searched.`,
    inexact &&
      `${counted(inexact, 'file does', 'files do')} not have the diff's changes. Check out its new side first.`,
  ];
  const tookMs = Math.round(performance.now() - started);
  return { hits, files: diffs.length, notes: notes.filter((note) => note !== 0), tookMs };
}

/** Undefined for a file that Gloss does not read, or that the settings or git leave out. */
async function changedFile(
  file: FileRef,
  diff: FileDiff,
  indexer: Indexer,
): Promise<(ChangedFile & { isExact: boolean }) | undefined> {
  const { sources } = indexer;
  const read = await sources.read(file);
  const language = read.kind === 'source' ? read.file.language : read.kind === 'gone' && sources.languageOf(file);
  if (!language || !sources.workspace.counts(file)) return undefined;
  const edits = editsOf(diff.patch);
  // A notebook's lines are not those of its cells.
  if (language === 'jupyter') return undefined;
  if (isDocumentLanguage(language)) return { ...file, edits, isExact: true };
  const { before, after, isExact } = sidesOf(diff, read.kind === 'source' ? withLineFeeds(read.file.text) : '');
  const [passagesBefore, passagesAfter] = await Promise.all(
    [before, after].map((text) => passagesIn({ path: file.path, language, text }, indexer)),
  );
  return {
    ...file,
    edits,
    code: { before: passagesBefore, after: passagesAfter, linesAfter: after.split('\n') },
    isExact,
  };
}

/** The readers run in the parse workers, whose results only an index can decode. */
async function passagesIn(file: SourceFile, { parts }: Indexer): Promise<Passage[]> {
  const { prepared } = await parts.parser.parse(file);
  const scratch = new PassageIndex(parts.index.model);
  if (prepared) scratch.put('', file.path, prepared);
  return scratch.passagesOf('', file.path).map((passage) => passage.read());
}

/** Git's paths start at the top of the repository, which may lie above a root, unless they were asked for as relative. */
function likeliestBase(diffs: FileDiff[], roots: string[]): string {
  const bases = roots.map(placeOf).flatMap((root) => [repositoryOf(root) ?? root, root]);
  const filesUnder = (base: string): number => diffs.filter(({ path }) => existsSync(join(base, path))).length;
  return bases.map((base) => ({ base, files: filesUnder(base) })).sort((a, b) => b.files - a.files)[0]?.base ?? '';
}

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

/** In the innermost root that has it. */
function fileIn(roots: string[], absolutePath: string): FileRef | undefined {
  const files = roots.flatMap((root) => {
    const path = pathWithin(placeOf(root), absolutePath);
    return path ? [{ root, path }] : [];
  });
  return files.sort((a, b) => a.path.length - b.path.length)[0];
}
