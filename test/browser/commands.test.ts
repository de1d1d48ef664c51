import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from './harness/eventually';
import { ASK, writeFiles } from './harness/sampleWorkspace';
import { flow, freshSidebar, SAMPLE } from './harness/shared';

export function aroundTheSidebar() {
  flow('searches in a folder of the Explorer', async (ui) => {
    await freshSidebar(ui);
    await ui.run('View: Show Explorer');
    await ui.page
      .locator('.explorer-folders-view')
      .getByRole('treeitem', { name: 'docs', exact: true })
      .click({ button: 'right' });
    await ui.chooseFromMenu('Search in Folder with Gloss');
    await ui.sidebar.getByText('In docs').waitFor();
    await ui.search(ASK.retry);
    assert.deepEqual(
      (await ui.places()).filter((place) => !place.startsWith('docs/')),
      [],
    );
    await ui.expectFirst('docs/guide.md:11');
    await ui.sidebar.getByRole('button', { name: 'Remove: In docs' }).click();
    await eventually(async () => assert.ok((await ui.places()).includes('src/retry.ts:4')));
  });

  flow('searches for the selection, without operators', async (ui) => {
    const selection = 'shutdown drains open connections in:nowhere';
    writeFiles(SAMPLE, { 'query.log': selection });
    await ui.openFile('query.log');
    await ui.press('ControlOrMeta+A');
    await ui.run('Gloss: Search for Selection');
    await ui.expectResultsFor(selection);
    await eventually(async () => assert.ok((await ui.places()).includes('src/server.go:3')));
  });

  flow('finds where else the passage at the cursor is explained', async (ui) => {
    await ui.openFile('src/retry.ts', 4);
    await ui.run('Gloss: Find Related Comments and Docs');
    await ui.sidebar.getByText('Related to src/retry.ts:4').waitFor();
    await ui.expectFirst('docs/guide.md:11');
    assert.ok(!(await ui.places()).includes('src/retry.ts:4'));
  });

  flow('renews shown results as files and unsaved text change', async (ui) => {
    await freshSidebar(ui);
    await ui.search('the lighthouse keeper polishes lenses.');
    writeFiles(SAMPLE, { 'docs/lighthouse.md': 'The lighthouse keeper polishes the lenses at dawn.\n' });
    await ui.expectFirst('docs/lighthouse.md:1');
    await ui.openFile('docs/lighthouse.md');
    await ui.press('Enter', 'Enter');
    await ui.expectFirst('docs/lighthouse.md:3');
    await ui.run('File: Revert File');
    await ui.expectFirst('docs/lighthouse.md:1');
    rmSync(join(SAMPLE, 'docs/lighthouse.md'));
    await eventually(async () => assert.doesNotMatch((await ui.places()).join(), /lighthouse/));
  });

  flow('pauses, resumes and rebuilds, with its state in the status bar', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.shutdown);
    await ui.run('Gloss: Pause Indexing');
    await ui.statusItem.filter({ hasText: 'paused' }).waitFor();
    await ui.sidebar.getByText('Indexing is paused. Results may be incomplete.').waitFor();
    await ui.sidebar.getByRole('button', { name: 'Resume' }).click();
    await ui.statusItem.filter({ hasNotText: /paused|indexing/ }).waitFor();

    await ui.run('Gloss: Pause Indexing');
    await ui.statusItem.filter({ hasText: 'paused' }).click();
    await ui.quickRows.filter({ hasText: 'Rebuild Index' }).click();
    await ui.statusItem
      .filter({ hasNotText: /paused|indexing/ })
      .getByLabel(/passages.*The model runs on \w/)
      .waitFor();
    await ui.search(ASK.eviction);
    await ui.expectFirst('src/cache.py:3');
  });

  flow('lists skipped files with their reasons, and keeps a log', async (ui) => {
    await freshSidebar(ui);
    await ui.run('Gloss: Show Skipped Files');
    await ui.quickRows
      .filter({ hasText: 'docs/broken.md' })
      .filter({ hasText: /binary/i })
      .waitFor();
    await ui.press('Escape');
    await ui.run('Gloss: Show Log');
    await ui.page.locator('.part.panel .view-line', { hasText: '[info]' }).first().waitFor();
    await ui.run('View: Toggle Panel Visibility');
  });

  flow('narrows the index to chosen folders', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.retry);
    await ui.run('Gloss: Choose Folders to Index...');
    await ui.quickRows.locator('.label-name').getByText('docs', { exact: true }).click();
    await ui.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).first().click();
    const settings = join(SAMPLE, '.vscode/settings.json');
    await eventually(async () => {
      assert.deepEqual(JSON.parse(readFileSync(settings, 'utf8')), { 'gloss.include': ['docs/**'] });
      assert.deepEqual(
        (await ui.places()).filter((place) => !place.startsWith('docs/')),
        [],
      );
    });
    writeFiles(SAMPLE, { '.vscode/settings.json': '{}' });
    await eventually(async () => assert.ok((await ui.places()).includes('src/retry.ts:4')));
  });
}
