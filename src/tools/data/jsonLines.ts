import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import writeFileAtomic from 'write-file-atomic';
import type * as z from 'zod/mini';
import { GlossError, messageOf } from '../../common/errors';
import { decode } from '../../workspace/decode';

/** The limit on a file once it is unpacked. V8 cannot hold a much longer string. */
const MAX_BYTES = 500 * 1024 * 1024;
const PROBLEMS_SHOWN = 10;

/**
 * The rows of a JSON Lines file, which may be gzipped. Throws a GlossError that names the bad rows by their lines.
 * `shape` shows the reader what a row should look like.
 */
export function readJsonLines<T>(path: string, schema: z.ZodMiniType<T>, shape: string): T[] {
  return readNumberedRows(path, schema, shape).map(({ row }) => row);
}

/** As `readJsonLines`, with each row's 1-based line. */
export function readNumberedRows<T>(path: string, schema: z.ZodMiniType<T>, shape: string): { row: T; line: number }[] {
  const rows: { row: T; line: number }[] = [];
  const problems: string[] = [];
  for (const [at, line] of readText(path)
    .split(/\r\n?|\n/)
    .entries()) {
    if (problems.length > PROBLEMS_SHOWN) break;
    try {
      // Trimming also drops the BOM that joining two files leaves in the middle.
      if (line.trim()) rows.push({ row: parseRow(line.trim(), schema), line: at + 1 });
    } catch (error) {
      problems.push(`${path}, line ${at + 1}: ${messageOf(error)}`);
    }
  }
  if (!problems.length) return rows;
  const shown = problems.map((problem, at) => (at < PROBLEMS_SHOWN ? problem : 'Further lines are bad too.'));
  throw new GlossError('bad-input', `${shown.join('\n')}\nEach line must hold one whole JSON object: ${shape}`);
}

/** A name that ends in `.gz` is packed. */
export async function writeJsonLines(path: string, rows: unknown[]): Promise<void> {
  const text = rows.map((row) => `${JSON.stringify(row)}\n`).join('');
  await writeFileAtomic(path, /\.gz$/i.test(path) ? gzipSync(text, { level: 9 }) : text);
}

export function readText(path: string): string {
  try {
    const bytes = readFileSync(path);
    const unpacked = /\.gz$/i.test(path) ? gunzipSync(bytes, { maxOutputLength: MAX_BYTES }) : bytes;
    if (unpacked.length > MAX_BYTES) throw new Error(`it is larger than ${MAX_BYTES / 2 ** 20} MB`);
    return decode(unpacked);
  } catch (error) {
    throw new GlossError('bad-input', `${path} cannot be read: ${messageOf(error)}.`);
  }
}

export function parseRow<T>(json: string, schema: z.ZodMiniType<T>): T {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    throw new Error(`it is not JSON (${messageOf(error).replace(/\p{C}/gu, '?')}).`);
  }
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  const subject = issue.path.length ? `"${issue.path.join('.')}"` : 'it';
  if (issue.code === 'custom') throw new Error(`${subject} ${issue.message}.`);
  if (issue.code !== 'invalid_type') throw new Error(`${subject} is not valid.`);
  const kind = `${/^[aeiou]/.test(issue.expected) ? 'an' : 'a'} ${issue.expected}`;
  throw new Error(`${subject} ${issue.path.length ? 'is missing or ' : ''}is not ${kind}.`);
}
