import { loadPublicSet } from '../../data/publicSets';
import type { BenchQuery, BenchSet } from '../../data/benchSet';
import { faqDocument, fileOf, lineOfEntry } from '../../data/faqSets';

const PATH = 'FAQ.md';

/** stackfaq, written out as a FAQ document and read back. With `halved`, every second entry is left out. */
export async function loadStackFaq(dataDir: string, halved = false): Promise<BenchSet> {
  const { files, queries } = loadPublicSet(dataDir, 'stackfaq');
  const kept = files[0].parsed.passages.filter((_, at) => !halved || at % 2 === 0);
  const lines = new Map(kept.map(({ startLine }, at) => [startLine, lineOfEntry(at)]));
  const relevantOf = ({ relevant }: BenchQuery): BenchQuery['relevant'] =>
    relevant.flatMap(({ start }) => lines.get(start) ?? []).map((line) => ({ path: PATH, start: line, end: line }));
  return {
    name: 'stackfaq',
    readyMade: false,
    files: [await fileOf(PATH, faqDocument(kept.map(({ title, text }) => ({ question: title, answer: text }))))],
    queries: queries.map((query) => ({ ...query, relevant: relevantOf(query) })),
  };
}
