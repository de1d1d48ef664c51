import { kindOf, languageIndexOf } from '../../index/store/facts';
import type { PassageIndex } from '../../index/passageIndex';
import { PassageRef } from '../../index/passageRef';
import { OWN_FIELDS, SLOT_SHIFT } from '../../index/store/posting';
import type { RootIndex } from '../../index/store/rootIndex';
import { keysOfWord } from '../../index/build/wordKeys';
import type { Filters } from '../../protocol/search';
import { isUnspaced, words } from '../../text/words';
import { languagesNamed } from '../query/languageNames';
import { pathPattern } from '../query/pathPattern';
import { phraseOf, type Phrase } from '../query/phrase';
import type { ParsedQuery } from '../query/querySyntax';

/** The passages that a query may return. */
export interface Scope {
  /** For each root, a number for each slot, which is 0 where the passage is out of scope. */
  allowed: Map<RootIndex, Uint8Array | Int32Array>;
  /** Each of them has the query's phrases, and so is a hit whatever its score. */
  byPhrase: boolean;
  notes: string[];
}

type Masks = Map<RootIndex, Uint8Array>;

export function wholeScope(index: PassageIndex): Scope {
  return { allowed: new Map(index.rootIndexes().map((root) => [root, root.facts.data])), byPhrase: false, notes: [] };
}

export function scopeWithout(index: PassageIndex, passages: PassageRef[]): Scope {
  const allowed = filterMasks(index, {});
  for (const passage of passages) allowed.get(passage.index)![passage.slot] = 0;
  return { allowed, byPhrase: false, notes: [] };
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

  const masks = filterMasks(index, ...narrowing);
  for (const text of query.without) for (const [root, mask] of masks) removeThoseWith(text, root, mask);
  if (isEmpty(masks)) return { allowed: masks, byPhrase: false, notes: ['No comment or doc passes the filters.'] };
  return withPhrases(masks, query.phrases);
}

function narrows({ kinds, languages, include, exclude, folder }: Filters): boolean {
  return Boolean(kinds?.length || languages?.length || include?.length || exclude?.length || folder);
}

function filterMasks(index: PassageIndex, ...filters: Filters[]): Masks {
  const fileTests = filters.map(fileTest);
  const passes = (kind: string, language: string): boolean =>
    filters.every((filter) => isAmong(kind, filter.kinds) && isAmong(language, filter.languages));
  const masks: Masks = new Map();
  for (const root of index.rootIndexes()) {
    const mask = new Uint8Array(root.slotCount);
    for (const { path, firstSlot, summary } of root.files.values()) {
      if (!fileTests.every((test) => test(root.root, path))) continue;
      let [lastKind, lastLanguage, passed] = ['', '', false];
      for (let slot = firstSlot; slot < firstSlot + summary.passageCount; slot++) {
        const kind = kindOf(root.facts.data[slot]);
        const language = summary.languages[languageIndexOf(root.facts.data[slot])];
        if (kind !== lastKind || language !== lastLanguage)
          passed = passes((lastKind = kind), (lastLanguage = language));
        mask[slot] = Number(passed);
      }
    }
    masks.set(root, mask);
  }
  return masks;
}

function isAmong(value: string, chosen: string[] = []): boolean {
  return !chosen.length || chosen.includes(value);
}

function fileTest({ include = [], exclude = [], folder }: Filters): (root: string, path: string) => boolean {
  const passes = pathPattern(include, exclude);
  return (root, path) =>
    (!folder || (root === folder.root && (!folder.path || `${path}/`.startsWith(`${folder.path}/`)))) && passes(path);
}

/** One word is left out in all its forms, and several as a phrase. */
function removeThoseWith(text: string, root: RootIndex, mask: Uint8Array): void {
  const [first, ...others] = words(text);
  const term = first && !others.length && !isUnspaced(first.text) && keysOfWord(first.text).terms.at(-1);
  if (term) for (const slot of slotsWithTerm(root, term)) mask[slot] = 0;
  else for (const slot of slotsWithPhrase(root, phraseOf(text), mask)) mask[slot] = 0;
}

/** A phrase that would leave nothing is searched as words. */
function withPhrases(masks: Masks, phrases: string[]): Scope {
  const relaxed: string[] = [];
  const distinct = [...new Set(phrases)];
  for (const text of distinct) {
    const phrase = phraseOf(text);
    const found = [...masks].map(([root, mask]) => slotsWithPhrase(root, phrase, mask));
    if (found.every((slots) => !slots.length)) {
      relaxed.push(`"${text}"`);
      continue;
    }
    [...masks.values()].forEach((mask, at) => {
      mask.fill(0);
      for (const slot of found[at]) mask[slot] = 1;
    });
  }
  const byPhrase = relaxed.length < distinct.length;
  const which = `${byPhrase ? 'also has' : 'has'} the exact phrase ${relaxed.join(' or ')}`;
  return {
    allowed: masks,
    byPhrase,
    notes: relaxed.length ? [`Nothing ${which}, so its words were searched instead.`] : [],
  };
}

function slotsWithTerm(root: RootIndex, term: string): Uint32Array {
  const own = root.terms.of(term).filter((posting) => posting & OWN_FIELDS);
  return own.map((posting) => posting >>> SLOT_SHIFT);
}

function slotsWithPhrase(root: RootIndex, phrase: Phrase, mask: Uint8Array): number[] {
  const lists = [...new Set(phrase.terms)].map((term) => slotsWithTerm(root, term));
  const termCounts = new Uint16Array(mask.length);
  for (const list of lists) for (const slot of list) termCounts[slot]++;
  const found: number[] = [];
  for (let slot = 0; slot < mask.length; slot++) {
    if (mask[slot] && termCounts[slot] === lists.length && phrase.isIn(new PassageRef(root, slot).read()))
      found.push(slot);
  }
  return found;
}

function isEmpty(masks: Masks): boolean {
  return [...masks.values()].every((mask) => !mask.includes(1));
}
