import type { Hit, Place } from './search';

export interface AffectedRequest {
  /** A unified diff, as `git diff` prints it, whose new side is the workspace as it is now. */
  diff: string;
  /** The absolute folder that its paths start from. Default: the repository of a root, or the root itself. */
  base?: string;
  /** How many `related` hits to give. Default 10. */
  limit?: number;
}

export interface AffectedResponse {
  /** Best first, and so every `outdated` one before the others. */
  hits: AffectedHit[];
  /** How many files the diff changes. */
  files: number;
  /** Sentences for the user on the parts of the diff that could not be used. */
  notes: string[];
  tookMs: number;
}

/** A comment or doc that a change may have made wrong. */
export interface AffectedHit extends Hit {
  /** `outdated`: it names what the change removed. `related`: it is close in meaning to what changed. */
  sort: 'outdated' | 'related';
  change: Change;
}

/** Its place is in the file as it is now, which may be gone. */
export interface Change extends Place {
  /** For people, such as "Removed --no-cache" or "Changed parseLimit". */
  summary: string;
}
