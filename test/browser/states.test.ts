import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from './harness/eventually';
import { ASK, FILES, writeFiles } from './harness/sampleWorkspace';
import { DIR, expectAccessible, flow, HOLD_PARSING, installedDir } from './harness/shared';

export function states() {
  flow(
    'without a folder, offers to open one',
    async (ui) => {
      await ui.activityIcon.click();
      await ui.sidebar.getByRole('button', { name: 'Open Folder' }).waitFor();
      await expectAccessible(ui);
      await ui.pick('Search Comments and Docs', ASK.retry);
      await ui.quickRows.filter({ hasText: 'No folder is open.' }).waitFor();
    },
    { folder: undefined },
  );

  const notes = (folder: string, count: number) =>
    Object.fromEntries(Array.from({ length: count }, (_, i) => [`${folder}/${i}.md`, `Crate ${i} is in ${folder}.\n`]));
  const depot = writeFiles(join(DIR, 'depot'), { 'src/server.go': FILES['src/server.go'] });

  flow(
    'shows progress and partial results while it indexes, and offers folders past the passage limit',
    async (ui) => {
      await ui.showSidebar();
      await ui.search(ASK.shutdown);
      await ui.expectFirst('src/server.go:3');

      // The real limit takes minutes to reach, so the installed copy gets a low one.
      const worker = join(installedDir(), 'dist/engineWorker.bundle.js');
      const original = readFileSync(worker, 'utf8');
      const lowered = original.replace(/\b(mostPassages:|MAX_PASSAGES=)\s*6e6\b/g, '$1 50');
      assert.ok(lowered !== original, 'The passage limit should be found in the bundle.');
      try {
        writeFileSync(worker, lowered);
        writeFileSync(HOLD_PARSING, '');
        await ui.reload(depot, ASK.shutdown, () => writeFiles(depot, { ...notes('north', 40), ...notes('south', 40) }));
        await ui.showSidebar();
        await ui.statusItem.filter({ hasText: /indexing \d+%/ }).waitFor();
        await ui.sidebar.getByText(/Indexing: \d+ of \d+ files\. Results may be incomplete\./).waitFor();
        await ui.expectFirst('src/server.go:3');
        await expectAccessible(ui);
      } finally {
        rmSync(HOLD_PARSING, { force: true });
        writeFileSync(worker, original);
      }

      const overLimit = ui.sidebar.getByText('more passages than Gloss takes');
      await overLimit.waitFor();
      await ui.page.locator('.notifications-toasts').getByRole('button', { name: 'Choose Folders...' }).click();
      await ui.quickRows.filter({ hasText: /^south$/ }).click();
      await ui.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).first().click();
      await overLimit.waitFor({ state: 'detached' });
      await ui.searchBox.fill('');
      await ui.sidebar.getByText('40 passages indexed.').waitFor();
    },
    { folder: depot },
  );

  const bare = writeFiles(join(DIR, 'bare'), {
    'main.c': '#include <stdio.h>\n',
    'damaged/model.json': '{',
    '.vscode/settings.json': JSON.stringify({ 'gloss.modelPath': 'damaged' }),
  });

  flow(
    'loads nothing until it is used, and says when a folder has no passages or no FAQ',
    async (ui) => {
      await ui.run('Gloss: Clear Search History');
      await ui.run('Developer: Show Running Extensions');
      await ui.page.locator('.runtime-extensions-editor').getByText('Gloss', { exact: true }).waitFor();
      assert.equal(await ui.statusItem.count(), 0);

      await ui.showSidebar();
      await ui.sidebar.getByText('This workspace has nothing that Gloss can read').waitFor();
      await ui.searchBox.fill(ASK.shutdown);
      await ui.sidebar.getByText('No comments or docs were found').waitFor();
      // The editor's watcher starts some time after a folder opens, and does not say when.
      await eventually(async () => {
        writeFiles(bare, { 'server.go': FILES['src/server.go'] });
        await ui.results.first().waitFor({ timeout: 5000 });
      });
      await ui.expectFirst('server.go:3');

      await ui.pick('Ask the FAQ', '');
      await ui.quickRows.filter({ hasText: 'This workspace has no FAQ.' }).waitFor();
      await ui.typeAndClickAtOnce(ASK.shutdown, 'Search All Comments and Docs');
      await ui.quickRows.filter({ hasText: 'server.go:3' }).waitFor();
      await ui.press('Escape');

      await ui.run('View: Show Explorer');
      await ui.reload(bare, ASK.shutdown);
      await ui.statusItem.getByLabel(/1 passage\./).waitFor();
      assert.deepEqual(readdirSync(bare).sort(), ['.vscode', 'damaged', 'main.c', 'server.go']);
    },
    { folder: bare },
  );

  flow(
    'heeds the model of a workspace only once that is trusted, and then says that it is damaged',
    async (ui) => {
      if (!existsSync(join(bare, 'server.go'))) writeFiles(bare, { 'server.go': FILES['src/server.go'] });
      await ui.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
      await ui.showSidebar();
      await ui.search(ASK.shutdown);
      await ui.expectFirst('server.go:3');

      await ui.run('Workspaces: Manage Workspace Trust');
      await ui.page
        .locator('.workspace-trust-editor')
        .getByRole('button', { name: /^Trust/ })
        .first()
        .click();
      await ui.statusItem.filter({ hasText: 'failed' }).waitFor();
      await ui.sidebar.locator('.banner', { hasText: 'damaged' }).waitFor();
      await eventually(async () => assert.deepEqual(await ui.places(), []));

      writeFiles(bare, { '.vscode/settings.json': '{}' });
      await ui.expectFirst('server.go:3');
    },
    { folder: bare },
  );
}
