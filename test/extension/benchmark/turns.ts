import type { Profiler } from 'node:inspector';
import { Session } from 'node:inspector/promises';

const SAMPLE_MICROSECONDS = 2000;

/** Samples this thread. The function returned stops that, and gives the longest stretch in Gloss's code, in ms. */
export async function watchGlossTurns() {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: SAMPLE_MICROSECONDS });
  await session.post('Profiler.start');
  return async () => {
    const { profile } = await session.post('Profiler.stop');
    session.disconnect();
    return longestStretch(profile);
  };
}

/** What Gloss calls counts as its own, and so does a garbage collection that interrupts it. */
function longestStretch({ nodes, samples = [], timeDeltas = [] }: Profiler.Profile) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const own = new Set(nodes.filter(({ callFrame }) => /dist[\\/]extension\.js$/.test(callFrame.url)));
  for (const { children = [] } of own) for (const id of children) own.add(byId.get(id)!);
  let [longest, stretch] = [0, 0];
  samples.forEach((id, at) => {
    const node = byId.get(id)!;
    const goesOn = own.has(node) || (stretch > 0 && node.callFrame.functionName === '(garbage collector)');
    stretch = goesOn ? stretch + timeDeltas[at] / 1000 : 0;
    longest = Math.max(longest, stretch);
  });
  return longest;
}
