export const OK = 0;
/** No hits, no answer, or duplicates or outdated passages found. */
export const NEGATIVE = 1;
export const ERROR = 2;

export type ExitStatus = typeof OK | typeof NEGATIVE | typeof ERROR;
