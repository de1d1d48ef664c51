import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, watch, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { LocalEngine } from '../../src/engine/engine';
import { parseFile } from '../../src/engine/parsing/parseFile';
import { loadModel } from '../../src/model/model';

const FILES = 30;
const WORDS = 'retry socket timeout cache worker closes request header stream limit buffer parser token queue'.split(
  ' ',
);
const QUERIES = ['retry the request after a timeout', 'worker queue limit', WORDS.join(' ')];

/** A small workspace that changes, and a cache that suffers. After each fault the results must be a fresh index's. */
export class Trials {
  /** How often each outcome came about, to show that the faults struck where they should. */
  readonly tally = {};
  private readonly base = mkdtempSync(join(tmpdir(), 'gloss-faults-'));
  private readonly root = join(this.base, 'workspace');
  private readonly cacheDir = join(this.base, 'cache');
  private readonly model = loadModel();
  private readonly numbers;
  private drawn = 0;
  private wholeRunMs;

  constructor(seed) {
    this.numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 100_000 });
    for (const folder of [this.root, this.cacheDir]) mkdirSync(folder);
    for (let file = 0; file < FILES; file++) this.writeFile(file);
  }

  /** Kills `gloss index` at a random moment or, every other time, just as it writes the cache. */
  async kill(round) {
    this.wholeRunMs ??= (await this.runIndex(() => {})).tookMs;
    if (this.below(4) === 0) for (const file of this.cacheFiles()) rmSync(file);
    this.changeFiles();
    let stop;
    const { signal, code, tookMs } = await this.runIndex((kill) => {
      if (round % 2) {
        const watcher = watch(this.cacheDir, (_, name) => name?.endsWith('.tmp') && kill());
        stop = () => watcher.close();
      } else {
        const timer = setTimeout(kill, this.below(this.wholeRunMs));
        stop = () => clearTimeout(timer);
      }
    });
    stop();
    assert.ok(signal || code === 0, `gloss index exited with ${code}`);
    if (!signal) this.wholeRunMs = tookMs;
    const inWrite = this.cacheFiles().some((file) => file.endsWith('.tmp'));
    this.count(
      !signal ? 'ended before the kill' : inWrite ? 'killed while writing the cache' : 'killed at another time',
    );
    await this.verify();
    assert.ok(!this.cacheFiles().some((file) => file.endsWith('.tmp')), 'A half-written file was left behind.');
    return Boolean(signal);
  }

  async corrupt() {
    await this.observe(this.cacheDir);
    const damages = {
      'one bit flipped': (bytes, at) => ((bytes[at] ^= 1 << this.below(8)), bytes),
      'a run overwritten': (bytes, at) => bytes.fill(~bytes[at], at, Math.min(bytes.length, at + 1 + this.below(4096))),
      'cut short': (bytes, at) => bytes.subarray(0, at),
      'a byte inserted': (bytes, at) => Buffer.concat([bytes.subarray(0, at), Buffer.of(7), bytes.subarray(at)]),
      'a byte appended': (bytes) => Buffer.concat([bytes, Buffer.of(0)]),
    };
    const [name, damage] = Object.entries(damages)[this.below(Object.keys(damages).length)];
    for (const file of this.cacheFiles()) {
      const bytes = readFileSync(file);
      // The preamble and the header are small, and would hardly ever be hit.
      writeFileSync(
        file,
        damage(bytes, this.below(Math.min(bytes.length, [32, 4096, Infinity, Infinity][this.below(4)]))),
      );
    }
    this.count(name);
    const { files, reparsed } = await this.verify();
    // The queries read all of so small an index, and every cache file is damaged.
    assert.equal(reparsed, files, `A cache with ${name} was trusted.`);
  }

  end() {
    rmSync(this.base, { recursive: true, force: true });
  }

  private async runIndex(arm) {
    const start = Date.now();
    const args = [require.resolve('#dist/cli.js'), 'index', '--root', this.root, '--cache-dir', this.cacheDir];
    const child = spawn(process.execPath, args, { stdio: 'ignore' });
    arm(() => child.kill('SIGKILL'));
    const [code, signal] = await once(child, 'exit');
    return { code, signal, tookMs: Date.now() - start };
  }

  private async verify() {
    const healed = await this.observe(this.cacheDir);
    const fresh = await this.observe(join(this.base, 'fresh'), true);
    assert.ok(fresh.hits.every((hits) => hits.length > 0));
    assert.deepEqual({ ...healed, reparsed: 0 }, { ...fresh, reparsed: 0 });
    return healed;
  }

  private async observe(cacheDir, rebuild = false) {
    let reparsed = 0;
    const startParser = (model) => ({
      capacity: 1e6,
      expect() {},
      parse: (file) => (reparsed++, parseFile(model, file)),
      async close() {},
    });
    const engine = new LocalEngine({ roots: [this.root], cacheDir }, {}, { loadModel: () => this.model, startParser });
    const { files, passages, skipped } = await engine.refresh({ rebuild });
    const hits = [];
    for (const query of QUERIES) hits.push((await engine.search({ query, limit: passages })).hits);
    await engine.close();
    return { files, reparsed, passages, skipped, hits };
  }

  private changeFiles() {
    for (let edits = 1 + this.below(FILES); edits > 0; edits--) this.writeFile(this.below(FILES));
    rmSync(join(this.root, `${this.below(FILES)}.md`), { force: true });
  }

  private writeFile(number) {
    const words = (count) => Array.from({ length: count }, () => WORDS[this.below(WORDS.length)]).join(' ');
    writeFileSync(join(this.root, `${number}.md`), `# ${words(2)}\n\n${words(9)}.\n\n## ${words(2)}\n\n${words(7)}.\n`);
  }

  private cacheFiles() {
    return readdirSync(this.cacheDir).map((name) => join(this.cacheDir, name));
  }

  private below(bound) {
    this.drawn = (this.drawn + 1) % this.numbers.length;
    return this.numbers[this.drawn] % bound;
  }

  private count(outcome) {
    this.tally[outcome] = (this.tally[outcome] ?? 0) + 1;
  }
}
