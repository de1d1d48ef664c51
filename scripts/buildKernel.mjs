import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeOutput } from './writeOutput.mjs';

const sources = 'src/model/kernel/assembly';
const modules = ['matcher', 'passageVectors'];
// No garbage collector, no imports and no feature past SIMD128, which Node 20 has.
const flags = '--enable simd --runtime stub --use abort= --noAssert -O3 --uncheckedBehavior always'.split(' ');

/** Compiles the AssemblyScript into dist/kernel. That takes seconds, so the result is kept until a source changes. */
export async function buildKernel() {
  const version = await versionOfSources();
  for (const name of modules) {
    const kept = `.cache/kernel/${name}-${version}.wasm`;
    const binary = await readFile(kept).catch(() => compile(name));
    await writeOutput(kept, binary);
    await writeOutput(`dist/kernel/${name}.wasm`, binary);
  }
}

async function versionOfSources() {
  const files = (await readdir(sources)).sort().map((name) => join(sources, name));
  const hash = createHash('sha256');
  for (const file of [...files, 'scripts/buildKernel.mjs', 'node_modules/assemblyscript/package.json']) {
    hash.update(await readFile(file));
  }
  return hash.digest('hex').slice(0, 16);
}

async function compile(name) {
  const { default: asc } = await import('assemblyscript/asc');
  let binary;
  const { error, stderr } = await asc.main([`${sources}/${name}.ts`, '--outFile', `${name}.wasm`, ...flags], {
    writeFile: (_, contents) => void (binary = contents),
  });
  if (error) throw new Error(`The kernel did not compile.\n${stderr}`);
  return binary;
}
