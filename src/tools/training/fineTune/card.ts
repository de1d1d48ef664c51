import { basename } from 'node:path';
import type { Interval } from '../../evaluate/bootstrap';
import { figure } from '../../evaluate/markdown';

export interface FineTuneResult {
  pairs: string;
  /** The id of the model that it began with. */
  from: string;
  /** Set where only that model's vocabulary and embeddings were taken. */
  preset?: string;
  trainingQuestions: number;
  heldOutQuestions: number;
  passages: number;
  epochs: number;
  /** MRR@10 on the held-out questions. */
  before: number;
  after: number;
  gain: Interval;
  calibrated: boolean;
}

export const UNCALIBRATED =
  "The model is not calibrated, so the FAQ answers only a query that has most of an entry's own words. Mend that with: npm run calibrate -- --model FOLDER";

export function heldOutSummary({ heldOutQuestions, passages, before, after, gain }: FineTuneResult): string {
  const signed = (value: number): string => (value < 0 ? '-' : '+') + figure(Math.abs(value));
  const verdict =
    gain.low > 0 ? 'It ranks better.' : gain.high < 0 ? 'It ranks worse.' : 'That does not show a difference.';
  return [
    `Held-out MRR@10: ${before.toFixed(3)} before, ${after.toFixed(3)} after (${heldOutQuestions} questions, ${passages} passages).`,
    heldOutQuestions < 20
      ? 'So few questions give only a rough figure.'
      : `The change is ${signed(gain.mean)}, with a 95% interval of ${signed(gain.low)} to ${signed(gain.high)}. ${verdict}`,
  ].join('\n');
}

export function tunedCardOf(result: FineTuneResult): string {
  const { pairs, from, preset, trainingQuestions, epochs, calibrated } = result;
  const source = `the Gloss model \`${from.slice(0, 12)}\``;
  return `# A fine-tuned Gloss model

Search with it through \`gloss search --model FOLDER\`, or the setting \`gloss.modelPath\`.

| | |
|---|---|
| Started from | ${preset ? `The preset \`${preset}\`, with the vocabulary and embeddings of ${source}` : source} |
| Data | ${trainingQuestions} questions of \`${basename(pairs).replace(/[`|\p{C}]/gu, '_')}\` |
| Training | Pairwise hinge and Adagrad, ${epochs} ${epochs === 1 ? 'epoch' : 'epochs'} |

${heldOutSummary(result)}

## Limits

- It reads English only, and may rank worse than the model that it started from on other subjects.
- ${calibrated ? "The FAQ's confidence was fitted to it on public FAQs, and not on this data." : UNCALIBRATED}
- The terms of that model and of the data apply to it. Weights can reveal which words the data held, so share them
  only with those who may read the data.
`;
}
