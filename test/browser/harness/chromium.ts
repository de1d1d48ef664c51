import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { installSystemPackages } from '../../../scripts/setup/systemPackages.mjs';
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

  // Ubuntu's package is a stub for a snap, which does not run in a container.
  if (!find() && !runsOnUbuntu()) installSystemPackages('chromium');
  if (!find()) {
    const args = ['playwright-core', 'install', '--with-deps', '--no-shell', 'chromium'];
    spawnSync('npx', args, { cwd: REPOSITORY, stdio: 'inherit' });
  }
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

function runsOnUbuntu() {
  return existsSync('/etc/os-release') && /^ID=ubuntu$/m.test(readFileSync('/etc/os-release', 'utf8'));
}
