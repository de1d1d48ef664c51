#!/usr/bin/env node
import { CommanderError } from 'commander';
import { messageOf } from '../common/errors';
import { ERROR, OK } from './exitStatus';
import { createProgram } from './program';
import { OutputClosed, tell } from './streams';

// The process is left to end by itself, since `process.exit` would cut off output that a pipe has not yet taken.
createProgram((status) => (process.exitCode = status))
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof OutputClosed) return;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? OK : ERROR;
    if (!(error instanceof CommanderError)) tell(`error: ${messageOf(error)}`);
  });
