import type { AffectedHit } from './affected';
import type { EngineStatus } from './engine';
import type { FaqHit } from './faq';
import type { PassageKind } from './passage';
import type { Cursor, Explanation, Hit } from './search';

/** What the sidebar's page shows. The extension owns it, and the page only draws it. */
export interface SidebarState {
  /** Oldest first. */
  history: TypedQuery[];
  /** Null before the first search. */
  results: Results | null;
  /** Why there are no `results`. A `hint` is about the query. */
  problem: { kind: 'hint' | 'notice' | 'error'; message: string } | null;
  searching: boolean;
  /** Null while no folder is open. */
  status: EngineStatus | null;
  /** The names of the workspace folders, by root. */
  rootNames: Record<string, string>;
}

export interface TypedQuery {
  text: string;
  /** The text has no operators, as when it came from a selection. */
  literal?: boolean;
}

export interface SearchForm {
  query: TypedQuery;
  kind: PassageKind | 'code' | '';
  language: string;
  /** Globs separated by commas. */
  include: string;
  exclude: string;
  folder?: { root: string; path: string };
  /** In place of the query: the passage at this line. */
  relatedTo?: Cursor;
  /** In place of the query and the filters: what these changes may have made wrong. */
  affectedBy?: ChangeSet;
}

export interface ChangeSet {
  /** The repository's folder, as an absolute path. */
  repository: string;
  /** The changes since this branch or commit. Absent for the uncommitted ones. */
  since?: string;
}

export interface Results {
  /** The form that these answer. */
  form: SearchForm;
  /** Those of one change stand together. */
  hits: (Hit | AffectedHit)[];
  answer: FaqHit | null;
  /** Without an answer: the FAQ's closest question, which takes its place. */
  closest?: FaqHit;
  weak: boolean;
  more: boolean;
  notes: string[];
  /** The query without its filters, if it has any. */
  unfiltered?: string;
  /** Where the passage of `form.relatedTo` is now. */
  source?: Cursor;
  /** What the changes of `form.affectedBy` come to. */
  verdict?: string;
}

/**
 * `preview` and `show` leave the focus where it is, and can be undone; a `preview` gives way to the next. The others move
 * the focus to the editor.
 */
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
  /** The highlighted row, which commands act on. */
  | { type: 'activate'; key: string }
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
  | { type: 'explanation'; key: string; explanation: Explanation | string };
