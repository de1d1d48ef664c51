import { PassageIndex } from '../../index/passageIndex';
import { prepareFile } from '../../index/build/prepare';
import type { Model } from '../../model/model';
import type { ParsedFile } from '../../protocol/passage';

/** Passages and labelled queries. It does not depend on a model, so one load serves many. */
export interface BenchSet {
  name: string;
  /** The passages are no workspace's: they lie in one file without a name, each on a line of its own. */
  readyMade: boolean;
  files: { path: string; parsed: ParsedFile }[];
  queries: BenchQuery[];
}

export interface BenchQuery {
  id: string;
  kind: string;
  text: string;
  /** Empty when nothing in the workspace answers. */
  relevant: LineRange[];
  /** Right answers that were labelled later, after a ranker had shown them. */
  added?: LineRange[];
  /** Where the answer was written, if the labels say. */
  answeredIn?: 'prose' | 'code';
  /** In a re-ranking set, the indices of the only passages to rank. */
  among?: number[];
}

/** 1-based and inclusive. */
export interface LineRange {
  path: string;
  start: number;
  end: number;
}

export const BENCH_ROOT = '/bench';

export function indexSet({ files }: Pick<BenchSet, 'files'>, model: Model): PassageIndex {
  const index = new PassageIndex(model);
  for (const { path, parsed } of files) index.put(BENCH_ROOT, path, prepareFile(model, path, parsed));
  return index;
}

/** Texts as the passages of one nameless file. The passage at index i lies on line i + 1. */
export function readyMadeFiles(texts: { title?: string; text: string }[]): BenchSet['files'] {
  const passages = texts.map(({ title = '', text }, at) => ({
    kind: 'doc' as const,
    language: 'plaintext',
    title,
    trail: [],
    text,
    startLine: at + 1,
    endLine: at + 1,
    anchors: [0, at + 1, 1],
  }));
  return [{ path: '', parsed: { passages, faqEntries: [], generated: false, problems: [] } }];
}
