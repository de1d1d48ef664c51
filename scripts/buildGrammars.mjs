import { readFile } from 'node:fs/promises';
import { writeOutput } from './writeOutput.mjs';

const fromVsCode = 'node_modules/@vscode/tree-sitter-wasm/wasm';
const parsers = 'c-sharp cpp go java javascript php python ruby rust tsx typescript'.split(' ');

const copies = {
  'tree-sitter.js': `${fromVsCode}/tree-sitter.js`,
  'tree-sitter.wasm': `${fromVsCode}/tree-sitter.wasm`,
  'c.wasm': 'node_modules/tree-sitter-c/tree-sitter-c.wasm',
  ...Object.fromEntries(parsers.map((name) => [`${name}.wasm`, `${fromVsCode}/tree-sitter-${name}.wasm`])),
};

/** Fills dist/grammars with tree-sitter's runtime and parsers, and returns the files that it copied. */
export async function buildGrammars() {
  for (const [name, from] of Object.entries(copies)) await writeOutput(`dist/grammars/${name}`, await readFile(from));
  return Object.values(copies);
}
