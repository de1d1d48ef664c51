import { open } from 'node:fs/promises';
import { TextDecoder } from 'node:util';
import { GlossError, messageOf } from '../common/errors';
import { MAX_QUERY_LENGTH } from '../common/limits';

/** The query of a command line. A bad one is refused here, before any time goes into indexing. */
export function queryOf(words: string[], example: string): string {
  const query = words.join(' ');
  if (query.trim() === '') throw new GlossError('empty-query', `The query is empty. Ask something, as in: ${example}`);
  if (query.length > MAX_QUERY_LENGTH) {
    throw new GlossError(
      'query-too-long',
      `The query is over the limit of ${MAX_QUERY_LENGTH} characters. Shorten it.`,
    );
  }
  return query;
}

/** The queries of `--queries`, each as soon as its line is complete. Fails at once if the file cannot be read. */
export async function openQueries(file: string, words: string[]): Promise<AsyncIterable<string>> {
  if (words.length > 0) throw new GlossError('bad-input', 'Give either a query or --queries, not both.');
  if (file === '-') return queriesIn(process.stdin);
  try {
    const handle = await open(file);
    if (!(await handle.stat()).isDirectory()) return queriesIn(handle.createReadStream());
    await handle.close();
    throw new Error('it is a folder');
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'it does not exist' : messageOf(error);
    throw new GlossError('bad-input', `Cannot read queries from ${file}: ${cause}. Name a file, or - for stdin.`);
  }
}

/** A failure of one query, which leaves the others to be answered. */
export function isQueryFailure(error: unknown): error is GlossError {
  return error instanceof GlossError && ['empty-query', 'query-too-long', 'bad-query'].includes(error.code);
}

/** Blank lines are passed over. Of an overlong line, only enough is kept for it to be refused. */
export async function* queriesIn(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let unfinished = '';
  for await (const chunk of chunks) {
    decoder ??= decoderFor(chunk);
    const text = unfinished + decoder.decode(chunk, { stream: true });
    const lines = text.split(/[\r\n]/).map((line) => line.slice(0, MAX_QUERY_LENGTH + 1));
    unfinished = lines.pop() ?? '';
    yield* lines.filter((line) => line.trim() !== '');
  }
  const last = unfinished + (decoder?.decode() ?? '');
  if (last.trim() !== '') yield last;
}

/** PowerShell redirects in UTF-16, whose BOM begins with a byte that UTF-8 never has. */
export function decoderFor([first]: Uint8Array): TextDecoder {
  return new TextDecoder(first === 0xff ? 'utf-16le' : first === 0xfe ? 'utf-16be' : 'utf-8');
}
