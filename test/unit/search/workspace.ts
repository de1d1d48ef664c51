import { PassageIndex } from '../../../src/index/passageIndex';
import { prepareFile } from '../../../src/index/build/prepare';
import { createMatcher } from '../../../src/model/createMatcher';
import { loadModel } from '../../../src/model/model';
import type { ParsedFile, Passage } from '../../../src/protocol/passage';
import { Searcher } from '../../../src/search/searcher';

export const ROOT = '/workspace';
export type Draft = string | (Partial<Passage> & { text: string });

export const shipped = loadModel().then(async (model) => ({ model, matcher: await createMatcher(model) }));

/** A passage a line. Markdown files hold docs, and any other holds comments. */
export function parsedFile(path: string, drafts: Draft[]): ParsedFile {
  const language = { md: 'markdown', go: 'go', tsx: 'typescriptreact' }[path.split('.').pop()!] ?? 'typescript';
  const passages = drafts.map((draft, at) => ({
    kind: language === 'markdown' ? 'doc' : 'comment',
    language,
    title: '',
    trail: [],
    startLine: at + 1,
    endLine: at + 1,
    anchors: [0, at + 1, 4],
    ...(typeof draft === 'string' ? { text: draft } : draft),
  }));
  return { passages, faqEntries: [], generated: false, problems: [] };
}

export async function searcherOf(files: Record<string, Draft[]>, weights = {}) {
  const { model, matcher } = await shipped;
  const index = new PassageIndex(model);
  for (const [path, drafts] of Object.entries(files))
    index.put(ROOT, path, prepareFile(model, path, parsedFile(path, drafts)));
  return new Searcher(index, model, matcher, weights);
}

export const placesOf = ({ hits }) => hits.map((hit) => `${hit.path}:${hit.startLine}`);

/** Passages that differ only in a number. */
export const numbered = (count: number, text: string) => Array.from({ length: count }, (_, at) => `${text} ${at}`);
