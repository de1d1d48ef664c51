// Bundles what ships into dist/. The bundles hold their dependencies, so an install needs nothing else.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { buildGrammars } from './buildGrammars.mjs';
import { writeOutput } from './writeOutput.mjs';

const forNode = {
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode', '#dist/*', '#model/*'],
};

const bundles = {
  extension: { entry: 'src/extension/extension.ts', ...forNode },
  cli: { entry: 'src/cli/main.ts', ...forNode },
  engineWorker: { entry: 'src/engine/engineWorker.ts', ...forNode },
  parseWorker: { entry: 'src/engine/parseWorker.ts', ...forNode },
  webview: { entry: 'src/webview/main.ts', platform: 'browser', target: 'es2022' },
};

const copies = {
  'dist/codicon.css': '@vscode/codicons/dist/codicon.css',
  'dist/codicon.ttf': '@vscode/codicons/dist/codicon.ttf',
  'dist/tfjs/tfjs-backend-wasm-simd.wasm': '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm',
};

async function bundle(name, { entry, ...options }) {
  if (!existsSync(entry)) return;
  const outfile = `dist/${name}.js`;
  const { outputFiles } = await build({ ...options, entryPoints: [entry], outfile, bundle: true, write: false });
  await writeOutput(outfile, outputFiles[0].contents);
}

const steps = await Promise.allSettled([
  ...Object.entries(bundles).map(([name, options]) => bundle(name, options)),
  ...Object.entries(copies).map(async ([to, from]) => writeOutput(to, await readFile(`node_modules/${from}`))),
  buildGrammars(),
]);
for (const step of steps.filter(({ status }) => status === 'rejected')) {
  console.error(step.reason.message);
  process.exitCode = 1;
}
