import { unescape } from 'node:querystring';
import { checkEncoding } from './decode';
import { PathFilter } from './pathFilter';
import { isUri, pathWithin } from './paths';
import type { TreeSettings } from './fileTree';

export interface ResolvedRoot {
  /** As the settings give it. */
  name: string;
  /** The same for all names of one folder. */
  place: string;
  filter: PathFilter;
  encoding?: string;
}

/** Drops roots that repeat an earlier one, and gives each the filter that leaves inner roots their own files. */
export function resolveRoots(settings: TreeSettings, placeOf: (root: string) => string): ResolvedRoot[] {
  const all = settings.roots.map((name) => ({ name, place: placeOf(name) }));
  const distinct = all.filter(({ place }, i) => all.findIndex((other) => other.place === place) === i);
  return distinct.map(({ name, place }) => {
    const innerRoots = distinct.flatMap((other) => placeWithin(place, other.place) || []);
    const {
      include = settings.include,
      exclude = settings.exclude,
      encoding = settings.encoding,
    } = settings.perRoot?.[name] ?? {};
    checkEncoding(encoding);
    return { name, place, filter: new PathFilter({ include, exclude }, innerRoots), encoding };
  });
}

function placeWithin(outer: string, inner: string): string | undefined {
  if (!isUri(outer) && !isUri(inner)) return pathWithin(outer, inner);
  const prefix = outer.endsWith('/') ? outer : `${outer}/`;
  return inner.startsWith(prefix) ? unescape(inner.slice(prefix.length)) : undefined;
}
