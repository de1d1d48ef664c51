import type { AnswerSpan, FaqEntry, ParsedFile, Passage } from '../protocol/passage';
import { findCredentials, MASK, maskCredentials } from '../text/credentials';
import { placeOf } from './prose/prose';

/** Masks the credentials in all that a reader returned, so that none reaches the index or its cache. */
export function withoutCredentials(parsed: ParsedFile): ParsedFile {
  // Many passages share their titles.
  const titles = new Map<string, string>();
  const maskTitle = (title: string): string => {
    if (!titles.has(title)) titles.set(title, maskCredentials(title));
    return titles.get(title)!;
  };
  for (const passage of parsed.passages) maskPassage(passage, maskTitle);
  return { ...parsed, faqEntries: parsed.faqEntries.map((entry) => maskEntry(entry, maskTitle)) };
}

/** In place, since copies of passages in their many shapes are slow to make. */
function maskPassage(passage: Passage, maskTitle: (title: string) => string): void {
  const { text, anchors } = maskText(passage);
  passage.text = text;
  passage.anchors = anchors;
  passage.title = maskTitle(passage.title);
  passage.trail = passage.trail.map(maskTitle);
  if (passage.declares) passage.declares = maskTitle(passage.declares);
  if (passage.keywords && passage.kind !== 'symbol') passage.keywords = maskCredentials(passage.keywords);
}

/** A mask stands where its credential starts, and the text after it keeps its place. */
function maskText(passage: Passage): Pick<Passage, 'text' | 'anchors'> {
  // A symbol is code, in which `token = next` holds no token. Its reader has blanked what it does hold.
  const spans = findCredentials(passage.text, { quotesStrings: passage.kind === 'symbol' });
  if (!spans.length) return { text: passage.text, anchors: passage.anchors };
  let text = '';
  const anchors: number[] = [];
  const append = (piece: string, from: number): void => {
    const { line, column } = placeOf(passage, from);
    if (piece) anchors.push(text.length, line, column);
    text += piece;
  };
  const copy = (start: number, end: number): void => {
    const breaks = passage.anchors.filter((offset, at) => at % 3 === 0 && start < offset && offset < end);
    [start, ...breaks].forEach((from, at) => append(passage.text.slice(from, breaks[at] ?? end), from));
  };
  let copied = 0;
  for (const { start, end } of spans) {
    copy(copied, start);
    append(MASK, start);
    copied = end;
  }
  copy(copied, passage.text.length);
  return { text, anchors };
}

function maskEntry(entry: FaqEntry, maskTitle: (title: string) => string): FaqEntry {
  const answer = entry.answer.map((block) => ({ ...block, spans: maskSpans(block.spans) }));
  return { ...entry, question: maskTitle(entry.question), trail: entry.trail.map(maskTitle), answer };
}

/** A credential's name and its value may be styled differently, so they are looked for in the block's whole text. */
function maskSpans(spans: AnswerSpan[]): AnswerSpan[] {
  const whole = spans.map(({ text }) => text).join('');
  const credentials = findCredentials(whole);
  let [at, next] = [0, 0];
  return spans.flatMap((span) => {
    const end = at + span.text.length;
    let text = '';
    while (at < end) {
      const credential = credentials[next];
      const isInside = credential?.start <= at;
      const stop = Math.min(end, (isInside ? credential.end : credential?.start) ?? end);
      text += isInside ? (credential.start === at ? MASK : '') : whole.slice(at, stop);
      if (isInside && stop === credential.end) next++;
      at = stop;
    }
    return text || !span.text ? [{ ...span, text, ...(span.href && { href: maskCredentials(span.href) }) }] : [];
  });
}
