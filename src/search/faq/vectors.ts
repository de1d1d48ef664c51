import { dot, textVector } from '../../model/textVector';
import type { Collection } from './collection';
import type { PreparedEntry } from './entry';

/** About the cosine of two questions of one FAQ that have nothing to do with each other. */
const UNRELATED = 0.2;
const CROWD = 3;

/** How closely other questions stand around one: the mean of its highest cosines with them. */
export function crowding(cosines: number[]): number {
  const highest = cosines.toSorted((a, b) => b - a);
  const nearest = Array.from({ length: CROWD }, (_, at) => Math.max(UNRELATED, highest[at] ?? 0));
  return nearest.reduce((sum, cosine) => sum + cosine) / CROWD;
}

/** Text vectors in which a word counts by its rarity among one collection's entries. Each is made when first needed. */
export class FaqVectors {
  private readonly questions = new Map<PreparedEntry, Float32Array>();
  private theme: Float32Array | undefined;

  constructor(private readonly collection: Collection) {}

  ofText(ids: ArrayLike<number>): Float32Array {
    const rarities = Array.from(ids, (id) => this.collection.pieceIdf(id));
    return textVector(this.collection.model, ids, rarities);
  }

  ofQuestion(entry: PreparedEntry): Float32Array {
    if (!this.questions.has(entry)) this.questions.set(entry, this.ofText(entry.question.ids));
    return this.questions.get(entry)!;
  }

  /** Of the question and the answer together. */
  ofEntry({ question, passages }: PreparedEntry): Float32Array {
    return this.ofText([...question.ids, ...passages.flatMap((passage) => Array.from(passage.ids()))]);
  }

  /** The cosine of two vectors, without what all the questions have in common: the project's name and its subject. */
  cosineBesideTheme(a: Float32Array, b: Float32Array): number {
    const theme = (this.theme ??= this.meanQuestion());
    const [ofA, ofB] = [dot(a, theme), dot(b, theme)];
    return (dot(a, b) - ofA * ofB) / Math.sqrt((1 - ofA ** 2) * (1 - ofB ** 2));
  }

  /** A little short of unit length, and the more so the fewer the questions: one question is no theme. */
  private meanQuestion(): Float32Array {
    const { copies, size, model } = this.collection;
    const sum = new Float32Array(model.config.embeddingSize);
    for (const { question } of copies.keys()) question.vector.forEach((value, at) => (sum[at] += value));
    const scale = Math.sqrt((size - 1) / (size + 1) / (dot(sum, sum) || 1));
    return sum.map((value) => value * scale);
  }
}
