import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { folderWith } from '../workspace/folders';

export const CLI = require.resolve('#dist/cli.js');
export const cacheDir = folderWith();

/** Starts the built command in a folder. */
export function start(cwd, [command, ...args]) {
  return spawn(process.execPath, [CLI, command, '--cache-dir', cacheDir, ...args], { cwd });
}

export async function gloss(cwd, args, input = '') {
  const child = start(cwd, args);
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const lines = () => stdout.split('\n').slice(0, -1);
  return { status, stdout, stderr, lines, json: () => lines().map((line) => JSON.parse(line)) };
}

export const HIT_FIELDS = 'root path startLine endLine kind language title trail text score matches alsoAt'.split(' ');

export const PROJECT = {
  'src/retry.ts':
    '\n// Failed uploads are retried twice, with a growing pause between attempts.\nfunction retry() {}\n',
  'docs/guide.md': '# Guide\n\n## Hooks\n\nPass --no-verify to skip the commit hooks on a slow laptop.\n',
  'docs/storage.md': '# Storage\n\nThumbnails are kept on disk for thirty days after the uploads finish.\n',
};

export const FAQ = `# FAQ

## How do I reset my password?

Open the account page and choose Reset password. A link to reset it arrives by mail.

    app reset-password --user NAME

## Which databases are supported?

PostgreSQL and SQLite are supported, and others need a driver.

## Can I run the server behind a proxy?

Yes. Set the trusted proxy address so that forwarded headers are believed.

## Where are the log files stored?

Logs are written to the state folder and rotated every night.

## Is there a dark theme?

Choose it under Appearance in the preferences window.

## Will there be a mobile app?
`;

/** A change whose new side is `PROJECT`. */
export const DIFF = `diff --git a/src/retry.ts b/src/retry.ts
--- a/src/retry.ts
+++ b/src/retry.ts
@@ -3 +3 @@
-function retryUpload() {}
+function retry() {}
`;
