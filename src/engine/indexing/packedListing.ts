import type { PackedListing } from '../../protocol/engine';
import type { SourceListing } from './sources';

export function packListing({ files, skipped, unread }: SourceListing): PackedListing {
  const stamps = new Float64Array(3 * files.length);
  files.forEach(({ size, mtimeMs, ctimeMs }, at) => {
    stamps[3 * at] = size;
    stamps[3 * at + 1] = mtimeMs;
    stamps[3 * at + 2] = ctimeMs;
  });
  return { paths: files.map(({ path }) => path).join('\0'), stamps, skipped, unread };
}

export function unpackListing({ paths, stamps, skipped, unread }: PackedListing): SourceListing {
  const files = (paths ? paths.split('\0') : []).map((path, at) => ({
    path,
    size: stamps[3 * at],
    mtimeMs: stamps[3 * at + 1],
    ctimeMs: stamps[3 * at + 2],
  }));
  return { files, skipped, unread };
}
