import type { PassageRef } from '../../../index/passageRef';
import type { Searcher } from '../../../search/searcher';
import { passageText } from '../../../text/passageText';
import { type Rank } from '../../evaluate/measure';
import { mean } from '../../evaluate/metrics';
import type { BenchSet } from '../../data/benchSet';
import { dot, type CrossEncode, type Embed } from './models';

/** A peer's score is MiniLM's cosine and whichever of these it has. */
export interface Peer {
  embed: Embed;
  keywords?: boolean;
  priors?: boolean;
  crossEncode?: CrossEncode;
}

interface PeerHit {
  passage: PassageRef;
  text: string;
  score: number;
  prior: number;
}

/** Times BM25 over the query's best. */
const KEYWORD_WEIGHT = 0.3;
export const RERANKED = 30;
/** The standard deviation that the cross-encoder's scores are scaled to, so that the priors suit them. */
const SPREAD = 0.1;

/** Compares the query with every passage of the searcher's index. BM25 and the priors are that searcher's own. */
export async function peerRank(set: BenchSet, searcher: Searcher, peer: Peer): Promise<Rank> {
  const passages = [...searcher.index.passages()];
  const texts = passages.map(naturalText);
  const everything = passages.map((_, at) => at);
  const needed = set.queries.every(({ among }) => among) ? set.queries.flatMap(({ among }) => among!) : everything;
  const embedded = await peer.embed(needed.map((at) => texts[at]));
  const vectors = new Map(needed.map((at, place) => [at, embedded[place]]));

  return async ({ text: query, among = everything }, limit) => {
    const [vector] = await peer.embed([query]);
    const signals = searcher.signals(
      query,
      among.map((at) => passages[at]),
    );
    const scored = signals.map(({ passage, keywords, prior }, place): PeerHit => {
      const at = among[place];
      const extra = (peer.keywords ? KEYWORD_WEIGHT * keywords : 0) + (peer.priors ? prior : 0);
      return { passage, text: texts[at], score: dot(vector, vectors.get(at)!) + extra, prior: peer.priors ? prior : 0 };
    });
    const best = bestOf(scored, !set.readyMade, peer.crossEncode ? RERANKED : limit);
    const ordered = peer.crossEncode ? await reranked(query, best, peer.crossEncode) : best;
    const hits = ordered.slice(0, limit);
    return { hits: hits.map(({ passage }) => passage.place()), scores: hits.map(({ score }) => score) };
  };
}

/** The text that Gloss's model is given, with its punctuation, case and identifiers as written. */
export function naturalText(passage: PassageRef): string {
  const { title, text } = passage.read();
  return passageText(passage.path, title, text).text.replace(/^[,: ]+/, '');
}

/** Copies are folded as Gloss folds them, so that they do not cost a peer its places. */
function bestOf(scored: PeerHit[], foldCopies: boolean, limit: number): PeerHit[] {
  const best: PeerHit[] = [];
  for (const next of scored.sort((a, b) => b.score - a.score)) {
    if (best.length === limit) break;
    if (!foldCopies || !best.some(({ passage }) => passage.fingerprint === next.passage.fingerprint)) best.push(next);
  }
  return best;
}

async function reranked(query: string, best: PeerHit[], crossEncode: CrossEncode): Promise<PeerHit[]> {
  const logits = await crossEncode(
    query,
    best.map(({ text }) => text),
  );
  const centre = mean(logits);
  const deviation = Math.sqrt(mean(logits.map((logit) => (logit - centre) ** 2))) || 1;
  return best
    .map((hit, at) => ({ ...hit, score: (SPREAD * logits[at]) / deviation + hit.prior }))
    .sort((a, b) => b.score - a.score);
}
