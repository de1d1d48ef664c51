import { shrinkHeapWhenQuiet } from '../engine/thread/restingMemory';
import type { Engine } from '../protocol/engine';
import { type ExitStatus, NEGATIVE, OK } from './exitStatus';
import type { QueryOptions } from './options';
import { Plain } from '../present/plain';
import { printableLine } from '../present/printable';
import { isQueryFailure, openQueries, queryOf } from './queries';
import { withIndex } from './session';
import { print, printJson } from './streams';

/** How `search` or `faq` answers. */
export interface Answerer {
  /** A command to show when the query is missing. */
  example: string;
  /** Prints the output for one query, and says whether something was found. */
  answer(engine: Engine, query: string): Promise<boolean>;
}

/** So that the first query's `tookMs` is that of the query alone. */
const READY_TO_SCORE = { preloadMatcher: true };

/** Answers the command line's query, or each of `--queries`. */
export async function answerEach(words: string[], options: QueryOptions, answerer: Answerer): Promise<ExitStatus> {
  if (options.queries === undefined) {
    const query = queryOf(words, answerer.example);
    return withIndex(
      options,
      async (engine) => ((await answerer.answer(engine, query)) ? OK : NEGATIVE),
      READY_TO_SCORE,
    );
  }
  const queries = await openQueries(options.queries, words);
  const noteWork = shrinkHeapWhenQuiet();
  await withIndex(options, (engine) => answerAll(queries, engine, options, answerer, noteWork), READY_TO_SCORE);
  return OK;
}

async function answerAll(
  queries: AsyncIterable<string>,
  engine: Engine,
  { json }: QueryOptions,
  answerer: Answerer,
  noteWork: () => void,
): Promise<void> {
  for await (const query of queries) {
    noteWork();
    try {
      await answerer.answer(engine, query);
    } catch (error) {
      if (!isQueryFailure(error)) throw error;
      if (json) await printJson({ query, error: error.message });
      else await print(`${new Plain().query(query)}\nerror: ${printableLine(error.message)}\n`);
    }
  }
}
