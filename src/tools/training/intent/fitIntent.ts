import { CODE_ANSWERS, featuresOf, type CodeAnswer, type IntentWeights } from '../../../search/query/intent';

export interface IntentExample {
  workspace: string;
  query: string;
  answer: CodeAnswer | 'prose';
}

/** A feature of fewer workspaces is one project's habit. */
const FEWEST_WORKSPACES = 3;
/** Times half the sum of the squared weights, against the summed loss. Chosen by leaving out one workspace at a time. */
const SHRINKAGE = 0.3;
/** Pulls the weights of words that hardly matter to 0, which keeps the model small. */
const SPARSITY = 1;
const STEPS = 1500;
const STEP_SIZE = 0.004;
const BIAS = '<any>';

/** Multinomial logistic regression by proximal gradient descent from zero, so the same labels give the same weights. */
export function fitIntent(examples: IntentExample[], shrinkage = SHRINKAGE, sparsity = SPARSITY): IntentWeights {
  const features = commonFeatures(examples);
  const rows = new Map(features.map((feature) => [feature, { weights: [0, 0, 0], slopes: [0, 0, 0] }]));
  const cases = examples.map(({ query, answer }) => ({
    answer,
    active: featuresOf(query).flatMap((feature) => rows.get(feature) ?? []),
  }));
  for (let step = 0; step < STEPS; step++) {
    for (const { answer, active } of cases) {
      const odds = CODE_ANSWERS.map((_, at) => Math.exp(active.reduce((sum, { weights }) => sum + weights[at], 0)));
      const total = odds.reduce((sum, each) => sum + each, 1);
      CODE_ANSWERS.forEach((kind, at) => {
        for (const { slopes } of active) slopes[at] += odds[at] / total - Number(kind === answer);
      });
    }
    for (const [feature, { weights, slopes }] of rows) {
      const penalised = Number(feature !== BIAS);
      weights.forEach((weight, at) => {
        const moved = weight - STEP_SIZE * (slopes[at] + penalised * shrinkage * weight);
        weights[at] = Math.sign(moved) * Math.max(0, Math.abs(moved) - penalised * STEP_SIZE * sparsity);
      });
      slopes.fill(0);
    }
  }
  const rounded = Array.from(rows, ([feature, { weights }]) => [feature, weights.map(toHundredths)] as const);
  return Object.fromEntries(rounded.filter(([, weights]) => weights.some(Boolean)));
}

function commonFeatures(examples: IntentExample[]): string[] {
  const workspaces = new Map<string, Set<string>>();
  for (const { workspace, query } of examples)
    for (const feature of featuresOf(query))
      workspaces.set(feature, (workspaces.get(feature) ?? new Set()).add(workspace));
  return [...workspaces.keys()].filter((feature) => workspaces.get(feature)!.size >= FEWEST_WORKSPACES).sort();
}

function toHundredths(value: number): number {
  return Math.round(value * 100) / 100 || 0;
}
