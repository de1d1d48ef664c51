import { existsSync, readFileSync } from 'node:fs';
import { naturalText } from '../../peers/peerRank';
import { duration, megabytes, timesAsMuch, timesFaster, whole, type Figure } from '../figures';
import { runIndex, runPeer, type Setting } from '../setting';
import { median, repeated } from '../timing';

/** `gloss index` on the four workspaces with an empty cache, beside MiniLM embedding their passages. */
export async function coldIndex(setting: Setting): Promise<Figure[]> {
  const workspaces = await setting.workspaces();
  const roots = workspaces.map(({ folder }) => folder);
  const runs = await repeated(setting.sizes.runs, () => runIndex(roots, setting.emptyFolder()));
  const ms = median(runs.map((run) => run.ms));
  const peakBytes = median(runs.map((run) => run.peakBytes));

  const texts = workspaces.flatMap(({ index }) => [...index.passages()].map(naturalText));
  const peer = await runPeer({ kind: 'embed', texts, every: setting.sizes.sample });
  const [peerMs] = peer.output;
  return [
    {
      measure: `Cold index of the four workspaces, ${whole(runs[0].output.passages)} passages`,
      gloss: duration(ms),
      beside: `MiniLM embeds them: ${duration(peerMs)}`,
      ...timesFaster(ms, peerMs, hasVnni() ? 10 : 20),
    },
    {
      measure: 'Its peak memory',
      gloss: megabytes(peakBytes),
      beside: `MiniLM: ${megabytes(peer.peakBytes)}`,
      ...timesAsMuch(peakBytes, peer.peakBytes),
    },
  ];
}

/** These instructions speed up the quantised MiniLM, and WebAssembly cannot use them. Only Linux is asked. */
function hasVnni(): boolean {
  return existsSync('/proc/cpuinfo') && /_vnni\b/.test(readFileSync('/proc/cpuinfo', 'utf8'));
}
