import { dot } from '../../../model/textVector';
import type { PassageRef } from '../../../index/passageRef';
import type { Matcher, MatchQuery, MatchResult } from '../../../model/matcher';
import { Searcher } from '../../../search/searcher';
import { passageText } from '../../../text/passageText';
import { glossRank, type Rank } from '../../evaluate/measure';
import type { PassageIndex } from '../../../index/passageIndex';
import type { BenchSet } from '../../data/benchSet';
import { type Embed, type Score } from './models';

/** MiniLM by itself: the cosine of the query with every passage. */
export async function cosineRank(set: BenchSet, index: PassageIndex, embed: Embed): Promise<Rank> {
  const passages = [...index.passages()];
  const everything = passages.map((_, at) => at);
  const needed = [
    ...new Set(set.queries.every(({ among }) => among) ? set.queries.flatMap(({ among }) => among!) : everything),
  ];
  const embedded = await embed(needed.map((at) => naturalText(passages[at])));
  const vectors = new Map(needed.map((at, place) => [at, embedded[place]]));

  return async ({ text, among = everything }, limit) => {
    const [vector] = await embed([text]);
    const scored = among.map((at) => ({ passage: passages[at], score: dot(vector, vectors.get(at)!) }));
    const best: typeof scored = [];
    for (const next of scored.sort((a, b) => b.score - a.score)) {
      if (best.length === limit) break;
      // Copies are folded as Gloss folds them, so that they do not cost a peer its places.
      if (set.readyMade || !best.some(({ passage }) => passage.fingerprint === next.passage.fingerprint))
        best.push(next);
    }
    return { hits: best.map(({ passage }) => passage.place()), scores: best.map(({ score }) => score) };
  };
}

/**
 * Gloss's own search, with a peer's scores in place of the matcher's. A search cannot wait for a peer, so it runs once to
 * learn which passages it needs, and again with their scores. The peer reads no others.
 */
export function inGlossOrder(set: BenchSet, index: PassageIndex, score: Score): Rank {
  const matcher = new StandIn(index);
  const rank = glossRank(set, new Searcher(index, index.model, matcher));
  const idfOf = (piece: string): number => {
    const id = index.model.pieces.idOf(piece);
    return id === undefined ? 0 : index.pieceIdf(id);
  };
  return async (query, limit) => {
    matcher.scores.clear();
    for (;;) {
      const { hits, scores } = await rank(query, limit);
      const wanted = [...matcher.scores].flatMap(([text, known]) => (known === undefined ? text : []));
      if (!wanted.length) return { hits, scores };
      (await score(query.text, wanted, idfOf)).forEach((value, at) => matcher.scores.set(wanted[at], value));
    }
  };
}

/** The text that Gloss's model is given, with its punctuation, case and identifiers as written. */
export function naturalText(passage: PassageRef): string {
  const { title, text } = passage.read();
  return passageText(passage.path, title, text).text.replace(/^[,: ]+/, '');
}

/** A matcher that looks its scores up, and notes the texts that have none yet. */
class StandIn implements Matcher {
  readonly backend = 'peer';
  readonly scores = new Map<string, number | undefined>();
  /** A matcher is given only word pieces. Passages with the same pieces share the text of one of them. */
  private readonly byPieces = new Map<string, PassageRef>();

  constructor(index: PassageIndex) {
    for (const passage of index.passages()) this.byPieces.set(keyOf(passage.ids()), passage);
  }

  match({ ids }: MatchQuery, passages: ArrayLike<number>[]): MatchResult[] {
    const weights = new Float32Array(ids.length).fill(1 / ids.length);
    return passages.map((pieces) => ({ score: this.scoreOf(pieces), pooled: [], weights }));
  }

  interactions(): never {
    throw new Error('A peer has no interactions.');
  }

  dispose(): void {}

  private scoreOf(pieces: ArrayLike<number>): number {
    const passage = this.byPieces.get(keyOf(pieces));
    // The FAQ's card asks about other texts. It does not move a hit.
    if (!passage) return 0;
    const text = naturalText(passage);
    if (!this.scores.has(text)) this.scores.set(text, undefined);
    return this.scores.get(text) ?? 0;
  }
}

function keyOf(pieces: ArrayLike<number>): string {
  return String.fromCharCode(...Array.from(pieces));
}
