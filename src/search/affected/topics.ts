import { keysOfWord } from '../../index/wordKeys';
import type { Change } from '../../protocol/affected';
import { fileStem } from '../../text/passageText';
import { wordTexts } from '../../text/words';
import { changeAt, type ChangedCode, declarationsAt, type Edit } from './changedFile';

/** What one changed declaration is about. The edits of a file outside any declaration make one too. */
export interface Topic {
  change: Change;
  /** The declaration's name, or else its file's. */
  name: string;
  /** The words that its lines gained or lost, with how often. */
  changed: Map<string, number>;
  /** Those that only stand on its changed lines. */
  near: Map<string, number>;
}

/** A longer line is data, or minified. */
const LONGEST_LINE = 500;

export function topicsOf(file: ChangedCode): Topic[] {
  const sides = new Map<string, { edit: Edit; removed: string[]; added: string[] }>();
  for (const edit of file.edits) {
    for (const [side, passages, first] of [
      ['added', file.code.after, edit.newLine],
      ['removed', file.code.before, edit.oldLine],
    ] as const) {
      edit[side].forEach((text, at) => {
        if (text.length > LONGEST_LINE) return;
        const documented = passages.find(
          ({ declares, startLine, endLine }) => declares && startLine <= first + at && first + at <= endLine,
        );
        const name = (documented ?? declarationsAt(passages, first + at)[0])?.declares ?? '';
        if (!sides.has(name)) sides.set(name, { edit, removed: [], added: [] });
        sides.get(name)![side].push(...wordTexts(text).filter((word) => keysOfWord(word).terms.length > 0));
      });
    }
  }
  return [...sides].flatMap(([name, { edit, removed, added }]) => {
    const [before, after] = [countsOf(removed), countsOf(added)];
    const difference = (word: string): number => Math.abs((after.get(word) ?? 0) - (before.get(word) ?? 0));
    const all = countsOf([...removed, ...added]);
    const changed = new Map([...all.keys()].flatMap((word) => (difference(word) ? [[word, difference(word)]] : [])));
    // Only layout or punctuation has changed.
    if (all.size === 0 || removed.join() === added.join()) return [];
    const near = new Map([...all].filter(([word]) => !changed.has(word)));
    const declares = (side: 'before' | 'after'): boolean =>
      file.code[side].some((passage) => passage.declares === name);
    const verb =
      !name || declares('before') === declares('after') ? 'Changed' : declares('after') ? 'Added' : 'Removed';
    const change = changeAt(file, edit, `${verb} ${name || file.path.slice(file.path.lastIndexOf('/') + 1)}`);
    return [{ change, name: name || fileStem(file.path), changed, near }];
  });
}

function countsOf(words: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}
