import type { PassageIndex } from '../../index/passageIndex';
import type { PassageRef } from '../../index/passageRef';
import { Selection } from '../../index/selection';
import { keysOfWord } from '../../index/wordKeys';
import type { Filters } from '../../protocol/search';
import { isUnspaced, words } from '../../text/words';
import { languagesNamed } from '../query/languageNames';
import { pathPattern } from '../query/pathPattern';
import { phraseOf, type Phrase } from '../query/phrase';
import type { ParsedQuery } from '../query/querySyntax';

/** The passages that a query may return. */
export interface Scope {
  passages: Selection;
  /** Each of them has the query's phrases, and so is a hit whatever its score. */
  byPhrase: boolean;
  notes: string[];
}

export function wholeScope(index: PassageIndex): Scope {
  return { passages: Selection.all(index), byPhrase: false, notes: [] };
}

/** Applies a query's operators and a request's filters. Throws `bad-query` if one is malformed. */
export function scopeOf(index: PassageIndex, query: ParsedQuery, filters: Filters = {}): Scope {
  const languages = query.languages.flatMap((name) => languagesNamed(name, index.languages()));
  const own: Filters = {
    kinds: query.kinds,
    languages,
    include: query.paths,
  };
  const narrowing = [own, filters].filter(narrows);
  if (!narrowing.length && !query.without.length && !query.phrases.length) return wholeScope(index);

  const passages = withoutThoseWith(query.without, filtered(index, narrowing));
  if (passages.isEmpty) return { passages, byPhrase: false, notes: ['Nothing passes the filters.'] };
  return withPhrases(passages, query.phrases);
}

function narrows({ kinds, languages, include, exclude, folder }: Filters): boolean {
  return Boolean(kinds?.length || languages?.length || include?.length || exclude?.length || folder);
}

function filtered(index: PassageIndex, filters: Filters[]): Selection {
  const fileTests = filters.map(fileTest);
  return Selection.where(index, {
    file: (root, path) => fileTests.every((test) => test(root, path)),
    // A documented declaration is a comment, and a symbol too.
    traits: ({ kind, declares }) =>
      filters.every(({ kinds }) => isAmong(kind, kinds) || (declares && isAmong('symbol', kinds))),
    language: (language) => filters.every(({ languages }) => isAmong(language, languages)),
  });
}

function isAmong(value: string, chosen: string[] = []): boolean {
  return !chosen.length || chosen.includes(value);
}

export function fileTest({ include = [], exclude = [], folder }: Filters): (root: string, path: string) => boolean {
  const passes = pathPattern(include, exclude);
  return (root, path) =>
    (!folder || (root === folder.root && (!folder.path || `${path}/`.startsWith(`${folder.path}/`)))) && passes(path);
}

/** One word is left out in all its forms, and several as a phrase. */
function withoutThoseWith(texts: string[], passages: Selection): Selection {
  return texts.reduce((left, text) => {
    const [first, ...others] = words(text);
    const term = first && !others.length && !isUnspaced(first.text) && keysOfWord(first.text).terms.at(-1);
    return term ? left.without([], [term]) : left.without(withPhrase(left, phraseOf(text)));
  }, passages);
}

/** A phrase that would leave nothing is searched as words. */
function withPhrases(passages: Selection, phrases: string[]): Scope {
  const relaxed: string[] = [];
  const distinct = [...new Set(phrases)];
  for (const text of distinct) {
    const found = withPhrase(passages, phraseOf(text));
    if (found.length) passages = passages.only(found);
    else relaxed.push(`"${text}"`);
  }
  const byPhrase = relaxed.length < distinct.length;
  const which = `${byPhrase ? 'also has' : 'has'} the exact phrase ${relaxed.join(' or ')}`;
  return {
    passages,
    byPhrase,
    notes: relaxed.length ? [`Nothing ${which}, so its words were searched instead.`] : [],
  };
}

function withPhrase(passages: Selection, phrase: Phrase): PassageRef[] {
  return [...passages.withTerms(phrase.terms)].filter((passage) => phrase.isIn(passage.read()));
}
