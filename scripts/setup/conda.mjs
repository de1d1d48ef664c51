import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { installSystemPackages, runs } from './systemPackages.mjs';

/** Debian has no micromamba. This is the conda project's own installer, and PyPI has it. */
const RATTLER = 'py-rattler==0.30.0';
const RATTLER_DIR = resolve('.cache/rattler');

/** Installs one conda-forge package into `dir`, unless an earlier call finished doing so. */
export function createCondaEnvironment(dir, spec) {
  const finished = join(dir, '.installed');
  if (existsSync(finished)) return;
  console.error(`Installing ${spec} from conda-forge ...`);
  rmSync(dir, { recursive: true, force: true });
  if (!runs('micromamba')) installSystemPackages('micromamba');
  const installed = runs('micromamba')
    ? succeeds('micromamba', ['create', '--yes', '--quiet', '--prefix', resolve(dir), '--channel', 'conda-forge', spec])
    : installWithRattler(resolve(dir), spec);
  if (!installed)
    throw new Error(`${spec} could not be installed. That takes a connection, and micromamba or Python 3.10 with pip.`);
  writeFileSync(finished, spec);
}

function installWithRattler(dir, spec) {
  if (!runs('python3', '-m', 'pip')) installSystemPackages('pip');
  return (
    succeeds('python3', ['-m', 'pip', 'install', '--quiet', '--upgrade', '--target', RATTLER_DIR, RATTLER]) &&
    succeeds('python3', ['scripts/setup/installCondaPackage.py', spec, dir], { PYTHONPATH: RATTLER_DIR })
  );
}

function succeeds(program, args, env = {}) {
  return (
    spawnSync(program, args, { stdio: ['ignore', 'inherit', 'inherit'], env: { ...process.env, ...env } }).status === 0
  );
}
