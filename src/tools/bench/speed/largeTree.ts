import type { IndexReport } from '../../../protocol/engine';
import type { ListedFile } from '../../../workspace/fileTree';
import { fetchPackage, type PinnedPackage } from '../../data/downloads';
import { bytesOf, cacheFilesIn } from './cacheFiles';
import { CLI, runNode, SearchProcess } from './processes';
import { FIRST_QUERY, once, placeOptions, readableFiles, runIndex, type Setting } from './setting';
import { inTurn, median, timeOf } from './timing';

export interface TreeKind {
  name: string;
  source: PinnedPackage;
  /** Of the files that are edited. */
  extension: string;
  /** One that is too large to copy is edited where it lies, and put back as it was. */
  isCopied: boolean;
  /** The targets: bytes, the cache over the source, and times over fastify's. */
  most: { restingBytes: number; peakBytes?: number; cacheShare?: number; query: number; indexingRate?: number };
}

export const GO: TreeKind = {
  name: 'Go',
  source: { registry: 'debian', name: 'golang-1.19-src', version: '1.19.8-2' },
  extension: '.go',
  isCopied: true,
  most: { restingBytes: 250e6, peakBytes: 700e6, cacheShare: 1, query: 1.5, indexingRate: 1.2 },
};

export const LINUX: TreeKind = {
  name: 'Linux',
  source: {
    registry: 'debian',
    name: 'linux-source-6.1',
    version: '6.1.195-1',
    // Debian's lines in that file ignore the whole tree.
    inner: { tarball: 'usr/src/linux-source-6.1.tar.xz', without: ['.gitignore'] },
  },
  extension: '.c',
  isCopied: false,
  most: { restingBytes: 800e6, query: 3 },
};

/** A tree with its index, and what was measured of the process that made it. */
interface IndexedTree {
  root: string;
  cacheDir: string;
  files: ListedFile[];
  report: IndexReport;
  /** To the first result. */
  coldMs: number;
  queryMs: number;
  /** Of fastify, asked in turn with the tree. */
  smallQueryMs: number;
  restingBytes: number;
  peakBytes: number;
  cacheBytes: number;
}

export interface LargeTree extends TreeKind {
  /** However many parts ask, the tree is indexed once. */
  indexed(): Promise<IndexedTree>;
}

export function largeTree(setting: Setting, kind: TreeKind): LargeTree {
  return { ...kind, indexed: once(() => index(setting, kind)) };
}

async function index(setting: Setting, { source, isCopied }: TreeKind): Promise<IndexedTree> {
  const [small, queries, fetched] = [await setting.small(), await setting.queries(), await fetchPackage(source)];
  const [root, cacheDir] = [isCopied ? setting.copyOf(fetched) : fetched, setting.emptyFolder()];
  const files = await readableFiles(root);
  await runIndex([small], setting.cacheDir);

  const onLarge = new SearchProcess(placeOptions([root], cacheDir));
  const coldMs = await timeOf(() => onLarge.ask(FIRST_QUERY));
  const onSmall = new SearchProcess(placeOptions([small], setting.cacheDir));
  const answers = await inTurn(queries, async (query) => [await onSmall.ask(query), await onLarge.ask(query)]);
  const [smallQueryMs, queryMs] = [0, 1].map((which) => median(answers.map((pair) => pair[which].tookMs)));
  await onSmall.close();
  const restingBytes = await onLarge.bytesAtRest();
  const { peakBytes } = await onLarge.close();

  const cacheBytes = bytesOf(cacheFilesIn(cacheDir));
  const { output: report } = await runNode<IndexReport>([CLI, 'index', '--json', ...placeOptions([root], cacheDir)]);
  return { root, cacheDir, files, report, coldMs, queryMs, smallQueryMs, restingBytes, peakBytes, cacheBytes };
}
