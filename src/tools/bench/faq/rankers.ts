import { dot } from '../../../model/textVector';
import type { Matcher } from '../../../model/matcher';
import type { Model } from '../../../model/model';
import type { Place } from '../../../protocol/search';
import { currentCollection } from '../../../search/faq/collection';
import type { PreparedEntry } from '../../../search/faq/entry';
import { Faq } from '../../../search/faq/faq';
import { keywordScores } from '../../../search/faq/ranking';
import { wordingOf } from '../../../search/faq/wording';
import { Searcher } from '../../../search/searcher';
import type { Embed } from '../peers/models';
import { DEPTH } from '../../evaluate/measure';
import { indexSet, type BenchSet } from '../../data/benchSet';

export interface FaqReply {
  /** Best first. */
  places: Pick<Place, 'path' | 'startLine' | 'endLine'>[];
  /** Whether Gloss gives the first as its answer. A peer cannot tell, so it has the first's lead over the next four. */
  confidence: boolean | number;
}

export type Ask = (question: string) => FaqReply | Promise<FaqReply>;
export type FaqRanker = (set: BenchSet) => Ask | Promise<Ask>;

export function faqOf(set: BenchSet, model: Model, matcher: Matcher): Faq {
  return new Faq(new Searcher(indexSet(set, model), model, matcher));
}

export function glossRanker(model: Model, matcher: Matcher): FaqRanker {
  return (set) => {
    const faq = faqOf(set, model, matcher);
    return (question) => {
      const { answer, related } = faq.ask(question, DEPTH);
      return { places: answer ? [answer, ...related] : related, confidence: answer !== null };
    };
  };
}

/** Over whole entries. */
export function bm25Ranker(model: Model): FaqRanker {
  return (set) => {
    const collection = currentCollection(indexSet(set, model))();
    return (question) => {
      const scores = keywordScores(collection, wordingOf(model, question).terms);
      return replyOf(collection.entries.map((entry) => ({ entry, score: scores.get(entry) ?? 0 })));
    };
  };
}

/** The mean of the question's cosine and the best passage's, which is read with its question before it. */
export function miniLmRanker(model: Model, embed: Embed): FaqRanker {
  return async (set) => {
    const { entries } = currentCollection(indexSet(set, model))();
    const texts = entries.map((entry) => {
      const { question } = entry.source;
      return [question, ...entry.passages.map((passage) => `${question} ${passage.read().text}`)];
    });
    const all = await embed([...texts.flat(), ...set.queries.map(({ text }) => text)]);
    const vectors = texts.map(({ length }) => all.splice(0, length));
    return async (question) => {
      const [vector] = await embed([question]);
      const scoreOf = (own: Float32Array[]): number => {
        const [asked, ...answered] = own.map((other) => dot(vector, other));
        return (asked + (answered.length ? Math.max(...answered) : asked)) / 2;
      };
      return replyOf(entries.map((entry, at) => ({ entry, score: scoreOf(vectors[at]) })));
    };
  };
}

function replyOf(scored: { entry: PreparedEntry; score: number }[]): FaqReply {
  const best = scored.sort((a, b) => b.score - a.score).slice(0, DEPTH);
  const next = best.slice(1, 5);
  return {
    places: best.map(({ entry: { file, source } }) => ({ ...source, path: file.path })),
    confidence: best[0].score - next.reduce((sum, { score }) => sum + score / next.length, 0),
  };
}
