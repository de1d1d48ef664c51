import type { Piece } from '../../../text/wordPieces';

/** For each of the model's pieces of a text, the range of the teacher's pieces that spell the same letters. */
export function align(model: Piece[], teacher: Piece[]): [from: number, to: number][] {
  const ranges: [number, number][] = [];
  for (let first = 0, from = 0; first < model.length; first = ranges.length) {
    const { start, end } = model[first];
    let count = 1;
    while (model[first + count]?.start === start) count++;
    while (from < teacher.length - 1 && teacher[from].end <= start) from++;
    let theirs = 1;
    while (from + theirs < teacher.length && teacher[from + theirs].start < end) theirs++;
    // Where the two cut a word differently, its pieces are shared out evenly.
    for (let at = 0; at < count; at++) {
      ranges.push([from + Math.floor((at * theirs) / count), from + Math.ceil(((at + 1) * theirs) / count)]);
    }
  }
  return ranges;
}
