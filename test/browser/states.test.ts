import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ASK, FILES, writeFiles } from './harness/sampleWorkspace';
import { DIR, expectAccessible, flow } from './harness/shared';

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

  const bare = writeFiles(join(DIR, 'bare'), {
    'main.c': 'int main(void) { return 0; }\n',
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
      await ui.sidebar.getByText('This workspace has no comments or docs').waitFor();
      await ui.searchBox.fill(ASK.shutdown);
      await ui.sidebar.getByText('No comments or docs were found').waitFor();
      writeFiles(bare, { 'server.go': FILES['src/server.go'] });
      await ui.expectFirst('server.go:3');

      await ui.pick('Ask the FAQ', ASK.shutdown);
      await ui.quickRows.filter({ hasText: 'This workspace has no FAQ.' }).waitFor();
      await ui.quickRows.filter({ hasText: 'Search All Comments and Docs' }).click();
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
      await ui.page.locator('.workspace-trust-editor').getByRole('button', { name: /^Trust/ }).first().click();
      await ui.statusItem.filter({ hasText: 'failed' }).waitFor();
      await ui.sidebar.locator('.banner', { hasText: 'damaged' }).waitFor();
      assert.deepEqual(await ui.places(), []);

      writeFiles(bare, { '.vscode/settings.json': '{}' });
      await ui.expectFirst('server.go:3');
    },
    { folder: bare },
  );
}
