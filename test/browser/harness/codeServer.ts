import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createCondaEnvironment } from '../../../scripts/setup/conda.mjs';

export const REPOSITORY = resolve(__dirname, '../../..');
const HOME = join(REPOSITORY, '.cache/code-server');

/** Built-in extensions that start servers or go online. Git and Markdown stay, since Gloss works with them. */
const BUSY_EXTENSIONS = [
  ...['typescript', 'json', 'html', 'css', 'php'].map((language) => `${language}-language-features`),
  ...['github', 'github-authentication', 'microsoft-authentication', 'npm', 'emmet', 'merge-conflict'],
];

/** An editor that is quiet, and that does nothing of its own accord. */
export const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'git.enabled': false,
  'editor.minimap.enabled': false,
  'editor.cursorBlinking': 'solid',
  'workbench.reduceMotion': 'on',
  'editor.quickSuggestions': { other: 'off' },
  'extensions.ignoreRecommendations': true,
  'extensions.autoCheckUpdates': false,
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.banner': 'never',
  'telemetry.telemetryLevel': 'off',
};

export interface ServerOptions {
  /** An empty folder for all that the server and Gloss write. */
  dir: string;
  vsix?: string;
  settings?: object;
  flags?: string[];
  nodeFlags?: string[];
  env?: Record<string, string>;
}

/** Starts the real workbench and Node extension host, on a free port of this machine. */
export async function startCodeServer({ dir, vsix, settings, flags = [], nodeFlags = [], env }: ServerOptions) {
  if (process.platform === 'win32') throw new Error('code-server does not run on Windows. Run this in WSL.');
  createCondaEnvironment(HOME, 'code-server');
  for (const name of BUSY_EXTENSIONS) {
    rmSync(join(HOME, 'share/code-server/lib/vscode/extensions', name), { recursive: true, force: true });
  }
  mkdirSync(join(dir, 'data/User'), { recursive: true });
  writeFileSync(join(dir, 'data/User/settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));

  const node = join(HOME, 'bin/node');
  const args = [
    join(HOME, 'share/code-server/out/node/entry.js'),
    `--config=${join(dir, 'config.yaml')}`,
    `--user-data-dir=${join(dir, 'data')}`,
    `--extensions-dir=${join(dir, 'extensions')}`,
  ];
  const environment = {
    // Inside an editor's terminal, these would hand the command to that editor.
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(VSCODE_|CODE_SERVER_|PORT$)/.test(name))),
    EXTENSIONS_GALLERY: '{}',
    VSCODE_OPTIONS: 'enable-smoke-test-driver',
    HOME: dir,
    XDG_CACHE_HOME: join(dir, 'cache'),
    XDG_CONFIG_HOME: join(dir, 'config'),
    XDG_DATA_HOME: join(dir, 'share'),
    ...env,
  };
  if (vsix) {
    const install = spawnSync(node, [...args, '--install-extension', vsix], { env: environment, encoding: 'utf8' });
    if (install.status !== 0) throw new Error(`Could not install ${vsix}:\n${install.stdout}${install.stderr}`);
  }

  const serve = ['--auth=none', '--bind-addr=127.0.0.1:0', '--ignore-last-opened', '--disable-proxy'];
  const offline = ['--disable-telemetry', '--disable-update-check'];
  const server = spawn(node, [...nodeFlags, ...args, ...serve, ...offline, ...flags], {
    env: environment,
    detached: true,
  });
  const exited = once(server, 'exit');
  const kill = () => server.exitCode === null && server.signalCode === null && process.kill(-server.pid!, 'SIGKILL');
  process.once('exit', kill);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

  let output = '';
  const url = await new Promise<string>((found, reject) => {
    const read = (chunk: Buffer) => {
      output += chunk;
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(output);
      if (address) found(address[1]);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    exited.then(() => reject(new Error(`code-server stopped:\n${output}`)), reject);
  });
  return {
    url,
    async stop() {
      kill();
      await exited;
    },
  };
}
