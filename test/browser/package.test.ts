import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { ASK } from './harness/sampleWorkspace';
import { CONNECTION_LOG, flow, freshSidebar, installedDir, pageLog, sharedEditor } from './harness/shared';

/** How ELF, Mach-O (thin and fat) and PE files begin. */
const NATIVE = /^(7f454c46|c[ef]faedfe|cafebabe|4d5a)/;

export function thePackage() {
  it('is at most 25 MB, and holds no native code', async () => {
    const { vsix } = await sharedEditor();
    assert.ok(statSync(vsix).size <= 25e6, `${statSync(vsix).size} bytes`);
    const paths = readdirSync(installedDir(), { recursive: true }).map((path) => join(installedDir(), String(path)));
    const files = paths.filter((path) => statSync(path).isFile());
    assert.ok(files.some((path) => path.endsWith('weights.bin')));
    assert.deepEqual(
      files.filter((path) => NATIVE.test(readFileSync(path).toString('hex', 0, 4))),
      [],
    );
  });

  flow('has made no connection, and its page has thrown no error', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.shutdown);
    const entries = readFileSync(CONNECTION_LOG, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    assert.deepEqual(new Set(entries.map(({ watching }) => watching).filter(Boolean)), new Set(['host', 'worker']));
    assert.deepEqual(
      entries.filter(({ attempt }) => attempt),
      [],
    );

    // The editor's service worker answers for `vscode-resource` addresses, from the extension's folder.
    const isLocal = (url: string) =>
      /^(127\.0\.0\.1|.*\.vscode-resource\.vscode-cdn\.net)$/.test(new URL(url).hostname);
    assert.ok(pageLog.requests.some((url) => url.endsWith('dist/webview.js')));
    assert.deepEqual(
      pageLog.requests.filter((url) => url.startsWith('http') && !isLocal(url)),
      [],
    );
    assert.deepEqual(pageLog.errors, []);
  });
}
