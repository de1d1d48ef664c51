import { counted, grouped } from '../common/counted';
import type { Engine } from '../protocol/engine';
import { GlossError } from '../common/errors';
import type { FaqResponse } from '../protocol/faq';
import { answerEach } from './answerEach';
import { type ExitStatus, NEGATIVE, OK } from './exitStatus';
import { duplicateJson, faqJson, hitJson } from './json';
import type { QueryOptions } from './options';
import { Plain } from '../present/plain';
import { printableLine } from '../present/printable';
import { withIndex } from './session';
import { print, printJson, tell, tellOnce } from './streams';

export interface FaqOptions extends QueryOptions {
  list?: boolean;
  duplicates?: boolean;
}

const NO_FAQ =
  'No FAQ was found in this workspace. Use gloss search for all comments and docs, or name a FAQ file with --faq-include.';

export async function runFaq(words: string[], options: FaqOptions): Promise<ExitStatus> {
  if (!options.list && !options.duplicates) return ask(words, options);
  if (words.length > 0)
    throw new GlossError('bad-input', `${options.list ? '--list' : '--duplicates'} takes no question.`);
  return withIndex(options, async (engine) => {
    if ((await engine.status()).faqEntries > 0) return (options.list ? list : duplicates)(engine, options);
    tell(NO_FAQ);
    return OK;
  });
}

async function ask(words: string[], options: FaqOptions): Promise<ExitStatus> {
  const isSurvey = options.queries !== undefined;
  let asked = 0;
  let unanswered = 0;
  const status = await answerEach(words, options, {
    example: 'gloss faq "can I run this behind a proxy"',
    async answer(engine, question) {
      const response = await engine.askFaq({ query: question, limit: options.limit });
      if (response.entryCount === 0) tellOnce(NO_FAQ);
      if (options.json) await printJson(faqJson(response));
      else if (isSurvey) await printVerdict(response);
      else if (response.entryCount > 0) await printAnswer(response);
      asked++;
      if (!response.answer) unanswered++;
      return response.answer !== null;
    },
  });
  if (isSurvey && !options.json)
    tell(`The FAQ leaves ${grouped(unanswered)} of ${counted(asked, 'question')} unanswered.`);
  return status;
}

function printAnswer({ answer, related, unsure }: FaqResponse): Promise<void> {
  const plain = new Plain();
  const refusal = unsure
    ? 'The FAQ has no sure answer to that, but the first question below may be it.'
    : 'The FAQ has no answer to that. Try gloss search for all comments and docs.';
  const first = answer ? plain.answer(answer) : refusal;
  const heading = related.length > 0 ? ['', answer ? 'Related questions:' : 'Closest questions:'] : [];
  return print([first, ...heading, ...related.map((entry) => plain.entry(entry))].join('\n'));
}

/** One line a question, so that `grep ^unanswered` gives a maintainer the gaps. */
function printVerdict({ query, answer, related }: FaqResponse): Promise<void> {
  const plain = new Plain();
  const verdict = answer ? plain.colors.green('answered  ') : plain.colors.red('unanswered');
  const entry = answer ?? related.at(0);
  const lead = entry ? `  ${plain.colors.dim(answer ? 'by' : 'closest:')} ${plain.entry(entry)}` : '';
  return print(`${verdict}  ${printableLine(query)}${lead}`);
}

async function list(engine: Engine, { json }: FaqOptions): Promise<ExitStatus> {
  const plain = new Plain();
  for (const entry of await engine.faqEntries()) await (json ? printJson(hitJson(entry)) : print(plain.entry(entry)));
  return OK;
}

async function duplicates(engine: Engine, { json }: FaqOptions): Promise<ExitStatus> {
  const plain = new Plain();
  const pairs = await engine.faqDuplicates();
  const [sure, likely] = [false, true].map((likely) => pairs.filter((pair) => pair.likely === likely));
  // A CI job must fail even if its reader has closed the pipe.
  if (sure.length > 0) process.exitCode = NEGATIVE;
  for (const pair of [...sure, ...likely]) {
    const places = pair.entries.map((entry) => plain.place(entry)).join(' ');
    const questions = pair.entries.map(({ title }) => `\n    ${printableLine(title)}`).join('');
    await (json ? printJson(duplicateJson(pair)) : print(`${pair.likely ? 'likely: ' : ''}${places}${questions}`));
  }
  if (!json && sure.length > 0) tell(`${counted(sure.length, 'pair')} of entries ask the same thing.`);
  if (!json && likely.length > 0) tell(`Likely pairs, which do not fail the check: ${grouped(likely.length)}.`);
  return sure.length > 0 ? NEGATIVE : OK;
}
