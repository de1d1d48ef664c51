// Builds tfjs-node's native binding, which `npm ci` skips so that the rest of the project never depends on it.
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createCondaEnvironment } from './conda.mjs';
import { installSystemPackages, runs } from './systemPackages.mjs';

const tfjsNode = resolve('node_modules/@tensorflow/tfjs-node');
const libtensorflow = resolve('.cache/libtensorflow');
const binding = join(tfjsNode, 'lib/napi-v8/tfjs_binding.node');

function loads() {
  return spawnSync(process.execPath, ['-e', 'require(process.argv[1])', binding]).status === 0;
}

function run(command, args, env = {}) {
  return spawnSync(command, args, { cwd: tfjsNode, encoding: 'utf8', env: { ...process.env, ...env } });
}

function runOwnInstaller() {
  const result = run(process.execPath, ['scripts/install.js']);
  // On Windows the library must lie beside the binding, and the installer may put it in another N-API version's folder.
  const dll = join(tfjsNode, 'deps/lib/tensorflow.dll');
  if (existsSync(dll) && existsSync(binding)) copyFileSync(dll, join(dirname(binding), 'tensorflow.dll'));
  return result;
}

function buildOnCondaForge() {
  console.error('Its own installer failed, so it is built on the library from conda-forge.');
  if (!['c++', 'make', 'python3'].every((program) => runs(program))) installSystemPackages('compiler');
  // Later versions need a newer libstdc++ than Debian 12 has.
  createCondaEnvironment(libtensorflow, 'libtensorflow ==2.13.1 cpu*');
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
  let attempt = runOwnInstaller();
  if (!loads() && process.platform !== 'win32') attempt = buildOnCondaForge();
  if (!loads()) {
    console.error(
      `${attempt.stdout}${attempt.stderr}\ntfjs-node did not build. It needs a C++ compiler, make and Python.`,
    );
    process.exit(1);
  }
}
