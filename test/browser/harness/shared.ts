import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { it } from 'node:test';
import { REPOSITORY } from './codeServer';
import { FILES, writeFiles } from './sampleWorkspace';
import { startWorkbench, type Workbench } from './workbench';

export const DIR = realpathSync(mkdtempSync(join(tmpdir(), 'gloss-browser-')));
export const SAMPLE = writeFiles(join(DIR, 'harbor'), FILES);
/** While this file exists, no new parse worker gets going. */
export const HOLD_PARSING = join(DIR, 'hold-parsing');
export const CONNECTION_LOG = join(DIR, 'connections.jsonl');

/** What the sidebar's page has asked for, and the errors that it has thrown. */
export const pageLog = { requests: [] as string[], errors: [] as string[] };

let started: ReturnType<typeof startWorkbench> | undefined;
let openFolder: string | undefined | null = null;

/** One editor serves all tests. No folder is trusted, so every flow is also shown to work in Restricted Mode. */
export function sharedEditor() {
  return (started ??= startWorkbench({
    dir: DIR,
    nodeFlags: ['--require', join(__dirname, 'hostPreload.cjs')],
    env: { CONNECTION_LOG, HOLD_PARSING },
  }).then((editor) => {
    const { page } = editor.workbench;
    page.on('request', (request) => request.frame().parentFrame() && pageLog.requests.push(request.url()));
    page.on('pageerror', ({ stack = '' }) => stack.includes('dist/webview.js') && pageLog.errors.push(stack));
    page.on('dialog', (dialog) => void dialog.accept());
    return editor;
  }));
}

export async function stopSharedEditor() {
  await (await started?.catch(() => undefined))?.stop();
  rmSync(DIR, { recursive: true, force: true, maxRetries: 5 });
}

/** A test of one flow, which starts with no editor open. A failure leaves a screenshot in .cache/test-failures/. */
export function flow(
  name: string,
  run: (workbench: Workbench) => Promise<void>,
  { folder } = { folder: SAMPLE as string | undefined },
) {
  it(name, async () => {
    const { workbench } = await sharedEditor();
    try {
      if (folder !== openFolder) await workbench.open(folder);
      openFolder = folder;
      await workbench.closeEditors();
      await run(workbench);
    } catch (error) {
      const failures = join(REPOSITORY, '.cache/test-failures');
      mkdirSync(failures, { recursive: true });
      await workbench.page.screenshot({ path: join(failures, `${name.replace(/\W+/g, '-')}.png`) });
      openFolder = null;
      throw error;
    }
  });
}

/** Shows the sidebar with no query or filter, once the whole sample is indexed. */
export async function freshSidebar(workbench: Workbench) {
  await workbench.showSidebar();
  await workbench.page.locator('.part.sidebar').getByRole('button', { name: 'Clear Results' }).click();
  await workbench.sidebar.getByText(/passages indexed/).waitFor();
  await workbench.searchBox.click();
}

export function installedDir() {
  return join(
    DIR,
    'extensions',
    readdirSync(join(DIR, 'extensions')).find((name) => name.startsWith('gloss.'))!,
  );
}

/** The order that the installed package's own command line gives, as `path:line`. */
export function rankedByCli(query: string, limit: number): string[] {
  const options = ['--root', SAMPLE, '--cache-dir', join(DIR, 'cli-cache'), '--limit', String(limit), '--json'];
  const json = execFileSync(process.execPath, [join(installedDir(), 'dist/cli.js'), 'search', query, ...options], {
    stdio: 'pipe',
  });
  return JSON.parse(String(json)).hits.map(
    ({ path, cell, startLine }) => `${path}${cell === undefined ? '' : `, cell ${cell + 1}`}:${startLine}`,
  );
}

export async function expectAccessible({ sidebar }: Workbench) {
  const source = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');
  const frame = (await (await sidebar.locator('body').elementHandle())!.ownerFrame())!;
  await frame.evaluate(source);
  const { violations } = await frame.evaluate<import('axe-core').AxeResults>('axe.run(document, { preload: false })');
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`)),
    [],
  );
}
