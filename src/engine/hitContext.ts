import { excerptOf } from '../passages/excerpt';
import type { SourceFile } from '../passages/read';
import type { FileRef } from '../protocol/engine';
import type { Hit } from '../protocol/search';
import { fileKey } from '../workspace/paths';
import { sameStamp } from '../workspace/fileTree';
import { fingerprintOf } from './indexing/fingerprint';
import type { Indexer } from './indexing/indexer';

/**
 * Fills in the code that each hit speaks of from its file as it is now, since the index keeps only the line numbers.
 * `changed` are the files that turn out to differ from the index. Their hits come without code.
 */
export async function withContexts<T extends Hit>(
  hits: T[],
  indexer: Indexer,
): Promise<{ hits: T[]; changed: FileRef[] }> {
  const files = new Map(
    hits.flatMap(({ root, path, context }) => (context ? [[fileKey({ root, path }), { root, path }]] : [])),
  );
  const reads = [...files].map(async ([key, file]) => [key, await indexedText(file, indexer)] as const);
  const texts = new Map(await Promise.all(reads));
  const filled = hits.map((hit) => {
    const { context } = hit;
    if (!context) return hit;
    const file = texts.get(fileKey(hit));
    const excerpt = file && excerptOf(file, { ...context, cell: hit.cell, kind: hit.kind });
    return { ...hit, context: excerpt && { ...excerpt, language: context.language } };
  });
  return { hits: filled, changed: [...files].flatMap(([key, file]) => (texts.get(key) ? [] : [file])) };
}

/** Undefined unless the file still has the text that was indexed. */
async function indexedText(file: FileRef, indexer: Indexer): Promise<SourceFile | undefined> {
  const known = indexer.roots.get(file.root)?.slotOf(file.path)?.state;
  const read = await indexer.sources.read(file);
  if (read.kind !== 'source' || !known) return undefined;
  const isSame = (known.stamp && sameStamp(known.stamp, read.stamp)) || known.hash === fingerprintOf(read.file).hash;
  return isSame ? read.file : undefined;
}
