import { KernelMatcher } from '../../../../model/kernel/kernelMatcher';
import { Searcher } from '../../../../search/searcher';
import { naturalText } from '../../peers/peerRank';
import { duration, megabytes, timesAsMuch, timesFaster, type Figure } from '../figures';
import { SearchProcess } from '../processes';
import { placeOptions, runIndex, runPeer, type Setting, type Workspace } from '../setting';
import { everyNth, inTurn, median, timeOf } from '../timing';

/** The candidates that the cross-encoder is timed on. */
const RERANKED = 30;

/** A whole query, beside the cross-encoder re-ranking its best candidates. */
export async function query(setting: Setting): Promise<Figure[]> {
  const workspaces = await setting.workspaces();
  const uncachedMs = median((await inTurn(workspaces, uncachedTimes)).flat());
  const typedMs = median((await inTurn(workspaces, keystrokeTimes)).flat());
  const sessions = await inTurn(workspaces, (workspace) => throughTheCli(workspace, setting.cacheDir));
  const cliMs = median(sessions.flatMap(({ times }) => times));
  const peakBytes = Math.max(...sessions.map((session) => session.peakBytes));

  const rounds = workspaces.flatMap(({ index, queries }) => {
    const searcher = new Searcher(index, index.model, new KernelMatcher(index.model));
    return everyNth(queries, setting.sizes.sample).map(({ text }) => {
      const best = searcher.rank(text, { ranker: 'candidates', limit: RERANKED });
      return { query: text, passages: best.map(({ passage }) => naturalText(passage)) };
    });
  });
  const peer = await runPeer({ kind: 'rerank', rounds });
  const peerMs = median(peer.output);
  const beside = `cross-encoder on ${RERANKED}: ${duration(peerMs)}`;
  return [
    { measure: 'Query, nothing cached', gloss: duration(uncachedMs), beside, ...timesFaster(uncachedMs, peerMs, 10) },
    { measure: 'Query to a running CLI', gloss: duration(cliMs), beside, ...timesFaster(cliMs, peerMs) },
    { measure: 'Keystroke, as a query is typed', gloss: duration(typedMs), beside, ...timesFaster(typedMs, peerMs) },
    {
      measure: 'Peak memory while answering',
      gloss: megabytes(peakBytes),
      beside: `cross-encoder: ${megabytes(peer.peakBytes)}`,
      ...timesAsMuch(peakBytes, peer.peakBytes),
    },
  ];
}

/** The matcher meets every passage and word piece anew. */
function uncachedTimes({ index, queries }: Workspace): Promise<number[]> {
  const matcher = new KernelMatcher(index.model);
  const searcher = new Searcher(index, index.model, matcher);
  return inTurn(queries, ({ text }) => {
    matcher.forget();
    return timeOf(() => searcher.search({ query: text }));
  });
}

const QUERIES_TYPED = 3;

function keystrokeTimes({ index, queries }: Workspace): Promise<number[]> {
  const searcher = new Searcher(index, index.model, new KernelMatcher(index.model));
  const starts = queries.slice(0, QUERIES_TYPED).flatMap(({ text }) => [...text].map((_, at) => text.slice(0, at + 1)));
  return inTurn(starts, (start) => timeOf(() => searcher.search({ query: start, typing: true })));
}

/** From writing a query to reading its hits. */
async function throughTheCli(
  { folder, queries }: Workspace,
  cacheDir: string,
): Promise<{ times: number[]; peakBytes: number }> {
  await runIndex([folder], cacheDir);
  const cli = new SearchProcess(placeOptions([folder], cacheDir));
  const times = await inTurn(queries, ({ text }) => timeOf(() => cli.ask(text)));
  return { times, peakBytes: (await cli.close()).peakBytes };
}
