// Bundles what ships into dist/. The bundles hold their dependencies, so an install needs nothing else.
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { buildGrammars } from './buildGrammars.mjs';
import { buildKernel } from './buildKernel.mjs';
import { writeNotices } from './writeNotices.mjs';
import { writeOutput } from './writeOutput.mjs';
import { writePrecompiled } from './writePrecompiled.mjs';

/** An `import()` of another bundle's entry point loads that bundle, so its code costs nothing until it is needed. */
const lazyBundles = {
  name: 'lazy-bundles',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind !== 'dynamic-import') return undefined;
      const name = Object.keys(bundles).find(
        (key) => resolve(bundles[key].entry) === resolve(resolveDir, `${path}.ts`),
      );
      return name && { path: name, namespace: 'lazy' };
    });
    onLoad({ filter: /^/, namespace: 'lazy' }, ({ path }) => ({
      contents: `module.exports = require('#dist/${path}.js');`,
    }));
  },
};

/** Few workspaces need these, and they would be two thirds of the engine's bundle. Each is a bundle of its own. */
const RARE_LIBRARIES = { '@vscode/iconv-lite-umd': 'encodings', 'snowball-stemmers': 'stemmers' };

/** On tfjs-node the graph must use that install's own TF.js, since a process can have only one. */
const loadedTensorflow = {
  name: 'loaded-tensorflow',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^@tensorflow\/tfjs-core$/ }, () => ({ path: 'tfjs-core', namespace: 'loaded' }));
    onLoad({ filter: /^/, namespace: 'loaded' }, () => ({
      contents: "module.exports = require('./tensorflowNode').loaded;",
      resolveDir: 'src/model/backends',
    }));
  },
};

const forNode = {
  platform: 'node',
  target: 'node20',
  // A script that runs from saved bytecode has no `import()`.
  supported: { 'dynamic-import': false },
  mainFields: ['module', 'main'],
  external: ['vscode', '#dist/*', '#model/*'],
  alias: Object.fromEntries(Object.entries(RARE_LIBRARIES).map(([entry, name]) => [entry, `#dist/${name}.js`])),
  plugins: [lazyBundles],
};

const bundles = {
  extension: { entry: 'src/extension/extension.ts', ...forNode },
  cli: { entry: 'src/cli/main.ts', ...forNode, precompiled: true },
  mcpServer: { entry: 'src/cli/mcp/mcpServer.ts', ...forNode },
  engineWorker: { entry: 'src/engine/thread/engineWorker.ts', ...forNode, precompiled: true },
  parseWorker: { entry: 'src/engine/parsing/parseWorker.ts', ...forNode, precompiled: true },
  'tfjs/wasmMatcher': { entry: 'src/model/backends/wasmMatcher.ts', ...forNode },
  'tfjs/nodeMatcher': { entry: 'src/model/backends/nodeMatcher.ts', ...forNode, plugins: [loadedTensorflow] },
  ...Object.fromEntries(
    Object.entries(RARE_LIBRARIES).map(([entry, name]) => [name, { entry, ...forNode, alias: {} }]),
  ),
  webview: { entry: 'src/webview/main.ts', platform: 'browser', target: 'es2022' },
};

const copies = {
  'dist/codicon.css': '@vscode/codicons/dist/codicon.css',
  'dist/codicon.ttf': '@vscode/codicons/dist/codicon.ttf',
  'dist/tfjs/tfjs-backend-wasm-simd.wasm': '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm',
};

// Names stay, so that a stack trace in a log can be read.
const small = { minifyWhitespace: true, minifySyntax: true, lineLimit: 200, legalComments: 'none' };

/** Returns the files that went into it. */
async function bundle(name, { entry, precompiled, ...options }) {
  const outfile = `dist/${name}.js`;
  const common = { entryPoints: [entry], outfile, bundle: true, write: false, metafile: true };
  const { outputFiles, metafile } = await build({ ...small, ...options, ...common });
  await (precompiled ? writePrecompiled : writeOutput)(outfile, outputFiles[0].text);
  return Object.keys(metafile.outputs[outfile].inputs);
}

async function copy(to, from) {
  await writeOutput(to, await readFile(from));
  return from;
}

const steps = await Promise.allSettled([
  ...Object.entries(bundles).map(([name, options]) => bundle(name, options)),
  ...Object.entries(copies).map(([to, from]) => copy(to, `node_modules/${from}`)),
  buildGrammars(),
  buildKernel(),
]);
const failures = steps.filter(({ status }) => status === 'rejected');
for (const { reason } of failures) console.error(reason.message);
if (failures.length) process.exitCode = 1;
else await writeNotices(steps.flatMap(({ value }) => value ?? []));
