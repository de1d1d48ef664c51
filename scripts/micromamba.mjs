import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Installs one conda-forge package into `dir`, unless an earlier call finished doing so. */
export function createCondaEnvironment(dir, spec) {
  const finished = join(dir, '.installed');
  if (existsSync(finished)) return;
  console.error(`Installing ${spec} from conda-forge ...`);
  rmSync(dir, { recursive: true, force: true });
  const args = ['create', '--yes', '--quiet', '--prefix', resolve(dir), '--channel', 'conda-forge', spec];
  const { error, status } = spawnSync('micromamba', args, { stdio: ['ignore', 'inherit', 'inherit'] });
  if (error)
    throw new Error(`${spec} is installed with micromamba. Put it on PATH (see https://mamba.readthedocs.io).`);
  if (status !== 0) throw new Error(`micromamba could not install ${spec}.`);
  writeFileSync(finished, spec);
}
