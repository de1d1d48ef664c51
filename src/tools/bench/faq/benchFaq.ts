import { join } from 'node:path';
import { createMatcher } from '../../../model/createMatcher';
import type { Model } from '../../../model/model';
import type { Faq } from '../../../search/faq/faq';
import { readText } from '../../data/jsonLines';
import { figure, table } from '../../evaluate/markdown';
import { loadMiniLm } from '../peers/models';
import type { BenchSet } from '../../data/benchSet';
import { hasPublicSet } from '../../data/publicSets';
import { loadWorkspaces } from '../../data/workspaces';
import { FAQ_LABELS, loadFaqSets, overlaps } from '../../data/faqSets';
import { answersOf, outcomesOf, PEER_PRECISION, rankingOf, type FaqOutcome } from './measures';
import { plantDuplicates, type DuplicateCounts } from './plantedDuplicates';
import { bm25Ranker, faqOf, glossRanker, miniLmRanker, type FaqRanker } from './rankers';
import { loadStackFaq } from './stackFaq';

export interface FaqBenchOptions {
  model: Model;
  dataDir: string;
  withMiniLm: boolean;
  threads?: number;
}

/** The FAQ's part of the benchmark, as Markdown. docs/faq.md has the method. */
export async function benchFaq({ model, dataDir, withMiniLm, threads }: FaqBenchOptions): Promise<string> {
  const matcher = await createMatcher(model);
  const rankers = new Map([
    ['mv-lstm', glossRanker(model, matcher)],
    ['BM25', bm25Ranker(model)],
  ]);
  if (withMiniLm) rankers.set('MiniLM', miniLmRanker(model, await loadMiniLm({ threads })));
  const open = (set: BenchSet): Faq => faqOf(set, model, matcher);

  const faqs = await loadFaqSets(FAQ_LABELS);
  const sections = ['## FAQ', detection(faqs), await matching('Four FAQs', rankers, faqs)];
  if (hasPublicSet(dataDir, 'stackfaq')) {
    const [whole, halved] = [await loadStackFaq(dataDir), await loadStackFaq(dataDir, true)];
    const { sure, all } = await plantDuplicates(whole, open);
    const figures = ({ reported, right }: DuplicateCounts): string =>
      `precision ${ratio(right, reported)}, recall ${ratio(right, whole.queries.length)}`;
    sections.push(
      await matching('stackfaq', rankers, [whole], [halved]),
      `Duplicates: ${figures(sure)}. With the likely pairs: ${figures(all)}.`,
    );
  } else {
    sections.push(`Skipped stackfaq: not in ${dataDir}. Name the data with --data.`);
  }
  sections.push(
    cards(await loadWorkspaces(), open),
    `Gloss decides by itself when to answer. A peer gets the threshold that, in hindsight, covers most at precision ${figure(PEER_PRECISION)}.`,
  );
  matcher.dispose();
  return sections.join('\n\n');
}

function detection(faqs: BenchSet[]): string {
  const labels = JSON.parse(readText(join(FAQ_LABELS, 'entries.json'))) as Record<
    string,
    { path: string; line: number }[]
  >;
  const labelled = new Set(faqs.flatMap(({ name }) => labels[name].map(({ path, line }) => `${name}/${path}:${line}`)));
  const found = faqs.flatMap(({ name, files }) =>
    files.flatMap(({ path, parsed }) => parsed.faqEntries.map(({ startLine }) => `${name}/${path}:${startLine}`)),
  );
  const right = found.filter((place) => labelled.has(place)).length;
  return `Detection: precision ${ratio(right, found.length)}, recall ${ratio(right, labelled.size)}.`;
}

/** Abstention is measured on `lacking` where every query of `sets` has an answer. */
async function matching(
  name: string,
  rankers: Map<string, FaqRanker>,
  sets: BenchSet[],
  lacking?: BenchSet[],
): Promise<string> {
  const rows: string[][] = [];
  for (const [rankerName, ranker] of rankers) {
    console.error(`${name}: ${rankerName}`);
    const outcomes: FaqOutcome[] = await outcomesOf(sets, ranker);
    const { first, inThree, ndcg } = rankingOf(outcomes);
    const { given, precision, coverage } = answersOf(lacking ? await outcomesOf(lacking, ranker) : outcomes);
    rows.push([rankerName, ...[first, inThree, ndcg].map(figure), `${given}`, figure(precision), figure(coverage)]);
  }
  return table([name, 'First is right', 'Right in three', 'nDCG@10', 'Answers', 'Precision', 'Coverage'], rows);
}

/** A card is wrong unless its entry overlaps the query's labelled lines. */
function cards(workspaces: BenchSet[], open: (set: BenchSet) => Faq): string {
  let [queries, shown, wrong, offered] = [0, 0, 0, 0];
  for (const set of workspaces) {
    const faq = open(set);
    queries += set.queries.length;
    for (const query of faq.collection().size ? set.queries : []) {
      const { answer, unsure } = faq.ask(query.text, 0);
      if (unsure) offered++;
      if (answer) shown++;
      if (answer && !overlaps(query, answer.path, answer)) wrong++;
    }
  }
  return `Workspace queries: ${ratio(shown, queries)} get a card, and ${ratio(wrong, queries)} a wrong one. At most ${ratio(offered, queries)} get a closest question.`;
}

function ratio(part: number, whole: number): string {
  return `${figure(whole && part / whole)} (${part} of ${whole})`;
}
