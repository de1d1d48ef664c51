import { execFile, execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { SearchResponse } from '../../../protocol/search';

export const CLI = require.resolve('#dist/cli.js');
/** Long enough for the parse workers of a bulk index to end. */
const REST_MS = 3000;

/** With this set, Node reads every certificate as it starts, whatever it runs. No measured process connects anywhere. */
const ENVIRONMENT = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

export interface Usage {
  /** From before the process starts until it has ended. */
  ms: number;
  peakBytes: number;
}

/** Runs Node to its end, and parses what it prints as JSON. */
export async function runNode<Output>(args: string[], input = ''): Promise<Usage & { output: Output }> {
  const { child, ended } = startNode(args);
  child.stdin!.end(input);
  const [output, usage] = await Promise.all([text(child.stdout!), ended]);
  return { ...usage, output: JSON.parse(output || 'null') };
}

/** Runs any program to its end, and fails if it does. */
export async function runProgram(
  program: string,
  args: string[],
  environment: NodeJS.ProcessEnv = {},
): Promise<{ ms: number; stdout: string; stderr: string }> {
  const start = performance.now();
  const output = await promisify(execFile)(program, args, { env: { ...ENVIRONMENT, ...environment } });
  return { ms: performance.now() - start, ...output };
}

/** `gloss search --queries -`, kept open. */
export class SearchProcess {
  private readonly child: ChildProcess;
  private readonly ended: Promise<Usage>;
  private readonly lines: AsyncIterator<string>;

  constructor(options: string[], environment?: NodeJS.ProcessEnv) {
    const args = [CLI, 'search', '--json', '--queries', '-', ...options];
    ({ child: this.child, ended: this.ended } = startNode(args, environment));
    this.lines = createInterface(this.child.stdout!)[Symbol.asyncIterator]();
  }

  async ask(query: string): Promise<Pick<SearchResponse, 'hits' | 'tookMs'>> {
    this.child.stdin!.write(`${query}\n`);
    const { value } = await Promise.race([this.lines.next(), this.ended.then(() => ({ value: undefined }))]);
    const response = JSON.parse(value ?? '{"error": "the process ended"}');
    if (response.error) throw new Error(`"${query}" got no answer: ${response.error}`);
    return response;
  }

  bytesAtRest(): Promise<number> {
    return residentBytes(this.child.pid!, REST_MS);
  }

  close(): Promise<Usage> {
    this.child.stdin!.end();
    return this.ended;
  }
}

export async function residentBytes(pid: number, afterMs: number): Promise<number> {
  await setTimeout(afterMs);
  return 1024 * Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' }));
}

function startNode(args: string[], environment?: NodeJS.ProcessEnv): { child: ChildProcess; ended: Promise<Usage> } {
  const start = performance.now();
  const child = spawn(process.execPath, ['--require', join(__dirname, 'reportPeak.cjs'), ...args], {
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    env: { ...ENVIRONMENT, ...environment },
  });
  const ended = Promise.all([text(child.stderr!), text(child.stdio[3] as Readable), once(child, 'close')]).then(
    ([errors, peak, [status]]) => {
      if (status !== 0) throw new Error(`node ${args.join(' ')} failed.\n${errors}`);
      return { ms: performance.now() - start, peakBytes: Number(peak) };
    },
  );
  return { child, ended };
}
