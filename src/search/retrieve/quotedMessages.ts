import type { PassageRef } from '../../index/passageRef';
import type { Scanner } from '../../index/scanner';
import { Origin } from '../../index/traits';
import { isStopWord } from '../../text/terms';
import { fold } from '../../text/words';
import { opensAsQuestion, speaksOfFailure } from '../query/intent';
import { phraseOf } from '../query/phrase';

/** The messages with the best BM25 that are compared with the query word by word. */
const MESSAGES_COMPARED = 12;
/** Of a message's words. The rest allows for a paste that was cut, or a wording that has changed a little. */
const LEAST_SHARE = 0.75;
/** So many words in a message's own order are no chance. */
const SURELY_QUOTED = 5;
/** Of the query's words, for a message that is shorter than that. */
const LEAST_OF_QUERY = 1 / 3;
/** A label, a field or a number. */
const LOGGED = /: |\w=|\d/;
/** What a message has in place of a value. */
const BLANK = '…';

export interface Quote {
  message: PassageRef;
  words: number;
}

/**
 * The messages that a query repeats, whatever it has around them or in their blanks, with how many of their words.
 * A test's strings do not count: they repeat the message too, and do not raise it.
 */
export function quotedMessages(scanner: Scanner, query: string): Quote[] {
  const typed = tokensOf(query);
  if (typed.length < 2) return [];
  const present = new Set([...typed, ...pairsOf(typed)]);
  const isQuestion = opensAsQuestion(query);
  const looksLogged = !isQuestion && LOGGED.test(query);
  // A few words may as well be a topic that some button is also named for.
  const fewest = isQuestion ? SURELY_QUOTED : looksLogged || speaksOfFailure(query) ? 2 : 4;

  const quoteOf = (message: PassageRef): Quote[] => {
    const stretches = message.read().text.split(BLANK).map(tokensOf);
    const found = stretches.flatMap((tokens) => repeatedOf(tokens, present));
    const words = found.length;
    if (words < fewest || found.filter((token) => !isStopWord(token)).length < 2) return [];
    const [ofMessage, ofQuery] = [stretches.flat(), typed].map(({ length }) => words / length);
    // A log line may be mostly fields and values.
    const isEnough = ofQuery >= LEAST_OF_QUERY || (looksLogged && words > 2);
    const isCutShort = !isQuestion && ofQuery >= LEAST_SHARE;
    const isQuoted = words < SURELY_QUOTED ? ofMessage === 1 && isEnough : ofMessage >= LEAST_SHARE || isCutShort;
    return isQuoted ? [{ message, words }] : [];
  };
  return scanner
    .bestByKeywords(({ kind, origin }) => kind === 'message' && !(origin & Origin.test), MESSAGES_COMPARED)
    .flatMap(quoteOf);
}

/** Whether a query's quotes stand around what was filled into a message's blanks, and so mark no phrases. */
export function areValuesOf(message: PassageRef, phrases: string[]): boolean {
  const passage = message.read();
  return passage.text.includes(BLANK) && phrases.some((phrase) => !phraseOf(phrase).isIn(passage));
}

/** The tokens that the query has too, with a neighbour of theirs if they have one. */
function repeatedOf(tokens: string[], present: Set<string>): string[] {
  const pairs = pairsOf(tokens).map((pair) => present.has(pair));
  return tokens.filter((token, at) => (pairs.length ? pairs[at - 1] || pairs[at] : present.has(token)));
}

function pairsOf(tokens: string[]): string[] {
  return tokens.slice(1).map((token, at) => `${tokens[at]} ${token}`);
}

/** Runs of letters, so that a value that is glued to a word, as in `version=3`, does not hide it. */
function tokensOf(text: string): string[] {
  return fold(text).match(/\p{L}+/gu) ?? [];
}
