import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { readJsonLines } from '../../data/jsonLines';
import type { IntentExample } from './fitIntent';

/** The other dev set has only questions that prose answers. It would teach that its topics mean prose. */
const LABELS = resolve(__dirname, '../../../../bench/dev-apps');

const labelSchema = z.object({ query: z.string(), what: z.string() });
const ANSWERS: Record<string, IntentExample['answer'] | undefined> = {
  comment: 'prose',
  doc: 'prose',
  symbol: 'symbol',
  string: 'message',
  test: 'test',
};

/** The queries that have an answer. */
export function intentExamples(): IntentExample[] {
  const workspaces = readdirSync(LABELS).filter((name) => name.endsWith('.jsonl'));
  return workspaces.sort().flatMap((workspace) =>
    readJsonLines(join(LABELS, workspace), labelSchema, 'see bench/README.md').flatMap(({ query, what }) => {
      const answer = ANSWERS[what];
      return answer ? { workspace, query, answer } : [];
    }),
  );
}
