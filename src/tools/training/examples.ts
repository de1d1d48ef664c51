import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { WordPieces } from '../../text/wordPieces';
import { readArrays, writeArrays } from './arrayFile';

export interface ExamplesLayout {
  vocabulary: readonly string[];
  stateSize: number;
  /** Each source's texts are numbered consecutively. */
  sources: { name: string; count: number }[];
  pieceCount: number;
}

/** The source whose text n is word piece n by itself. */
export const SINGLE_PIECES = 'single pieces';
export const NO_ANSWER = -1;

/** The training texts with the teacher's states for them, in flat arrays: half a million objects would slow every GC. */
export class Examples {
  readonly pieces: WordPieces;
  readonly count: number;
  /** Text n's pieces run from `starts[n]` up to `starts[n + 1]`. */
  readonly starts: Int32Array;
  readonly isQuery: Uint8Array;
  /** For a query, the text that answers it, or `NO_ANSWER`. */
  readonly answers: Int32Array;
  readonly ids: Uint16Array;
  /** A row for each word piece, then one for the whole text. Only a row's direction counts. */
  readonly states: Int8Array;

  constructor(readonly layout: ExamplesLayout) {
    this.pieces = new WordPieces(layout.vocabulary);
    this.count = layout.sources.reduce((sum, source) => sum + source.count, 0);
    this.starts = new Int32Array(this.count + 1);
    this.isQuery = new Uint8Array(this.count);
    this.answers = new Int32Array(this.count).fill(NO_ANSWER);
    this.ids = new Uint16Array(layout.pieceCount);
    this.states = new Int8Array((layout.pieceCount + this.count) * layout.stateSize);
  }

  static load(path: string): Examples | undefined {
    if (!existsSync(path)) return undefined;
    const examples = new Examples(JSON.parse(readFileSync(`${path}.json`, 'utf8')) as ExamplesLayout);
    readArrays(path, examples.arrays);
    return examples;
  }

  save(path: string): void {
    writeFileSync(`${path}.json`, JSON.stringify(this.layout));
    writeArrays(path, this.arrays);
  }

  idsOf(text: number): Uint16Array {
    return this.ids.subarray(this.starts[text], this.starts[text + 1]);
  }

  lengthOf(text: number): number {
    return this.starts[text + 1] - this.starts[text];
  }

  /** The texts of the sources that `accepts`, without those that have no word piece. */
  textsOf(accepts: (source: string) => boolean): number[] {
    const texts: number[] = [];
    let text = 0;
    for (const { name, count } of this.layout.sources) {
      const accepted = accepts(name);
      for (const end = text + count; text < end; text++) if (accepted && this.lengthOf(text)) texts.push(text);
    }
    return texts;
  }

  /** Writes the teacher's state for a position, at unit length. The position after the last is the pooled vector. */
  copyState(text: number, position: number, into: Float32Array, offset: number): void {
    const { states } = this;
    const size = this.layout.stateSize;
    const row = (this.starts[text] + text + position) * size;
    let squares = 0;
    for (let d = 0; d < size; d++) squares += states[row + d] * states[row + d];
    for (let d = 0, factor = 1 / Math.sqrt(squares); d < size; d++) into[offset + d] = states[row + d] * factor;
  }

  /** The teacher's pooled vectors, a row for each text. */
  pooledOf(texts: ArrayLike<number>): Float32Array {
    const size = this.layout.stateSize;
    const rows = new Float32Array(texts.length * size);
    for (let at = 0; at < texts.length; at++) this.copyState(texts[at], this.lengthOf(texts[at]), rows, at * size);
    return rows;
  }

  private get arrays(): ArrayBufferView[] {
    return [this.starts, this.isQuery, this.answers, this.ids, this.states];
  }
}
