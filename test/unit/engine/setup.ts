import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { inflateRawSync } from 'node:zlib';
import { LocalEngine } from '../../../src/engine/engine';
import { parseFile } from '../../../src/engine/parsing/parseFile';
import { decodeHead, PREAMBLE_BYTES, roomForHead } from '../../../src/index/store/segmentFormat';
import { loadModel } from '../../../src/model/model';
import { DiskTree } from '../../../src/workspace/disk/diskTree';
import { MemoryTree } from '../../../src/workspace/memoryTree';
import { folderWith } from '../workspace/folders';

export const model = loadModel();
export const ROOT = '/project';

const engines = [];
after(() => Promise.all(engines.map((engine) => engine.close())));

export function closedAtEnd(engine) {
  engines.push(engine);
  return engine;
}

/** An engine that parses in this thread, with a record of what it read, parsed and told. */
export function open(settings, { workspace, beforeParse, virtualFiles, ...parts } = {}) {
  const seen = { read: [], parsed: [], statuses: [], warnings: [] };
  const all = { cacheDir: settings.cacheDir ?? folderWith(), ...settings };
  const listener = {
    virtualFiles,
    onStatus: (status) => seen.statuses.push(status),
    onLog: (level, message) => level === 'warning' && seen.warnings.push(message),
  };
  const engine = new LocalEngine(all, listener, {
    loadModel: (dir) => (dir ? loadModel(dir) : model),
    openTree(current) {
      const real = workspace ?? new DiskTree(current);
      const read = (file, encoding) => (seen.read.push(file.path), real.read(file, encoding));
      return Object.assign(Object.create(real), { read });
    },
    startParser: (loaded) => ({
      capacity: 1,
      expect() {},
      async parse(file) {
        await beforeParse?.(file);
        seen.parsed.push(file.quick ? `${file.path} quickly` : file.path);
        return parseFile(loaded, file);
      },
      async close() {},
    }),
    ...parts,
  });
  return { engine: closedAtEnd(engine), seen, settings: all };
}

export async function indexed(settings, parts) {
  const opened = open(settings, parts);
  return { ...opened, report: await opened.engine.refresh() };
}

export function inMemory(files, settings = {}) {
  const workspace = new MemoryTree({ roots: [ROOT], ...settings });
  for (const [path, text] of Object.entries(files)) workspace.write({ root: ROOT, path }, text);
  return workspace;
}

/** A document that only a search for its word finds. */
export function about(word) {
  return `This page is all about the ${word}.\n`;
}

export function manyFiles(count, extension = 'md') {
  const entryOf = (number) => [
    `many/${number}.${extension}`,
    `# Note number ${number} is about the walrus.\n\nIt has a body too.`,
  ];
  return Object.fromEntries(Array.from({ length: count }, (_, number) => entryOf(number)));
}

/** The files that hold a word, copies included. */
export async function filesWith(engine, word, waitMs) {
  const { hits } = await engine.search({ query: word, ranker: 'keywords', limit: 100 }, undefined, waitMs);
  const holding = hits.filter(({ text }) => text.includes(word));
  return [...new Set(holding.flatMap((hit) => [hit, ...hit.alsoAt]).map(({ path }) => path))].sort();
}

export function cacheFiles(cacheDir) {
  return readdirSync(cacheDir).map((name) => join(cacheDir, name));
}

/** The cache files in which a word can be found, as it is or in any deflated chunk. */
export function filesHolding(cacheDir, word) {
  const holds = (bytes) => {
    if (bytes.includes(word)) return true;
    const segment = Uint8Array.from(bytes.subarray(12 + bytes.readUInt32LE(4)));
    const preamble = new Uint32Array(segment.buffer, 0, PREAMBLE_BYTES / 4);
    const bodyStart = PREAMBLE_BYTES + roomForHead(preamble, segment.length).length;
    const { chunks } = decodeHead(preamble, segment.slice(PREAMBLE_BYTES, bodyStart)).bounds;
    const chunkAt = (at) => segment.subarray(bodyStart + chunks[at], bodyStart + chunks[at + 1]);
    return chunks.subarray(1).some((_, at) => inflateRawSync(chunkAt(at)).includes(word));
  };
  return cacheFiles(cacheDir).filter((file) => !file.endsWith('.tmp') && holds(readFileSync(file)));
}

export async function eventually(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 3000, `Never true: ${holds}`);
    await setTimeout(20);
  }
}

/** Holds back whoever calls `wait`, until `release`. */
export function gate() {
  let release, arrive;
  const released = new Promise((resolve) => (release = resolve));
  const reached = new Promise((resolve) => (arrive = resolve));
  return { release, reached, wait: () => (arrive(), released) };
}
