import { join } from 'node:path';
import { fetchRepository } from '../../../data/repositories';
import { APPLICATIONS } from '../applications';
import { duration, megabytes, timesFaster, whole, type Figure } from '../figures';
import { runNode } from '../processes';
import { Semble } from '../semble/semble';
import { FIRST_QUERY, readableFiles, runIndex, runSearch, type Setting } from '../setting';
import { inTurn, mediansOf, sum } from '../timing';

/** `gloss search` beside `semble search` on each application, with an empty cache and with a full one. */
export async function semble(setting: Setting): Promise<Figure[]> {
  const apps = Object.entries(APPLICATIONS).map(([name, source]) => ({ name, root: fetchRepository(source) }));
  const peer = await Semble.prepare(apps.map(({ root }) => root));
  const figures = await inTurn(apps, ({ name, root }) => compare(setting, peer, name, root));
  return [
    { measure: "semble's model", gloss: '', beside: peer.modelName },
    ...figures.map(({ cold }) => cold),
    ...figures.map(({ warm }) => warm),
  ];
}

async function compare(
  setting: Setting,
  peer: Semble,
  name: string,
  root: string,
): Promise<{ cold: Figure; warm: Figure }> {
  const files = await readableFiles(root);
  const paths = JSON.stringify(files.map(({ path }) => join(root, path)));
  let [ours, theirs] = ['', ''];
  // The bare read goes first, so that neither of the others waits for the disk.
  const [floorMs, coldMs, peerColdMs] = await mediansOf(setting.sizes.coldRuns, [
    () => runNode([join(__dirname, '../bareRead.cjs')], paths),
    () => runSearch(root, (ours = setting.emptyFolder())),
    () => peer.search(root, (theirs = setting.emptyFolder()), FIRST_QUERY),
  ]);
  const { parsed, passages } = (await runIndex([root], ours)).output;
  if (parsed > 0) throw new Error(`The first search of ${name} left ${parsed} files to be parsed.`);
  const [warmMs, peerWarmMs] = await mediansOf(setting.sizes.runs, [
    () => runSearch(root, ours),
    () => peer.searchWarm(root, theirs, FIRST_QUERY),
  ]);
  const size = `${megabytes(sum(files.map(({ size }) => size)))}, ${whole(passages)} passages`;
  return {
    cold: {
      measure: `Cold search of ${name}: ${size}`,
      gloss: duration(coldMs),
      beside: `semble: ${duration(peerColdMs)}; bare read: ${duration(floorMs)}`,
      ...timesFaster(coldMs, peerColdMs, 2),
    },
    warm: {
      measure: `Warm search of ${name}`,
      gloss: duration(warmMs),
      beside: `semble: ${duration(peerWarmMs)}`,
      ...timesFaster(warmMs, peerWarmMs, 2.5),
    },
  };
}
