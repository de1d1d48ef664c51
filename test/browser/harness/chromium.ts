import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { REPOSITORY } from './codeServer';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const ON_MACOS = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** An installed Chromium or Chrome, or else Playwright's, fetched into .cache/. It can reach only this machine. */
export async function launchChromium() {
  process.env.PLAYWRIGHT_BROWSERS_PATH ??= join(REPOSITORY, '.cache/playwright');
  const { chromium } = await import('playwright-core');
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((dir) => NAMES.map((name) => join(dir, name)));
  const fetched = chromium.executablePath();
  const installed = [process.env.CHROMIUM_PATH, ...onPath, ON_MACOS, fetched].find((path) => path && existsSync(path));
  if (!installed) {
    spawnSync('npx', ['playwright-core', 'install', '--no-shell', 'chromium'], { cwd: REPOSITORY, stdio: 'inherit' });
    if (!existsSync(fetched)) {
      throw new Error('These tests need Chromium. Install it (apt-get install chromium), or set CHROMIUM_PATH.');
    }
  }
  return chromium.launch({
    executablePath: installed ?? fetched,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-gpu',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}
