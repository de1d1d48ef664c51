import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { GlossError } from '../../common/errors';
import { BUILT_DATA_DIR } from '../data/public/build';

/** Runs a benchmark's command. Bad input gets its message without a stack, and exit status 2. */
export function runCommand<Options>(command: Command, run: (options: Options) => Promise<void>): void {
  command.exitOverride(({ exitCode }) => process.exit(exitCode && 2));
  run(command.parse().opts() as Options).catch((error: unknown) => {
    console.error(error instanceof GlossError ? error.message : error);
    process.exitCode = 2;
  });
}

/** npm runs scripts in the package's folder, but a path is typed from where the user stands. */
export function typedPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? '', path);
}

export function dataOption(): Option {
  return new Option('--data <dir>', 'a copy of the public data')
    .argParser(typedPath)
    .default(BUILT_DATA_DIR, 'built from its sources, in .cache');
}

/** An option that takes some of `choices`, repeated or with commas. Undefined when it is not given. */
export function listOption(flags: string, description: string, choices: string[]): Option {
  return new Option(flags, `${description}: ${choices.join(', ')}`).argParser((value, before: string[] = []) => {
    const names = value.split(',').map((name) => name.trim());
    if (names.every((name) => choices.includes(name))) return [...before, ...names];
    throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
  });
}

export function count(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError('It must be a whole number above 0.');
}
