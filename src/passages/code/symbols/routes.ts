import type { Passage } from '../../../protocol/passage';
import type { Scope } from '../outline/scopes';
import type { OutlinedFile } from '../outlinedFile';
import { oneWordOf, raw } from '../patterns';
import { addKeywords } from './bodyWords';

const ROUTE_WORD = oneWordOf(raw`Http[A-Z][a-z]{2,6} [A-Z][a-z]{2,6}Mapping [rR]oute Path Controller get post put patch
  delete Get Post Put Patch Delete GET POST PUT PATCH DELETE`);
const ROUTE_ATTRIBUTE = new RegExp(
  raw`[@[](?:\w{1,40}\.)?${ROUTE_WORD}\(\s{0,40}(?:(?:value|path) ?= ?)?["']([^"'\s]{2,200})["']`,
  'g',
);
/** From a route to the name of its handler, past any other attributes. */
const LONGEST_WAY = 1000;

/** The route in `[HttpGet("time-left")]` or `@app.get("/users")` finds its handler, as it is written. */
export function addRoutes({ source, scopes }: OutlinedFile, owners: Map<Scope, Passage>): void {
  for (const { 1: route, index } of source.text.matchAll(ROUTE_ATTRIBUTE)) {
    const next = scopes.indexFrom(index);
    // An attribute is part of the declaration in some grammars, and stands above it in others.
    const handler = [scopes.around(index), ...scopes.all.slice(next, next + 8)].find(
      (scope) => scope?.name && scope.declaration.kind !== 'value' && scope.name.start > index,
    );
    const passage = handler && handler.name!.start - index < LONGEST_WAY ? owners.get(handler) : undefined;
    if (passage) addKeywords(passage, [route]);
  }
}
