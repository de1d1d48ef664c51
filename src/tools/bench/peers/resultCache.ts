import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';

const KEY_BYTES = 16;
/** The most work that an interrupted run loses. */
const INPUTS_A_WRITE = 512;

/** Keeps `size` numbers for each input, by its hash, in a file that only grows. */
export class ResultCache {
  private readonly results = new Map<string, Float32Array>();

  constructor(
    private readonly path: string,
    size: number,
  ) {
    mkdirSync(dirname(path), { recursive: true });
    const bytes = readFileSync(path, { flag: 'a+' });
    const recordBytes = KEY_BYTES + 4 * size;
    const whole = bytes.length - (bytes.length % recordBytes);
    if (whole < bytes.length) truncateSync(path, whole);
    for (let at = 0; at < whole; at += recordBytes) {
      const values = new Float32Array(new Uint8Array(bytes.subarray(at + KEY_BYTES, at + recordBytes)).buffer);
      this.results.set(bytes.toString('hex', at, at + KEY_BYTES), values);
    }
  }

  /** Calls `compute` only for inputs that it has never seen. */
  async get<T>(inputs: T[], compute: (inputs: T[]) => Promise<Float32Array[]>): Promise<Float32Array[]> {
    const keys = inputs.map(keyOf);
    const missing = [...new Map(keys.map((key, at) => [key, inputs[at]]))].filter(([key]) => !this.results.has(key));
    while (missing.length) {
      const run = missing.splice(0, INPUTS_A_WRITE);
      const computed = await compute(run.map(([, input]) => input));
      const records = run.flatMap(([key], at) => {
        const values = computed[at].slice();
        this.results.set(key, values);
        return [Buffer.from(key, 'hex'), Buffer.from(values.buffer)];
      });
      appendFileSync(this.path, Buffer.concat(records));
    }
    return keys.map((key) => this.results.get(key)!);
  }
}

function keyOf(input: unknown): string {
  return createHash('sha256').update(JSON.stringify(input)).digest().toString('hex', 0, KEY_BYTES);
}
