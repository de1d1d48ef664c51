import { MAX_QUERY_PIECES, type MatchQuery } from '../../model/matcher';
import type { Searcher } from '../../search/searcher';
import { corpusPassages } from '../../training/data/corpus';
import { CORPUS_SOURCES } from '../../training/data/corpusSources';
import { inHashOrder, isHeldOut } from '../../training/data/heldOut';
import { readRows } from '../../training/data/publicPairs';
import { Random } from '../../training/learn/random';
import { BENCH_ROOT } from '../sets/benchSet';
import { loadPublicSet, type Split } from '../sets/publicSets';
import { clausePairs } from './clauses';

/** One query and the few passages to rank for it, in a random order. At least one is right. */
export interface Case {
  query: MatchQuery;
  candidates: { ids: number[]; right: boolean; bm25: number }[];
}

export type Task = Record<Split, Case[]>;

export interface Pair {
  query: string;
  answer: string;
}

export interface TaskSource {
  dataDir: string;
  /** A searcher over these texts, each cut to the length that the paper's models read. */
  searcherOver(texts: string[]): Searcher;
}

/** `epochs` is the most that a run takes. The dev split chooses among them. */
export const TASKS: Record<string, { epochs: number; load(source: TaskSource): Task | Promise<Task> }> = {
  wikiqa: { epochs: 6, load: (source) => bySplit((split) => selectionCases(source, 'wikiqa', split)) },
  trecqa: { epochs: 8, load: (source) => bySplit((split) => selectionCases(source, 'trecqa', split)) },
  'so-title-body': { epochs: 2, load: (source) => oneOfFive(source, titlesAndBodies(source.dataDir), 5000) },
  completion: { epochs: 2, load: async (source) => oneOfFive(source, await corpusClauses(), 10_000) },
};

const [DEV_CASES, TEST_CASES] = [400, 1000];
const WRONG_ANSWERS = 4;
/** Wrong answers are drawn from this many texts that BM25 finds most like the right one. */
const NEIGHBOURS = 20;

function selectionCases(source: TaskSource, name: string, split: Split): Case[] {
  const { files, queries } = loadPublicSet(source.dataDir, name, split);
  const inSplit = [...new Set(queries.flatMap(({ among }) => among!))];
  const places = new Map(inSplit.map((at, place) => [at, place]));
  const searcher = source.searcherOver(inSplit.map((at) => files[0].parsed.passages[at].text));
  const caseOf = caseMaker(searcher);
  return queries.flatMap(({ text, among, relevant }) =>
    caseOf(
      text,
      among!.map((at) => ({ at: places.get(at)!, right: relevant.some(({ start }) => start === at + 1) })),
    ),
  );
}

/** Each split draws its wrong answers from its own right ones, so no text is in two splits. */
function oneOfFive(source: TaskSource, pairs: Pair[], trainingCases: number): Task {
  const distinct = inHashOrder([...new Map(pairs.map((pair) => [pair.answer, pair])).values()], ({ query }) => query);
  const heldOut = distinct.filter(({ query }) => isHeldOut(query));
  const splits = {
    train: distinct.filter(({ query }) => !isHeldOut(query)).slice(0, trainingCases),
    dev: heldOut.slice(TEST_CASES, TEST_CASES + DEV_CASES),
    test: heldOut.slice(0, TEST_CASES),
  };
  const random = new Random(1);
  return bySplit((split) => {
    const searcher = source.searcherOver(splits[split].map(({ answer }) => answer));
    const caseOf = caseMaker(searcher);
    return searcher.index.passagesOf(BENCH_ROOT, '').flatMap((answer, right) => {
      const similar = searcher.rank(answer.read().text, { ranker: 'keywords', limit: NEIGHBOURS + 1 });
      const wrong = random.shuffled(similar.map(({ passage }) => passage.id).filter((at) => at !== right));
      if (wrong.length < WRONG_ANSWERS) return [];
      const candidates = random.shuffled([right, ...wrong.slice(0, WRONG_ANSWERS)]);
      return caseOf(
        splits[split][right].query,
        candidates.map((at) => ({ at, right: at === right })),
      );
    });
  });
}

/** The function gives no case where there is nothing to rank. */
function caseMaker(searcher: Searcher): (query: string, candidates: { at: number; right: boolean }[]) => Case[] {
  const passages = searcher.index.passagesOf(BENCH_ROOT, '');
  return (query, listed) => {
    const ids = searcher.model.pieces.ids(query, MAX_QUERY_PIECES);
    const signals = searcher.signals(
      query,
      listed.map(({ at }) => passages[at]),
    );
    const candidates = signals
      .map(({ passage, bm25 }, place) => ({ ids: [...passage.ids()], right: listed[place].right, bm25 }))
      .filter((candidate) => candidate.ids.length);
    if (!ids.length || !candidates.some(({ right }) => right)) return [];
    return [{ query: { ids, idf: ids.map((id) => searcher.index.pieceIdf(id)) }, candidates }];
  };
}

function titlesAndBodies(dataDir: string): Pair[] {
  return readRows(dataDir, 'so-title-body').flatMap(({ query, positive }) =>
    positive ? [{ query, answer: positive }] : [],
  );
}

async function corpusClauses(): Promise<Pair[]> {
  const pairs: Pair[][] = [];
  for (const source of CORPUS_SOURCES)
    pairs.push((await corpusPassages(source)).flatMap(({ text }) => clausePairs(text)));
  return pairs.flat();
}

function bySplit(casesOf: (split: Split) => Case[]): Task {
  return { train: casesOf('train'), dev: casesOf('dev'), test: casesOf('test') };
}
