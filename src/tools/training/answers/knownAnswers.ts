import { passageText } from '../../../text/passageText';
import type { WordPieces } from '../../../text/wordPieces';
import { readCorpus } from '../../data/corpus';
import { APPLICATION_SOURCES } from '../../data/corpusSources';
import { readPublicPairs } from '../../data/publicPairs';
import type { TextSource, TrainingText } from '../../data/textSource';
import { readWrittenFaqs, readWrittenQueries } from '../../data/writtenQueries';
import type { Answer } from './groups';

export interface KnownAnswers {
  /** Names, messages, test titles and comments of applications. */
  applications: Answer[];
  /** Written FAQ entries, as search reads them. */
  faqEntries: Answer[];
  /** Their questions alone, as the FAQ's matching also reads them. */
  faqQuestions: Answer[];
  /** What phase 3 learned from. */
  asked: Answer[];
  reworded: Answer[];
  /** The public questions that have an answer. */
  publicPairs: Answer[];
}

export async function readKnownAnswers(pieces: WordPieces, dataDir: string): Promise<KnownAnswers> {
  const answersOf = (all: { passage: string; queries: string[] }[]): Answer[] =>
    all
      .map(({ passage, queries }) => ({
        passage: pieces.ids(passage),
        queries: queries.map((query) => pieces.ids(query)).filter(({ length }) => length),
      }))
      .filter(({ passage, queries }) => passage.length && queries.length);
  const pairs = readPublicPairs(dataDir, pieces);
  const [asked, reworded] = readWrittenQueries([...pairs, ...(await readCorpus(pieces))]);
  const [ofApplications] = readWrittenQueries(await readCorpus(pieces, APPLICATION_SOURCES));
  const faqs = readWrittenFaqs();
  return {
    applications: answersOf(byAnswer([ofApplications])),
    faqEntries: answersOf(
      faqs.map(({ question, answer, queries }) => ({ passage: passageText('faq', question, answer).text, queries })),
    ),
    faqQuestions: answersOf(faqs.map(({ question, queries }) => ({ passage: question, queries }))),
    asked: answersOf(byAnswer([asked])),
    reworded: answersOf(byAnswer([reworded])),
    publicPairs: answersOf(byAnswer(pairs)),
  };
}

/** The comments, docs and names that have written queries. */
export function proseOf({ asked, applications }: KnownAnswers): ArrayLike<number>[] {
  return [...asked, ...applications].map(({ passage }) => passage);
}

function byAnswer(sources: TextSource[]): { passage: string; queries: string[] }[] {
  const queries = new Map<TrainingText, string[]>();
  for (const { text, answer } of sources.flatMap(({ texts }) => texts)) {
    if (answer) queries.set(answer, [...(queries.get(answer) ?? []), text]);
  }
  return Array.from(queries, ([answer, texts]) => ({ passage: answer.text, queries: texts }));
}
