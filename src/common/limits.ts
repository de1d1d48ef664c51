/** A larger file is skipped and listed. */
export const MAX_FILE_BYTES = 8 * 1024 * 1024;

/** Over all roots. Past it names and messages are given up, and then files. Search goes on over the rest. */
export const MAX_PASSAGES = 6_000_000;

/** In UTF-16 code units: about 3,000 words. A longer query is refused. */
export const MAX_QUERY_LENGTH = 20_000;

/** A file that takes longer to parse is skipped and listed. */
export const MAX_PARSE_SECONDS = 30;

/** Clients commonly give up on a call after a minute. Before that, an answer from part of the index is better. */
export const AGENT_WAIT_MS = 30_000;

/** A larger diff is refused. */
export const MAX_DIFF_BYTES = 16 * 1024 * 1024;
