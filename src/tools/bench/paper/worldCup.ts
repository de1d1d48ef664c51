import type { Model } from '../../../model/model';
import { withSearcher } from '../../training/fineTune/withSearcher';
import { table } from '../../evaluate/markdown';

// The paper's own example. It says that the first answer is better than the second.
const QUESTION = 'Which teams won top three in the World Cup?';
const ANSWERS = [
  'The top three of the European Cup are Spain, Netherlands and Germany.',
  'The top three attendees of the European Cup are from Germany, France and Spain.',
  'Germany is the champion of the World Cup.',
];

/** The matcher's own order. Three sentences give no idf worth the name, so every word piece has the same. */
export function worldCupExample(model: Model): string {
  const [ids, ...answers] = [QUESTION, ...ANSWERS].map((text) => model.pieces.ids(text));
  const results = withSearcher(model, [], ({ matcher }) => matcher.match({ ids, idf: ids.map(() => 1) }, answers));
  const wordAt = (text: string, position: number): string => {
    const { start, end } = model.pieces.pieces(text)[position];
    return text.slice(start, end);
  };
  const rows = ANSWERS.map((answer, at) => ({ answer, ...results[at] }))
    .sort((a, b) => b.score - a.score)
    .map(({ answer, score, pooled }) => {
      const strongest = pooled.toSorted((a, b) => b.value - a.value).slice(0, 3);
      const matches = strongest.map(
        (cell) => `${wordAt(QUESTION, cell.queryPosition)}–${wordAt(answer, cell.passagePosition)}`,
      );
      return [score.toFixed(3), answer, matches.join(', ')];
    });
  return `### The shipped model on "${QUESTION}"\n\n${table(['Score', 'Answer', 'Strongest matches'], rows)}\n`;
}
