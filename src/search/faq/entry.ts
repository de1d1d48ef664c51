import { createHash } from 'node:crypto';
import type { PassageIndex } from '../../index/passageIndex';
import type { IndexedFile, PassageRef } from '../../index/passageRef';
import { originOfFile } from '../../index/traits';
import { textVector } from '../../model/textVector';
import type { FaqEntry } from '../../protocol/passage';
import { terms } from '../../text/terms';
import { wordingOf, type Wording } from './wording';

/** A FAQ entry, ready to be matched. It depends on its own file alone. */
export interface PreparedEntry {
  root: string;
  file: IndexedFile;
  source: FaqEntry;
  /** Among its file's entries. */
  position: number;
  question: Wording;
  /** Those of its answer. */
  passages: PassageRef[];
  /** Of the question and the answer together. */
  vector: Float32Array;
  termCounts: Map<string, number>;
  length: number;
  /** Equal for entries with the same question and answer. */
  copyKey: string;
}

export function entriesOf(index: PassageIndex, root: string, file: IndexedFile): PreparedEntry[] {
  const sources = file.faqEntries();
  const answers = sources.map(() => ({
    passages: [] as PassageRef[],
    texts: [] as string[],
    examples: [] as string[],
  }));
  for (const passage of index.passagesOf(root, file.path)) {
    const { faqEntry, text, keywords: example = '' } = passage.read();
    if (faqEntry === undefined) continue;
    answers[faqEntry].passages.push(passage);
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
      position: at,
      question: wordingOf(index.model, source.question),
      passages,
      vector: textVector(index.model, index.model.pieces.ids(prose)),
      termCounts,
      length: found.length,
      copyKey: createHash('sha1').update(all.replace(/\s+/g, '')).digest('base64'),
    };
  });
}

/** False for a generated or vendored file, a test's fixture or a changelog, which nobody would edit as a FAQ. */
export function isOwn(entry: PreparedEntry): boolean {
  const [first] = entry.passages;
  return !(first ? first.traits.origin : originOfFile(entry.file.path));
}
