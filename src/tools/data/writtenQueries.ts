import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { readJsonLines } from './jsonLines';
import type { TextSource } from './textSource';

export const WRITTEN_QUERIES = resolve(__dirname, '../../../training-data/queries.jsonl.gz');
export const WRITTEN_FAQS = resolve(__dirname, '../../../training-data/faqs.jsonl.gz');
/** The names of the sources: queries that a comment or doc answers, and questions in other words. */
export const [ASKED, REWORDED] = ['asked', 'reworded'];

export const writtenRowSchema = z.object({ source: z.string(), hash: z.number(), queries: z.array(z.string()) });
export type WrittenRow = z.infer<typeof writtenRowSchema>;

export function readWrittenRows(path = WRITTEN_QUERIES): WrittenRow[] {
  return readJsonLines(path, writtenRowSchema, '{"source": "…", "hash": 1, "queries": ["…"]}');
}

/** The queries that were written for the texts of `sources`, each with its text as its answer. */
export function readWrittenQueries(sources: TextSource[], path = WRITTEN_QUERIES): TextSource[] {
  const textsBySource = new Map(sources.map(({ name, texts }) => [name, new Map(texts.map((t) => [t.hash, t]))]));
  const rows = readWrittenRows(path).filter(({ source }) => textsBySource.has(source));
  const [asked, reworded] = [ASKED, REWORDED].map((name): TextSource => ({ name, texts: [] }));
  let lost = 0;
  for (const { source, hash, queries } of rows) {
    const answer = textsBySource.get(source)?.get(hash);
    const into = source === 'questions' ? reworded : asked;
    if (answer) into.texts.push(...queries.map((text) => ({ text, role: 'query' as const, answer })));
    else lost++;
  }
  if (lost)
    console.error(
      `Written queries: ${lost} of their ${rows.length} texts are not in the training text. See training-data/README.md.`,
    );
  return [asked, reworded];
}

const faqSchema = z.object({
  topic: z.string(),
  question: z.string(),
  answer: z.string(),
  queries: z.array(z.string()),
});
export type WrittenFaq = z.infer<typeof faqSchema>;

export function readWrittenFaqs(): WrittenFaq[] {
  return readJsonLines(WRITTEN_FAQS, faqSchema, '{"topic": "…", "question": "…", "answer": "…", "queries": ["…"]}');
}
