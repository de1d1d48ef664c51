#!/usr/bin/env -S node --import tsx
// Stands in for VS Code's executable under @vscode/test-electron: it takes the same arguments, and runs the tests in
// code-server's extension host.
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { launchChromium } from '../browser/harness/chromium';
import { startCodeServer } from '../browser/harness/codeServer';

const TIME_LIMIT_MS = 20 * 60_000;

async function launch() {
  const { values, positionals } = parseArgs({ strict: false });
  const dir = dirname(String(values['user-data-dir']));
  const server = await startCodeServer({ dir, flags: ['--disable-workspace-trust'] });
  const browser = await launchChromium();
  const editorLog: string[] = [];
  let code = 1;
  try {
    const page = await browser.newPage();
    const remote = (path: unknown) => `vscode-remote://${new URL(server.url).host}${path}`;
    const payload = ['extensionDevelopmentPath', 'extensionTestsPath'].map((name) => [name, remote(values[name])]);
    const query = new URLSearchParams({ workspace: positionals[0], payload: JSON.stringify(payload) });
    const { promise: exitCode, exit, fail } = exitWithin(TIME_LIMIT_MS);
    page.on('crash', () => fail(new Error('The page crashed.')));
    await page.exposeFunction('codeAutomationLog', (type: string, args: unknown[]) =>
      type === 'info' ? console.log(...args) : editorLog.push(`${type}: ${args.join(' ').slice(0, 300)}`),
    );
    await page.exposeFunction('codeAutomationExit', exit);
    await page.goto(`${server.url}/?${query.toString().replaceAll('+', '%20')}`, { timeout: TIME_LIMIT_MS });
    return (code = await exitCode);
  } finally {
    if (code !== 0) console.error(`The editor's last messages:\n${editorLog.slice(-20).join('\n')}`);
    await browser.close();
    await server.stop();
  }
}

function exitWithin(milliseconds: number) {
  let exit!: (code: number) => void;
  let fail!: (error: Error) => void;
  const promise = new Promise<number>((resolve, reject) => ([exit, fail] = [resolve, reject]));
  setTimeout(() => fail(new Error('The tests did not end in time.')), milliseconds).unref();
  return { promise, exit, fail };
}

void launch().then((code) => process.exit(code));
