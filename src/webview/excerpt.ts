import type { Match } from '../protocol/search';

export interface Segment {
  text: string;
  /** The matches that cover it, strongest first; empty for plain text. */
  matches: Match[];
}

/** Words kept before the first match of an excerpt, in characters. */
const LEAD_IN = 24;

/** Cuts `text` at its matches, from the place where about `room` characters show the most of them. */
export function excerpt(text: string, matches: Match[], room: number): Segment[] {
  const start = bestStart(text, matches, room);
  const segments: Segment[] = start > 0 ? [{ text: '…', matches: [] }] : [];
  let offset = start;
  for (const match of matches.toSorted((a, b) => a.start - b.start || b.strength - a.strength)) {
    if (match.start < start) continue;
    if (match.start < offset) {
      segments.at(-1)?.matches.push(match);
      continue;
    }
    if (match.start > offset) segments.push({ text: text.slice(offset, match.start), matches: [] });
    segments.push({ text: text.slice(match.start, match.end), matches: [match] });
    offset = match.end;
  }
  if (offset < text.length) segments.push({ text: text.slice(offset), matches: [] });
  return segments;
}

function bestStart(text: string, matches: Match[], room: number): number {
  if (text.length <= room) return 0;
  const shown = (start: number): number =>
    matches.reduce((sum, match) => sum + (match.start >= start && match.end <= start + room ? match.strength : 0), 0);
  const wordStart = (offset: number): number => (offset <= 0 ? 0 : text.lastIndexOf(' ', offset) + 1);
  const sentences = [...text.matchAll(/[.?!:]\s+|\n/g)].map((end) => end.index + end[0].length);
  const leadIns = matches.map(({ start }) => wordStart(Math.min(start - LEAD_IN, text.length - room + LEAD_IN)));
  // The beginning reads best, and then the start of a sentence, so a later choice must show clearly more.
  return [...sentences, ...leadIns].reduce((best, start) => (shown(start) > 1.3 * shown(best) ? start : best), 0);
}
