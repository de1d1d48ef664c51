import type { PassageIndex } from '../../index/passageIndex';
import { wordSet } from '../../text/patterns';
import { isStopWord, stem } from '../../text/terms';
import { fold, type Word } from '../../text/words';

const PARTICLES = wordSet('up in out off on down over back');

/** A query's verbs with a particle that the workspace writes as one word, as it does "back up" or "logging in". */
export function compoundsOf(index: PassageIndex, written: Word[]): { text: string; typed: string }[] {
  return written.slice(1).flatMap((second, at) => {
    const first = written[at];
    const [verb, particle] = [fold(first.text), fold(second.text)];
    if (!PARTICLES.has(particle) || isStopWord(verb) || second.start > first.start + first.text.length + 1) return [];
    const text = [verb + particle, stem(verb) + particle].find((joined) => index.filesWithSpelling(joined));
    return text ? { text, typed: `${first.text} ${second.text}` } : [];
  });
}
