import assert from 'node:assert/strict';
import { eventually } from './harness/eventually';
import { ASK, MARKUP_FILE } from './harness/sampleWorkspace';
import { flow, freshSidebar, rankedByCli } from './harness/shared';
import type { Workbench } from './harness/workbench';

const SEARCH = 'Search Comments and Docs';

const expectTop = (ui: Workbench, line: string) =>
  eventually(async () => assert.equal((await ui.quickLines())[0], line));

export function palette() {
  flow('opens by its key, searches as you type, and Enter opens the line', async (ui) => {
    await ui.openFile('src/constants.ts');
    await ui.press('ControlOrMeta+Shift+Alt+F');
    await ui.quickTitle.filter({ hasText: SEARCH }).waitFor();
    await ui.quickRows.filter({ hasText: 'Type a question.' }).waitFor();
    await ui.page.keyboard.type(ASK.shutdown);
    await expectTop(ui, 'Shutdown | src/server.go:3');
    await ui.press('Enter');
    await ui.expectEditorFocus();
    await ui.expectCursor('server.go:3');
    await eventually(async () => assert.ok((await ui.markedInEditor()).includes('drain')));
  });

  flow('keeps the order of the model, though some titles match the input', async (ui) => {
    await freshSidebar(ui);
    const expected = rankedByCli('telemetry ', 20).slice(0, 6);
    await ui.pick(SEARCH, 'telemetry ');
    await eventually(async () => {
      const places = (await ui.quickLines()).map((line) => line.split(' | ')[1]);
      assert.deepEqual(places.filter((place) => place?.startsWith('releases/')).slice(0, 6), expected);
    });
    assert.equal(await ui.quickRows.locator('.highlight').count(), 0);
  });

  flow('previews the active result, and Escape puts the editor back', async (ui) => {
    await ui.openFile('src/cache.py', 5);
    await ui.openFile('src/constants.ts', 150);
    await ui.pick(SEARCH, ASK.shutdown);
    await ui.expectCursor('server.go:3');
    await ui.quickInput.fill(ASK.eviction);
    await ui.expectCursor('cache.py:3');
    await ui.press('Escape');
    await ui.expectTabs(['cache.py', 'constants.ts']);
    await ui.expectCursor('constants.ts:150');
    await ui.page.locator('.tab', { hasText: 'cache.py' }).click();
    await ui.expectCursor('cache.py:5');
    assert.deepEqual(await ui.markedInEditor(), []);
  });

  flow('takes an early Enter for the best new result, and an early click for the row that was clicked', async (ui) => {
    await ui.pick(SEARCH, ASK.proxy);
    await expectTop(ui, 'Proxies | docs/guide.md:7');
    await ui.quickInput.fill(ASK.shutdown);
    await ui.press('Enter');
    await ui.expectEditorFocus();
    await ui.expectCursor('server.go:3');

    await ui.pick(SEARCH, ASK.proxy);
    await expectTop(ui, 'Proxies | docs/guide.md:7');
    const place = (await ui.quickLines())[1].split(' | ')[1];
    await ui.typeAndClickAtOnce(ASK.shutdown, place);
    await ui.expectEditorFocus();
    await ui.expectCursor(place.split('/').at(-1)!);
  });

  flow('hands its results to the sidebar', async (ui) => {
    await ui.run('View: Show Explorer');
    await ui.pick(SEARCH, ASK.proxy);
    await expectTop(ui, 'Proxies | docs/guide.md:7');
    await ui.page.locator('.quick-input-titlebar').getByLabel('Show Results in the Sidebar').click();
    await ui.expectResultsFor(ASK.proxy);
    await ui.expectFirst('docs/guide.md:7');
    assert.equal(await ui.searchBox.inputValue(), ASK.proxy);
    await ui.expectTabs([]);
  });

  flow('hints at a malformed filter in place of the last results, and shows icon syntax as text', async (ui) => {
    await ui.pick(SEARCH, 'the quokka writes in comments.');
    await expectTop(ui, `quokka | ${MARKUP_FILE}:1`);
    assert.equal(await ui.quickRows.locator('.codicon-zap, .codicon-bug').count(), 0);
    await ui.quickInput.fill('the quokka in:$(zap)');
    await eventually(async () => {
      const [hint, ...others] = await ui.quickLines();
      assert.match(hint, /in:\$\(zap\)/);
      assert.deepEqual(others, []);
    });
  });
}
