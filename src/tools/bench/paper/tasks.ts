import type { Model } from '../../../model/model';
import { corpusPassages } from '../../data/corpus';
import { CORPUS_SOURCES } from '../../data/corpusSources';
import { inHashOrder, isHeldOut } from '../../data/heldOut';
import { readRows } from '../../data/publicPairs';
import { cutToPieces } from '../../data/textSource';
import { withSearcher } from '../../training/fineTune/withSearcher';
import { Random } from '../../data/random';
import { loadPublicSet, type Split } from '../../data/publicSets';
import type { TextCase } from './cases';
import { clausePairs, type Pair } from './clauses';

export type PaperTask<Case = TextCase> = Record<Split, Case[]>;

interface TaskRecipe {
  /** The most epochs that a run takes. The dev split chooses the best. */
  epochs: number;
  /** Answers are cut to a length in the word pieces of `model`. */
  load(dataDir: string, model: Model): PaperTask | Promise<PaperTask>;
}

export const TASKS: Record<string, TaskRecipe> = {
  wikiqa: { epochs: 6, load: (dataDir, model) => answerSelection(dataDir, 'wikiqa', model) },
  trecqa: { epochs: 8, load: (dataDir, model) => answerSelection(dataDir, 'trecqa', model) },
  'so-title-body': { epochs: 2, load: (dataDir, model) => oneOfFive(titlesAndBodies(dataDir), 5000, model) },
  completion: { epochs: 2, load: async (_, model) => oneOfFive(await corpusClauses(), 10_000, model) },
};

/** About the paper's 50 words. */
const ANSWER_PIECES = 56;
const [DEV_CASES, TEST_CASES] = [400, 1000];
const WRONG_ANSWERS = 4;
/** Wrong answers are drawn from this many texts that BM25 finds most like the right one. */
const NEIGHBOURS = 20;

function answerSelection(dataDir: string, name: string, model: Model): PaperTask {
  return bySplit((split) => {
    const { files, queries } = loadPublicSet(dataDir, name, split);
    const cases = queries.map(({ text, among = [], relevant }) => ({
      query: text,
      candidates: among
        .map((at) => ({
          text: cutToPieces(model.pieces, files[0].parsed.passages[at].text, ANSWER_PIECES),
          right: relevant.some(({ start }) => start === at + 1),
        }))
        .filter((candidate) => isReadable(model, candidate.text)),
    }));
    return cases.filter(({ query, candidates }) => isReadable(model, query) && candidates.some(({ right }) => right));
  });
}

/** Each split draws its wrong answers from its own right ones, so no text is in two splits. */
export function oneOfFive(pairs: Pair[], trainingCases: number, model: Model): PaperTask {
  const usable = pairs
    .map(({ query, answer }) => ({ query, answer: cutToPieces(model.pieces, answer, ANSWER_PIECES) }))
    .filter(({ query, answer }) => isReadable(model, query) && isReadable(model, answer));
  const distinct = inHashOrder([...new Map(usable.map((pair) => [pair.answer, pair])).values()], ({ query }) => query);
  const heldOut = distinct.filter(({ query }) => isHeldOut(query));
  const splits = {
    train: distinct.filter(({ query }) => !isHeldOut(query)).slice(0, trainingCases),
    dev: heldOut.slice(TEST_CASES, TEST_CASES + DEV_CASES),
    test: heldOut.slice(0, TEST_CASES),
  };
  const random = new Random(1);
  return bySplit((split) => {
    const answers = splits[split].map(({ answer }) => answer);
    return withSearcher(model, answers, (searcher) =>
      splits[split].flatMap(({ query, answer }, right) => {
        const similar = searcher.rank(answer, { ranker: 'keywords', limit: NEIGHBOURS + 1 });
        const wrong = random.shuffled(similar.map(({ passage }) => passage.position).filter((at) => at !== right));
        if (wrong.length < WRONG_ANSWERS) return [];
        const listed = random.shuffled([right, ...wrong.slice(0, WRONG_ANSWERS)]);
        return [{ query, candidates: listed.map((at) => ({ text: answers[at], right: at === right })) }];
      }),
    );
  });
}

function isReadable({ pieces }: Model, text: string): boolean {
  return pieces.ids(text, 1).length > 0;
}

function titlesAndBodies(dataDir: string): Pair[] {
  return readRows(dataDir, 'so-title-body').flatMap(({ query, positive }) =>
    positive ? [{ query, answer: positive }] : [],
  );
}

async function corpusClauses(): Promise<Pair[]> {
  const pairs: Pair[][] = [];
  for (const source of CORPUS_SOURCES) {
    pairs.push((await corpusPassages(source)).flatMap(({ text }) => clausePairs(text)));
  }
  return pairs.flat();
}

export function bySplit<Case>(casesOf: (split: Split) => Case[]): PaperTask<Case> {
  return { train: casesOf('train'), dev: casesOf('dev'), test: casesOf('test') };
}
