import { printableJson, printableText } from '../present/printable';

/** The reader has all that it wants, as `head` does. That ends the command, and is no error. */
export class OutputClosed extends Error {}

// A failed write is reported to its callback, and would otherwise also end the process with a stack trace.
process.stdout.on('error', () => {});
process.stderr.on('error', () => {});

/** Prints a line on stdout, and waits until the reader has room for it. */
export function print(line: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(`${line}\n`, (error?: NodeJS.ErrnoException | null) => {
      if (!error) resolve();
      else reject(error.code === 'EPIPE' || error.code === 'ECONNRESET' ? new OutputClosed() : error);
    });
  });
}

export function printJson(value: unknown): Promise<void> {
  return print(printableJson(value));
}

/** Prints a message on stderr. */
export function tell(message: string): void {
  process.stderr.write(`${printableText(message)}\n`);
}

const told = new Set<string>();

/** For a fact about the workspace, which holds for every query of a run. */
export function tellOnce(message: string): void {
  if (!told.has(message)) tell(message);
  told.add(message);
}
