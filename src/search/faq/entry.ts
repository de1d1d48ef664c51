import { createHash } from 'node:crypto';
import { originOf } from '../../index/store/facts';
import { originOfFile } from '../../index/build/origin';
import { PassageRef } from '../../index/passageRef';
import type { RootIndex } from '../../index/store/rootIndex';
import type { StoredFile } from '../../index/store/storedFile';
import { textVector } from '../../model/textVector';
import type { FaqEntry } from '../../protocol/passage';
import { terms } from '../../text/terms';
import { wordingOf, type Wording } from './wording';

/** A FAQ entry, ready to be matched. It depends on its own file alone. */
export interface Entry {
  root: RootIndex;
  file: StoredFile;
  source: FaqEntry;
  question: Wording;
  /** The positions of its answer's passages among the file's. */
  passages: number[];
  /** Of the question and the answer together. */
  vector: Float32Array;
  termCounts: Map<string, number>;
  length: number;
  /** Equal for entries with the same question and answer. */
  copyKey: string;
}

export function entriesOf(root: RootIndex, file: StoredFile): Entry[] {
  const sources = file.faqEntries();
  const answers = sources.map(() => ({ passages: [] as number[], texts: [] as string[], examples: [] as string[] }));
  for (let at = 0; at < file.summary.passageCount; at++) {
    const { faqEntry, text, example = '' } = file.passage(at);
    if (faqEntry === undefined) continue;
    answers[faqEntry].passages.push(at);
    answers[faqEntry].texts.push(text);
    answers[faqEntry].examples.push(example);
  }
  return sources.map((source, at) => {
    const { passages, texts, examples } = answers[at];
    const prose = [source.question, ...texts].join('\n');
    const all = `${prose}\n${examples.join('\n')}`;
    const found = terms(all);
    const termCounts = new Map<string, number>();
    for (const { text } of found) termCounts.set(text, (termCounts.get(text) ?? 0) + 1);
    return {
      root,
      file,
      source,
      question: wordingOf(root.model, source.question),
      passages,
      vector: textVector(root.model, root.model.pieces.ids(prose)),
      termCounts,
      length: found.length,
      copyKey: createHash('sha1').update(all.replace(/\s+/g, '')).digest('base64'),
    };
  });
}

export function passagesOf({ root, file, passages }: Entry): PassageRef[] {
  return passages.map((at) => new PassageRef(root, file.firstSlot + at));
}

/** False for a generated or vendored file, a test's fixture or a changelog, which nobody would edit as a FAQ. */
export function isOwn(entry: Entry): boolean {
  const [first] = passagesOf(entry);
  return !(first ? originOf(first.facts) : originOfFile(entry.file.path, false));
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}
