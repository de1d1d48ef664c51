// The wording of "Why this result?", for the sidebar and the command line alike.
import type { Explanation, Meeting } from '../protocol/search';

/** A pasted text has more words than anyone reads about. */
const MOST_WORDS_A_LINE = 6;

const LABELS: [Meeting['how'], string][] = [
  ['same', 'Found'],
  ['similar', 'Close in meaning'],
  ['none', 'Met nothing'],
];

export function wordLines({ meetings }: Explanation): { label: string; words: string }[] {
  return LABELS.flatMap(([wanted, label]) => {
    const all = meetings.filter(({ how }) => how === wanted).map(describeMeeting);
    const more = all.length > MOST_WORDS_A_LINE ? ` and ${all.length - MOST_WORDS_A_LINE} more` : '';
    return all.length > 0 ? { label, words: all.slice(0, MOST_WORDS_A_LINE).join(', ') + more } : [];
  });
}

/** In hundredths that add up to the total as shown, which rounding each by itself would not. */
export function scoreLines({ scoreParts }: Explanation): {
  total: string;
  parts: { points: string; reason: string }[];
} {
  let [sum, shown] = [0, 0];
  const parts = scoreParts.flatMap(({ reason, points }) => {
    sum += points * 100;
    const step = Math.round(sum) - shown;
    shown += step;
    return step === 0 ? [] : { points: `${step > 0 ? '+' : ''}${(step / 100).toFixed(2)}`, reason };
  });
  return { total: (shown / 100).toFixed(2), parts };
}

function describeMeeting({ queryWord, passageWord = queryWord, where }: Meeting): string {
  const other = passageWord.toLowerCase() === queryWord.toLowerCase() ? '' : ` ↔ “${passageWord}”`;
  return `“${queryWord}”${other}${where ? ` (in its ${where})` : ''}`;
}
