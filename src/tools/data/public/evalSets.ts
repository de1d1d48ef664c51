import { createHash } from 'node:crypto';
import { linesOf, oneLine, pythonStrings, quotedRows, withoutHtml } from './formats';
import { SOURCES, type ReadSource } from './sources';

export type Split = 'train' | 'dev' | 'test';

export interface EvalSet {
  corpus: { _id: string; title: string; text: string }[];
  /** `right` and `candidates` hold ids of the corpus. */
  queries: { _id: string; text: string; split: Split; right: string[]; candidates?: string[] }[];
}

/** A question and the sentences to choose from. */
interface Selection {
  question: string;
  sentences: { text: string; isRight: boolean }[];
}

const SPLITS: Split[] = ['train', 'dev', 'test'];
/** Without its code, a shorter answer is only "Try this:". */
const LEAST_ANSWER_WORDS = 5;

export const EVAL_SETS: Record<string, (read: ReadSource) => EvalSet> = { cosqa, stackfaq, sosum, wikiqa, trecqa };

/** A function is its name and docstring, without its body. */
function cosqa(read: ReadSource): EvalSet {
  const names = ['code_idx_map.txt', 'cosqa-retrieval-dev-500.json', 'cosqa-retrieval-test-500.json'];
  const [functions, ...splits] = read(
    SOURCES.cosqa,
    names.map((name) => `data/search/${name}`),
  );
  const corpus = Object.entries<number>(JSON.parse(functions)).map(([code, id]) => ({
    _id: `c${id}`,
    title: /def\s+(\w+)/.exec(code)?.[1] ?? '',
    text: (/:\s*(?:#.*\s+)*[rub]?("""|'''|"|')([^]*?)\1/i.exec(code)?.[2] ?? '').replace(/^[ \t]+/gm, '').trim(),
  }));
  const queries = (['dev', 'test'] as const).flatMap((split, at) => {
    const rows: { idx: string; doc: string; retrieval_idx: number }[] = JSON.parse(splits[at]);
    return rows.map((row) => ({ _id: row.idx, text: row.doc, split, right: [`c${row.retrieval_idx}`] }));
  });
  return { corpus, queries };
}

/** An entry is a thread's question and first answer. A star parts the rephrasings of two writers. */
function stackfaq(read: ReadSource): EvalSet {
  const [json] = read(SOURCES.stackfaq, ['data/StackFAQ/stackExchange-FAQ.json']);
  const threads: { question: string; answer: string | string[]; rephr: string[] }[] = JSON.parse(json).root.qapair;
  return {
    corpus: threads.map(({ question, answer }, at) => ({
      _id: `f${at}`,
      title: oneLine(question),
      text: oneLine([answer].flat()[0]),
    })),
    queries: threads.flatMap(({ rephr }, at) =>
      rephr
        .filter((text) => text && text !== '*')
        .map((text, n) => ({ _id: `q${at}-${n}`, text: oneLine(text), split: 'test', right: [`f${at}`] })),
    ),
  };
}

function sosum(read: ReadSource): EvalSet {
  const [answers, questions] = read(SOURCES.sosum, ['data/answer.csv', 'data/question.csv']).map((csv) =>
    quotedRows(csv).slice(1),
  );
  // BIGBLOCK stands where a block of code was taken out.
  const textOf = (body: string): string => withoutHtml(pythonStrings(body).join(' ').replaceAll('BIGBLOCK', ''));
  const all = answers.map(([body, , id]) => [`a${id}`, textOf(body)] as const);
  const texts = new Map<string, string>(all.filter(([, text]) => text.split(' ').length >= LEAST_ANSWER_WORDS));
  const queries = questions.map(([id, , title, , , posts]) => {
    const right = (posts.match(/\d+/g) ?? []).map((post) => `a${post}`).filter((post) => texts.has(post));
    return { _id: `q${id}`, text: withoutHtml(title), split: 'test' as const, right };
  });
  const answered = new Map(queries.filter(({ right }) => right.length).map((query) => [query._id, query]));
  const ids = new Set([...answered.values()].flatMap(({ right }) => right));
  return {
    corpus: [...ids].map((_id) => ({ _id, title: '', text: texts.get(_id)! })),
    queries: [...answered.values()],
  };
}

function wikiqa(read: ReadSource): EvalSet {
  const names = ['WikiQASent-train.txt', 'WikiQA-dev.tsv', 'WikiQA-test.tsv'];
  const files = read(
    SOURCES.wikiqa,
    names.map((name) => `WikiQA_data/${name}`),
  );
  return selectionSet(
    files.map((file, at) => {
      const rows = linesOf(file).map((line) => line.split('\t'));
      const cells = at === 0 ? rows : rows.slice(1).map((row) => [row[1], row[5], row[6]]);
      const byQuestion = new Map<string, Selection['sentences']>();
      for (const [question, text, label] of cells) {
        byQuestion.set(question, [...(byQuestion.get(question) ?? []), { text, isRight: label === '1' }]);
      }
      return [...byQuestion].map(([question, sentences]) => ({ question, sentences }));
    }),
  );
}

/** The "clean" form: a question needs a wrong sentence too. An element's first line has its words. */
function trecqa(read: ReadSource): EvalSet {
  const files = read(
    SOURCES.trecqa,
    SPLITS.map((split) => `TrecQA/data/${split.toUpperCase()}.xml`),
  );
  const selectionOf = (element: string): Selection => {
    const [question, ...sentences] = [...element.matchAll(/<(question|positive|negative)>\n(.*)/g)].map(
      ([, tag, words]) => ({ text: oneLine(words), isRight: tag === 'positive' }),
    );
    return { question: question.text, sentences };
  };
  const isClean = ({ sentences }: Selection): boolean => sentences.some(({ isRight }) => !isRight);
  return selectionSet(files.map((xml) => xml.split('<QApairs ').slice(1).map(selectionOf).filter(isClean)));
}

/** Sentences are named and listed by their hashes, since a source's order gives the answer away through ties. */
function selectionSet(bySplit: Selection[][]): EvalSet {
  const texts = new Map<string, string>();
  const idsOf = (sentences: Selection['sentences']): string[] => {
    const ids = sentences.map(({ text }) => {
      const id = `s${createHash('sha1').update(text).digest('hex').slice(0, 10)}`;
      texts.set(id, text);
      return id;
    });
    return [...new Set(ids)].sort();
  };
  const queries = SPLITS.flatMap((split, at) =>
    bySplit[at].flatMap(({ question, sentences }, n) => {
      const right = idsOf(sentences.filter(({ isRight }) => isRight));
      return right.length ? { _id: `${split}-${n}`, text: question, split, right, candidates: idsOf(sentences) } : [];
    }),
  );
  return { corpus: [...texts.keys()].sort().map((_id) => ({ _id, title: '', text: texts.get(_id)! })), queries };
}
