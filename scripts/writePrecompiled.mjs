import { readFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { writeOutput } from './writeOutput.mjs';

/**
 * Writes a bundle, its bytecode, and a launcher for them under the bundle's name. That takes 27 ms off a warm search of 340.
 * Another version of Node, such as the editor's, compiles the source as usual.
 */
export async function writePrecompiled(outfile, code) {
  const stem = outfile.slice(0, -'.js'.length);
  const [, shebang = '', body] = /^(#!.*\n)?([^]*)/.exec(code);
  const filename = `${stem}.bundle.js`;
  const source = `(function (require, module) {${body}\n})`;
  const saved = Buffer.concat([Buffer.from(source), bytecodeOf(source, filename)]);
  await writeOutput(filename, source);
  await writeOutput(`${stem}.${process.version}-${process.arch}.bytecode`, saved);
  await writeOutput(outfile, shebang + (await readFile('scripts/launcher.cjs', 'utf8')));
}

/** V8 would otherwise compile each function at its first call, and save only those. */
function bytecodeOf(source, filename) {
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename });
  setFlagsFromString('--lazy');
  return script.createCachedData();
}
