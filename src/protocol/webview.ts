import type { EngineStatus } from './engine';
import type { FaqHit } from './faq';
import type { PassageKind } from './passage';
import type { Explanation, Hit, Place } from './search';

/** What the sidebar's page shows. The extension owns it, and the page only draws it. */
export interface SidebarState {
  /** Oldest first. */
  history: Query[];
  /** Null before the first search. */
  results: Results | null;
  /** Why `results` do not answer the form. A `hint` is about the query, and leaves the last results in place. */
  problem: { kind: 'hint' | 'notice' | 'error'; message: string } | null;
  searching: boolean;
  /** Null while no folder is open. */
  status: EngineStatus | null;
  /** The names of the workspace folders, by root. */
  rootNames: Record<string, string>;
}

export interface Query {
  text: string;
  /** The text has no operators, as when it came from a selection. */
  literal?: boolean;
}

export interface SearchForm {
  query: Query;
  kind: PassageKind | '';
  language: string;
  /** Globs separated by commas. */
  include: string;
  exclude: string;
  folder?: { root: string; path: string };
  /** In place of the query: the passage at this line. */
  relatedTo?: { root: string; path: string; line: number; cell?: number };
}

export const EMPTY_FORM: SearchForm = { query: { text: '' }, kind: '', language: '', include: '', exclude: '' };

export interface Results {
  /** The form that these answer. */
  form: SearchForm;
  hits: Hit[];
  answer: FaqHit | null;
  weak: boolean;
  more: boolean;
  notes: string[];
}

/** Names a result across renewals of the list. */
export function keyOf(place: Place): string {
  return JSON.stringify([place.root, place.path, place.cell, place.startLine, place.endLine]);
}

/** A hit's key tells it from another part of the same long line, too. */
export function keyOfHit(hit: Hit): string {
  return keyOf(hit) + hit.text;
}

export const ANSWER_KEY = 'answer';

/** `preview` can be undone, `show` leaves the focus in the list, and the others move it to the editor. */
export type OpenMode = 'preview' | 'show' | 'open' | 'beside';

export type PageCommand =
  | 'openFolder'
  | 'findInFiles'
  | 'resumeIndexing'
  | 'rebuildIndex'
  | 'showLog'
  | 'openSettings'
  | 'chooseFolders'
  | 'showSkippedFiles';

export type PageMessage =
  | { type: 'ready' }
  | { type: 'search'; form: SearchForm; typing: boolean }
  | { type: 'more' }
  | { type: 'open'; key: string; mode: OpenMode }
  | { type: 'explain'; key: string }
  | { type: 'copy'; key: string }
  | { type: 'followLink'; href: string }
  | { type: 'escape' }
  | { type: 'blur' }
  | { type: 'command'; command: PageCommand };

export type HostMessage =
  | { type: 'state'; state: SidebarState }
  /** Only this message overwrites what the user has typed. */
  | { type: 'form'; form: SearchForm }
  | { type: 'focus' }
  | { type: 'select'; key: string }
  | { type: 'copied'; key: string }
  | { type: 'explanation'; key: string; explanation: Explanation | { error: string } };

/** Where a link in a FAQ answer leads. Undefined for all that must not be followed, such as `command:` and `file:`. */
export function linkKind(href: string): 'web' | 'workspace' | undefined {
  if (/^(https?:\/\/|mailto:)\S+$/i.test(href)) return 'web';
  return /^[^:\\]+$/.test(href) && !href.startsWith('//') ? 'workspace' : undefined;
}

/** A place as a person reads it: `docs/setup.md:12`. The root is named only where there are several. */
export function describePlace(place: Place, rootNames: Record<string, string>): string {
  return describeFile(place, rootNames) + describeLine(place);
}

export function describeFile(file: { root: string; path: string }, rootNames: Record<string, string>): string {
  const named = Object.keys(rootNames).length > 1 || file.path === '';
  return [named ? rootNames[file.root] : '', file.path].filter(Boolean).join('/');
}

export function describeLine({ cell, startLine }: Place): string {
  return cell === undefined ? `:${startLine}` : `, cell ${cell + 1}:${startLine}`;
}

export const KIND_ICONS: Record<PassageKind, string> = { comment: 'comment', doc: 'book', faq: 'question' };

export function titleOf(hit: Hit): string {
  return hit.title || hit.path.slice(hit.path.lastIndexOf('/') + 1);
}
