import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { REPOSITORY } from './codeServer';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const ON_MACOS = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** An installed Chromium or Chrome, fetched first if there is none. It can reach only this machine. */
export async function launchChromium() {
  process.env.PLAYWRIGHT_BROWSERS_PATH ??= join(REPOSITORY, '.cache/playwright');
  const { chromium } = await import('playwright-core');
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((dir) => NAMES.map((name) => join(dir, name)));
  const places = [process.env.CHROMIUM_PATH, ...onPath, ON_MACOS, chromium.executablePath()];
  const find = () => places.find((path) => path && existsSync(path));

  // Root on Debian is a container or CI, which also lacks the libraries that Playwright's build needs.
  if (!find() && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    install('apt-get', 'update', '-qq');
    install('apt-get', 'install', '-qq', '--yes', '--no-install-recommends', 'chromium', 'fonts-dejavu-core');
  }
  if (!find()) install('npx', 'playwright-core', 'install', '--no-shell', 'chromium');
  if (!find()) throw new Error('These tests need Chromium, and could not fetch it. Install it, or set CHROMIUM_PATH.');

  return chromium.launch({
    executablePath: find(),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-gpu',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

function install(command: string, ...args: string[]) {
  console.error(`Fetching Chromium: ${command} ${args.join(' ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  spawnSync(command, args, { cwd: REPOSITORY, env, stdio: ['ignore', 'ignore', 'inherit'] });
}
