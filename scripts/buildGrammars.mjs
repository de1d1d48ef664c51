import { readFile } from 'node:fs/promises';
import { writeOutput } from './writeOutput.mjs';

const runtime = 'node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter.wasm';

/** Copies tree-sitter's runtime to dist/grammars. */
export async function buildGrammars() {
  await writeOutput('dist/grammars/tree-sitter.wasm', await readFile(runtime));
}
