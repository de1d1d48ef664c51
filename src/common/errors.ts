export type ErrorCode =
  | 'empty-query'
  | 'query-too-long'
  | 'bad-query'
  | 'no-folder'
  | 'missing-root'
  | 'bad-model'
  | 'bad-tensorflow'
  | 'bad-setting'
  | 'bad-input'
  | 'stale-result'
  | 'cancelled'
  | 'engine-stopped';

/** A failure that the user can act on. Its message names the cause and what to do, and is shown as it is. */
export class GlossError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
    this.name = 'GlossError';
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
