import type { EngineStatus } from './engine';
import type { FaqHit } from './faq';
import type { PassageKind } from './passage';
import type { Explanation, Hit } from './search';

/** What the sidebar's page shows. The extension owns it, and the page only draws it. */
export interface SidebarState {
  /** Oldest first. */
  history: TypedQuery[];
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
  relatedTo?: { root: string; path: string; line: number; cell?: number };
}

export interface Results {
  /** The form that these answer. */
  form: SearchForm;
  hits: Hit[];
  answer: FaqHit | null;
  weak: boolean;
  more: boolean;
  notes: string[];
}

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
