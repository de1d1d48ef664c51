import assert from 'node:assert/strict';
import { eventually } from './harness/eventually';
import { ASK, MARKUP, MARKUP_FILE } from './harness/sampleWorkspace';
import { expectAccessible, flow, freshSidebar, rankedByCli, SAMPLE } from './harness/shared';

export function sidebar() {
  flow('lists results in the order of the model, and a click opens one at its line', async (ui) => {
    await freshSidebar(ui);
    await expectAccessible(ui);
    await ui.search(ASK.eviction);
    assert.deepEqual(await ui.places(), rankedByCli(ASK.eviction, 20));

    const first = ui.results.first();
    const shown = await first.locator('.title, .meta .place, .kind').allTextContents();
    assert.deepEqual(shown, ['evict_thumbnails', 'src/cache.py:3', 'comment']);
    assert.ok((await first.locator('mark').allTextContents()).includes('Thumbnails'));
    await first.locator('.text').click();
    await ui.expectCursor('cache.py:3');
    await eventually(async () => assert.ok((await ui.markedInEditor()).includes('Thumbnails')));
    await expectAccessible(ui);

    await ui.search(ASK.proxy);
    assert.deepEqual(await first.locator('.title, .trail').allTextContents(), ['Proxies', 'Guide › Network']);
  });

  flow('searches as you type, and keeps the element of a result that stays', async (ui) => {
    await freshSidebar(ui);
    await ui.search('thumbnails evic');
    await ui.expectFirst('src/cache.py:3');
    const before = (await ui.results.first().elementHandle())!;
    await ui.page.keyboard.type('ted from');
    await ui.expectResultsFor('thumbnails evicted from');
    assert.ok(await before.evaluate((node) => node.isConnected));
  });

  flow('works by keyboard: preview, Escape, Enter, beside, next and previous', async (ui) => {
    await ui.openFile('src/constants.ts', 150);
    await freshSidebar(ui);
    await ui.search('telemetry dashboard chart.');
    const [first, second] = (await ui.places()).map((place) => place.replace('releases/', ''));

    await ui.press('ArrowDown');
    await ui.expectCursor(first);
    await ui.press('ArrowDown');
    await ui.expectCursor(second);
    await ui.expectFocus(ui.results.nth(1));
    await ui.press('Escape');
    await ui.expectFocus(ui.searchBox);
    await ui.press('Escape');
    await ui.expectTabs(['constants.ts']);
    await ui.expectCursor('constants.ts:150');
    await ui.expectEditorFocus();

    await ui.run('Gloss: Go to Previous Result');
    await ui.expectCursor(first);
    await ui.run('Gloss: Go to Next Result');
    await ui.expectCursor(second);

    await ui.showSidebar();
    await ui.press('ArrowDown', 'Home', 'Enter');
    await ui.expectCursor(first);
    await ui.expectEditorFocus();
    await ui.showSidebar();
    await ui.press('ArrowDown', 'ArrowDown', 'ControlOrMeta+Enter');
    await ui.page
      .locator('.editor-group-container')
      .nth(1)
      .locator('.tab', { hasText: second.split(':')[0] })
      .waitFor();
  });

  flow('folds copies under their source', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.checksum);
    assert.deepEqual(
      (await ui.places()).filter((place) => place.includes('checksum')),
      ['src/checksum.ts:1'],
    );
    await ui.sidebar.getByRole('button', { name: '+1 copy' }).click();
    await ui.sidebar.getByRole('treeitem', { name: /^Also at vendor\/archive\/ ?checksum\.ts ?:1$/ }).click();
    await ui.page.locator('.monaco-breadcrumbs', { hasText: 'vendor' }).waitFor();
    await expectAccessible(ui);
  });

  flow('says when nothing matches well, and offers Find in Files', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.nonsense);
    await ui.sidebar.getByText(/(Nothing matches well|No results)\. Try other words, or a text search/).waitFor();
    await ui.sidebar.getByRole('button', { name: 'Find in Files' }).click();
    const searchView = ui.page.locator('.search-view .search-container textarea');
    await eventually(async () => assert.equal(await searchView.inputValue(), ASK.nonsense));
  });

  flow('filters by controls and by operators', async (ui) => {
    const expectOnly = (pattern: RegExp, first: string) =>
      eventually(async () => {
        const places = await ui.places();
        assert.deepEqual([places[0], places.filter((place) => !pattern.test(place))], [first, []]);
      });
    await freshSidebar(ui);
    await ui.search(`${ASK.retry} in:docs`);
    await expectOnly(/\.(md|ipynb)/, 'docs/guide.md:11');
    await ui.search(`${ASK.retry} path:src/**`);
    await expectOnly(/^src\//, 'src/retry.ts:4');

    await ui.search(ASK.retry);
    await ui.filter('kind');
    const control = (label: string) => ui.sidebar.getByLabel(label, { exact: true });
    await control('kind').selectOption('Docs');
    await expectOnly(/\.(md|ipynb)/, 'docs/guide.md:11');
    await control('kind').selectOption('All kinds');
    await control('language').selectOption('typescript');
    await expectOnly(/\.ts:/, 'src/retry.ts:4');
    await control('language').selectOption('All languages');
    await control('files to include').fill('docs, *.{go,py}');
    await expectOnly(/^docs\/|\.(go|py):/, 'docs/guide.md:11');
    await control('files to include').fill('');
    await control('files to exclude').fill('docs');
    await expectOnly(/^(?!docs)/, 'src/retry.ts:4');
    await expectAccessible(ui);
    await ui.sidebar.getByRole('button', { name: 'Filters', exact: true }).click();
  });

  flow('finds exact terms first, forgives a typo, and takes all that is no operator as text', async (ui) => {
    await freshSidebar(ui);
    for (const [query, first] of [
      ['max_retries', 'src/limits.py:4'],
      ['ECONNRESET', 'src/limits.py:7'],
      ['v2.1.0', 'src/limits.py:7'],
      ['thumbnials evicted.', 'src/cache.py:3'],
      ['corporate proxy -race https://example.com/a:b', 'docs/guide.md:7'],
      [`Bug report:\n${'thumbnails are evicted from the cache too early and\n'.repeat(34)}`, 'src/cache.py:3'],
    ]) {
      await ui.search(query);
      assert.equal((await ui.places())[0], first, query);
    }
  });

  flow('does not let one file crowd out another', async (ui) => {
    await freshSidebar(ui);
    await ui.search('mooring buoy anchored.');
    assert.ok((await ui.places()).slice(0, 10).includes('docs/winter.md:3'));
  });

  flow('opens the cell of a notebook', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.notebook);
    await ui.expectFirst('analysis.ipynb, cell 3:2');
    await ui.press('ArrowDown', 'Enter');
    await ui.expectTabs(['analysis.ipynb']);
    const cell = ui.page.locator('.notebookOverlay .monaco-editor.focused', { hasText: 'penguin' });
    // The status bar gives no line in a notebook.
    const topOf = async (locator) => Math.round((await locator.first().boundingBox()).y);
    const line = cell.locator('.view-line', { hasText: 'penguin' });
    await eventually(async () => assert.equal(await topOf(cell.locator('.cursor')), await topOf(line)));
  });

  flow('gives a hint for a malformed filter, in place of the last results', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.shutdown);
    await ui.searchBox.fill(`${ASK.shutdown} in:nowhere`);
    await ui.sidebar.getByRole('alert').filter({ hasText: 'in:nowhere' }).waitFor();
    assert.deepEqual(await ui.places(), []);
    await expectAccessible(ui);
    await ui.searchBox.fill('word '.repeat(5000));
    await ui.sidebar.getByRole('alert').filter({ hasText: 'length limit' }).waitFor();
    await ui.searchBox.fill(`${ASK.shutdown} path:src/{a`);
    await ui.sidebar.getByRole('alert').filter({ hasText: 'src/{a' }).waitFor();
    await ui.search('"connections drain shutdown"');
    await ui.sidebar.locator('#outcome .note').waitFor();
    await ui.expectFirst('src/server.go:3');
    await ui.searchBox.fill('"connections drain shutdown" in:');
    await ui.sidebar.locator('#outcome .note').waitFor({ state: 'detached' });
  });

  flow('explains a result in a few lines, above a folded heat map', async (ui) => {
    await freshSidebar(ui);
    await ui.search('thumbnails evicted.');
    await ui.press('ArrowDown', '?');
    const why = ui.sidebar.getByRole('group', { name: 'Why this result?' });
    await why.getByText('Found: “thumbnails”, “evicted”').waitFor();
    assert.match(await why.innerText(), /Score \d\.\d\d:\s+\+\d\.\d\d\s+for /);
    assert.ok((await why.boundingBox())!.height < 300);
    await why.getByText('heat map').click();
    await why.locator('.band .cell.pooled').first().waitFor();
    const words = await why.locator('.band').first().locator('.word').allTextContents();
    const columns = await why.locator('.column').allTextContents();
    assert.deepEqual(words.slice(0, 2), ['thumbnails', 'evicted']);
    assert.ok(columns.includes('hour'));
    assert.equal(await why.locator('.band .cell').count(), words.length * columns.length);
    await expectAccessible(ui);
    await ui.press('Escape');
    await why.waitFor({ state: 'detached' });
    await ui.expectFocus(ui.results.first());
  });

  flow('shows more, and copies a result as a link', async (ui) => {
    await freshSidebar(ui);
    await ui.search('telemetry dashboard chart.');
    const firstPage = await ui.places();
    assert.equal(firstPage.length, 20);
    await ui.sidebar.getByRole('button', { name: 'Show More' }).click();
    await ui.results.nth(27).waitFor();
    assert.deepEqual((await ui.places()).slice(0, 20), firstPage);

    await ui.search(ASK.shutdown);
    await ui.results.first().hover();
    await ui.sidebar.getByRole('button', { name: 'Copy as Markdown Link' }).first().click();
    await eventually(async () => assert.equal(await ui.clipboard(), '[Shutdown](/src/server.go#L3)'));
    await ui.search(ASK.eviction);
    await ui.results.first().click({ button: 'right' });
    await ui.chooseFromMenu('Copy Result as Markdown Link');
    await eventually(async () => assert.equal(await ui.clipboard(), '[evict\\_thumbnails](/src/cache.py#L3)'));
  });

  flow('shows markup as text', async (ui) => {
    await freshSidebar(ui);
    await ui.search('quokka <img src=x> writes.');
    await ui.expectFirst(`${MARKUP_FILE}:1`);
    assert.match(await ui.results.first().locator('.text').innerText(), /\$\(zap\)/, MARKUP);
    assert.equal(await ui.sidebar.locator('img, [href]:not(link), .codicon-zap, .codicon-bug').count(), 0);
    const policy = await ui.sidebar.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute('content');
    assert.match(policy!, /^default-src 'none'; script-src 'nonce-[^' ]+';(?!.*unsafe)/);
  });

  flow('keeps its history and its search when hidden and when the window reloads', async (ui) => {
    await freshSidebar(ui);
    for (const query of [ASK.eviction, ASK.shutdown]) {
      await ui.search(query);
      await ui.press('Enter');
    }
    await ui.press('ArrowUp');
    await ui.expectResultsFor(ASK.eviction);
    await ui.press('ArrowDown');
    await ui.expectResultsFor(ASK.shutdown);

    await ui.run('View: Show Explorer');
    await ui.activityIcon.click();
    await ui.expectFocus(ui.searchBox);
    await ui.expectFirst('src/server.go:3');

    await ui.reload(SAMPLE, ASK.shutdown);
    await ui.showSidebar();
    await ui.expectFirst('src/server.go:3');
    assert.equal(await ui.searchBox.inputValue(), ASK.shutdown);
    await ui.searchBox.fill('');
    await ui.sidebar.getByRole('button', { name: ASK.eviction }).click();
    await ui.expectFirst('src/cache.py:3');
  });
}
