import assert from 'node:assert/strict';
import { eventually } from './harness/eventually';
import { ASK, writeFiles } from './harness/sampleWorkspace';
import { expectAccessible, flow, freshSidebar, SAMPLE } from './harness/shared';

export function code() {
  flow('a symbol shows its code, which unfolds, stays text and hides a credential', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.backup);
    await ui.expectFirst('src/backup.ts:1');
    const first = ui.results.first();
    const lines = first.locator('.code code');
    assert.deepEqual(await first.locator('.title, .kind').allTextContents(), ['schedulePeriodicBackup', 'symbol']);
    assert.equal(await first.locator('.head .codicon-symbol-method').count(), 1);
    assert.deepEqual(await lines.locator('mark').allTextContents(), ['schedulePeriodicBackup']);
    assert.equal(await lines.count(), 2);

    await first.getByRole('button', { name: 'Unfold the Code' }).click();
    await lines.getByText('<img src=x onerror=alert(1)>').waitFor();
    assert.equal(await lines.count(), 6);
    assert.doesNotMatch(await first.innerText(), /zqxhunter2pw/);
    assert.equal(await ui.sidebar.locator('img').count(), 0);
    await ui.expectTabs([]);
    await expectAccessible(ui);

    await ui.searchBox.click();
    await ui.press('ArrowDown', 'ArrowLeft');
    assert.equal(await lines.count(), 2);
    await ui.press('ArrowRight');
    assert.equal(await lines.count(), 6);
    await ui.press('Enter');
    await ui.expectCursor('backup.ts:1');
  });

  flow('a pasted error finds its message, and a paragraph brings its command', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.quota);
    await ui.expectFirst('src/backup.ts:4');
    assert.equal(await ui.results.first().locator('.kind').innerText(), 'message');
    assert.match(await ui.results.first().locator('.code').innerText(), /throw new Error/);
    await ui.search(ASK.migrations);
    await ui.expectFirst('docs/upgrade.md:3');
    assert.equal(await ui.results.first().locator('.code pre').innerText(), 'harbor migrate --all');

    await ui.pick('Search Comments and Docs', ASK.quota);
    await ui.quickRows.first().filter({ hasText: 'src/backup.ts:4' }).locator('.codicon-quote').waitFor();
    await ui.press('Enter');
    await ui.expectCursor('backup.ts:4');
  });

  flow('the kind filter narrows to code, and the setting turns it off', async (ui) => {
    const expectKinds = (expected: string[]) =>
      eventually(async () => {
        assert.deepEqual([...new Set(await ui.results.locator('.kind').allTextContents())].sort(), expected);
      });
    await freshSidebar(ui);
    await ui.search('backup bucket quota.');
    await (await ui.filter('kind')).selectOption('Messages');
    await expectKinds(['message']);
    await (await ui.filter('kind')).selectOption('Symbols');
    await eventually(async () => assert.ok(!(await ui.places()).includes('src/backup.ts:4')));
    await ui.expectFirst('src/backup.ts:1');
    await (await ui.filter('kind')).selectOption('Code');
    const expectBackup = (expected: string[]) =>
      eventually(async () => {
        assert.deepEqual((await ui.places()).filter((place) => place.startsWith('src/backup')).sort(), expected);
      });
    await expectBackup(['src/backup.ts:1', 'src/backup.ts:4']);

    await (await ui.filter('kind')).selectOption('All kinds');
    writeFiles(SAMPLE, { '.vscode/settings.json': JSON.stringify({ 'gloss.searchCode': false }) });
    await expectBackup([]);
    writeFiles(SAMPLE, { '.vscode/settings.json': '{}' });
    await expectBackup(['src/backup.ts:1', 'src/backup.ts:4']);
  });
}
