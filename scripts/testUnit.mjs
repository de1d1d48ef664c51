// Runs the unit tests. It lists them itself, because neither Node 20 nor Windows' shell expands a glob.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const files = readdirSync('test/unit', { recursive: true })
  .filter((path) => path.endsWith('.test.ts'))
  .map((path) => join('test/unit', path));
const args = ['--import', 'tsx', '--test', '--test-reporter=spec', ...process.argv.slice(2), ...files.sort()];
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
