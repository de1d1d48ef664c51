import { fold, words } from '../../text/words';
import type { CorpusPassage } from './corpus';
import { stableHash } from './heldOut';
import type { WrittenRow } from './writtenQueries';

/** A row of written queries, with the passage that it named when it was saved. */
export interface SavedRow extends WrittenRow {
  passage?: Pick<CorpusPassage, 'path' | 'text'>;
}

export interface CarriedRow {
  row: WrittenRow;
  fate: 'same' | 'carried' | 'lost';
}

/** The queries were written for so many words at a passage's start. */
const WORDS_WRITTEN_FOR = 50;
/** About as many as the model reads. Words further on would not teach it the answer. */
const WORDS_READ = 100;
/** The share of the old start's word pairs that a successor must have. Pairs tell it from a neighbour on the same subject. */
const LEAST_SHARE = 0.5;

/** The rows and the passages are of one source. */
export function withPassages(rows: WrittenRow[], passages: CorpusPassage[]): SavedRow[] {
  const byHash = new Map(passages.map(({ path, text }) => [stableHash(text), { path, text }]));
  return rows.map((row) => ({ ...row, passage: byHash.get(row.hash) }));
}

/**
 * Points each row of one source at the passage that its own has become. A lost row keeps its hash, in case later
 * readers bring its passage back.
 */
export function carryOver(saved: SavedRow[], passages: CorpusPassage[]): CarriedRow[] {
  const savedHashes = new Set(saved.map(({ hash }) => hash));
  const hashes = new Set<number>();
  const candidatesByPath = new Map<string, string[]>();
  for (const { path, text } of passages) {
    const hash = stableHash(text);
    hashes.add(hash);
    // A passage that has kept its own queries is no other's successor.
    if (savedHashes.has(hash)) continue;
    if (!candidatesByPath.has(path)) candidatesByPath.set(path, []);
    candidatesByPath.get(path)!.push(text);
  }
  return saved.map(({ passage, ...row }) => {
    if (hashes.has(row.hash)) return { row, fate: 'same' };
    const successor = passage && successorOf(passage.text, candidatesByPath.get(passage.path) ?? []);
    return successor ? { row: { ...row, hash: stableHash(successor) }, fate: 'carried' } : { row, fate: 'lost' };
  });
}

/** The candidate that has the most of the text's start, and of equal ones the shortest. */
function successorOf(text: string, candidates: string[]): string | undefined {
  const wanted = [...wordPairsOf(text, WORDS_WRITTEN_FOR)];
  const [best] = candidates
    .map((candidate) => {
      const pairs = wordPairsOf(candidate, WORDS_READ);
      return { candidate, share: wanted.filter((pair) => pairs.has(pair)).length / wanted.length };
    })
    .sort((a, b) => b.share - a.share || a.candidate.length - b.candidate.length);
  return best?.share >= LEAST_SHARE ? best.candidate : undefined;
}

function wordPairsOf(text: string, wordCount: number): Set<string> {
  const start = words(fold(text)).slice(0, wordCount);
  return new Set(start.slice(1).map((word, at) => `${start[at].text} ${word.text}`));
}
