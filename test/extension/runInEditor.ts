import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { QUIET_SETTINGS, REPOSITORY } from '../browser/harness/codeServer';
import { writeFiles } from '../browser/harness/sampleWorkspace';

interface Run {
  /** A module that exports `run`, which the extension host calls. */
  entry: string;
  /** Fills an empty folder, which the module finds in GLOSS_TEST_DIR, and returns the folder to open. */
  prepare(dir: string): Promise<string>;
}

/** Runs a module inside a real editor that has this checkout as its extension. */
export async function runInEditor({ entry, prepare }: Run) {
  // The name is short because VS Code opens a socket in it, and macOS allows such a path only 103 bytes.
  const dir = realpathSync.native(mkdtempSync(join(tmpdir(), 'gloss-')));
  // Only a module inside the extension's folder gets the extension's own `vscode`.
  mkdirSync(join(REPOSITORY, '.cache'), { recursive: true });
  const outfile = join(mkdtempSync(join(REPOSITORY, '.cache/extension-tests-')), 'main.js');
  try {
    await build({ entryPoints: [entry], outfile, bundle: true, platform: 'node', packages: 'external' });
    // In a workspace file, folders can be added without a restart of the extension host.
    writeFiles(dir, {
      'test.code-workspace': JSON.stringify({ folders: [{ path: await prepare(dir) }] }),
      'data/User/settings.json': JSON.stringify(QUIET_SETTINGS),
    });
    await runTests({
      vscodeExecutablePath: (await desktopEditor()) ?? join(__dirname, 'codeServerLauncher.ts'),
      extensionDevelopmentPath: REPOSITORY,
      extensionTestsPath: outfile,
      extensionTestsEnv: { GLOSS_TEST_DIR: dir, XDG_CACHE_HOME: join(dir, 'cache') },
      launchArgs: [
        join(dir, 'test.code-workspace'),
        `--user-data-dir=${join(dir, 'data')}`,
        `--extensions-dir=${join(dir, 'extensions')}`,
      ],
    });
  } finally {
    for (const path of [dir, join(outfile, '..')]) rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Undefined where VS Code has no screen to open on, or cannot be downloaded. */
async function desktopEditor() {
  if (process.env.GLOSS_TEST_EDITOR === 'desktop') return downloadAndUnzipVSCode();
  const hasScreen = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (!hasScreen || process.env.GLOSS_TEST_EDITOR === 'code-server') return undefined;
  return downloadAndUnzipVSCode().catch((error) => {
    console.error(`Desktop VS Code could not be downloaded (${error.message}), so code-server stands in.`);
    return undefined;
  });
}
