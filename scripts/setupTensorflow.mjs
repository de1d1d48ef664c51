// Builds tfjs-node's native binding, which `npm ci` skips so that the rest of the project never depends on it.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createCondaEnvironment } from './micromamba.mjs';

const tfjsNode = resolve('node_modules/@tensorflow/tfjs-node');
const libtensorflow = resolve('.cache/libtensorflow');

function loads() {
  const binding = join(tfjsNode, 'lib/napi-v8/tfjs_binding.node');
  return spawnSync(process.execPath, ['-e', 'require(process.argv[1])', binding]).status === 0;
}

function run(command, args, env = {}) {
  return spawnSync(command, args, { cwd: tfjsNode, encoding: 'utf8', env: { ...process.env, ...env } });
}

function buildOnCondaForge() {
  // Later versions need a newer libstdc++ than Debian 12 has.
  createCondaEnvironment(libtensorflow, 'libtensorflow=2.13.1=cpu*');
  rmSync(join(tfjsNode, 'deps'), { recursive: true, force: true });
  mkdirSync(join(tfjsNode, 'deps'));
  for (const folder of ['include', 'lib']) symlinkSync(join(libtensorflow, folder), join(tfjsNode, 'deps', folder));
  // Node's own headers, where it has them, spare node-gyp a download.
  const nodeDir = dirname(dirname(process.execPath));
  const env = existsSync(join(nodeDir, 'include/node/node_api.h')) ? { npm_config_nodedir: nodeDir } : {};
  return run('npx', ['node-pre-gyp', 'install', '--build-from-source'], env);
}

if (!loads()) {
  console.error('Setting up @tensorflow/tfjs-node ...');
  run(process.execPath, ['scripts/install.js']);
  if (!loads()) {
    console.error('Its prebuilt library could not be fetched; building on the one from conda-forge.');
    const { stderr } = buildOnCondaForge();
    if (!loads()) {
      console.error(`${stderr}\ntfjs-node did not build. It needs a C++ compiler, make and Python.`);
      process.exit(1);
    }
  }
}
