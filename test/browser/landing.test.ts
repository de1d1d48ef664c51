import assert from 'node:assert/strict';
import { join } from 'node:path';
import { eventually } from './harness/eventually';
import { writeFiles } from './harness/sampleWorkspace';
import { DIR, expectAccessible, flow, freshSidebar } from './harness/shared';
import type { Workbench } from './harness/workbench';
import { YARD_ASK as ASK, YARD_FILES } from './harness/yardWorkspace';

const folder = writeFiles(join(DIR, 'yard'), YARD_FILES);
const inYard = (name: string, run: (ui: Workbench) => Promise<void>) => flow(name, run, { folder });
const expectClipboard = (ui: Workbench, text: string) =>
  eventually(async () => assert.equal(await ui.clipboard(), text));

/** What is typed next must reach the file that was being edited. */
async function expectTypingToLand(ui: Workbench) {
  await ui.expectTabs(['wind.py']);
  await ui.expectEditorFocus();
  await ui.page.keyboard.type('zz');
  await ui.page.locator('.editor-instance .view-line', { hasText: 'zzCALM' }).waitFor();
  await ui.run('File: Revert File');
}

export function landing() {
  inYard('the first click on the icon puts the focus in the search box', async (ui) => {
    await ui.openFile('lib/wind.py', 2);
    await ui.activityIcon.click();
    await ui.expectFocus(ui.searchBox);
    await ui.page.keyboard.type(ASK.winch);
    await ui.expectFirst('lib/a.js:250');
  });

  inYard('Escape returns to typing, from the palette and after a click on a result', async (ui) => {
    await ui.openFile('lib/wind.py', 2);
    await ui.pick('Search Comments and Docs', ASK.winch);
    await ui.expectCursor('a.js:250');
    await ui.press('Escape');
    await expectTypingToLand(ui);

    await ui.openFile('lib/wind.py', 2);
    await freshSidebar(ui);
    await ui.search(ASK.winch);
    await ui.results.first().locator('.text').click();
    await ui.expectCursor('a.js:250');
    await ui.press('Escape');
    await expectTypingToLand(ui);
  });

  inYard('a copied link opens its line from a Markdown file in another folder', async (ui) => {
    for (const [query, expected, name] of [
      [ASK.winch, 'a.js:250', 'code'],
      ['call the harbour master.', 'operations.md:62', 'doc'],
    ]) {
      await freshSidebar(ui);
      await ui.search(query);
      await ui.run('Gloss: Copy Result as Markdown Link');
      await eventually(async () => assert.match(await ui.clipboard(), new RegExp(expected.split(':')[0])));
      writeFiles(folder, { [`notes/deep/${name}.md`]: await ui.clipboard() });
      await ui.openFile(`notes/deep/${name}.md`);
      await ui.press('End', 'ArrowLeft', 'ArrowLeft');
      // The Markdown extension finds links some time after a file opens.
      await eventually(async () => {
        await ui.run('Open Link');
        await ui.page.locator('.tab.active', { hasText: expected.split(':')[0] }).waitFor({ timeout: 3000 });
      });
      await ui.expectCursor(expected);
    }
  });

  inYard('copy acts on the highlighted row: a folded copy, or after a right click', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.varnish);
    await ui.press('ArrowDown', 'ArrowRight', 'ArrowDown', 'ControlOrMeta+C');
    await expectClipboard(ui, '[coat](/vendor/paint.js#L3)');
    await ui.results.first().locator('.text').click({ button: 'right' });
    await ui.page.getByRole('menuitem', { name: 'Open to the Side' }).hover();
    await ui.press('Escape');
    await ui.run('Gloss: Copy Result as Markdown Link');
    await expectClipboard(ui, '[coat](/lib/paint.js#L1)');
    await ui.sidebar.locator('.copy-of').click({ button: 'right' });
    await ui.chooseFromMenu('Copy Result as Markdown Link');
    await expectClipboard(ui, '[coat](/vendor/paint.js#L3)');
  });

  inYard('the card keeps steps and tables, explains itself, and its links lead to their places', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.steps);
    const card = ui.sidebar.getByRole('article');
    assert.deepEqual(await card.locator('ol > li > ul > li').allTextContents(), ['its files', 'its database']);
    assert.deepEqual(await card.locator('th').allTextContents(), ['System', 'Folder']);
    await ui.press('ArrowDown', 'ControlOrMeta+C');
    await eventually(async () =>
      assert.match(await ui.clipboard(), /^1\. Stop.*\n2\. .*\n {3}- its files[^]*\| System/),
    );
    await ui.press('?');
    await card.getByRole('group', { name: 'Why this result?' }).getByText('“restore”').waitFor();
    await expectAccessible(ui);
    await ui.press('Escape');

    for (const [name, place] of [
      ['recovery', 'operations.md:60'],
      ['the code', 'a.js:40'],
      ['logs', 'FAQ.md:17'],
    ]) {
      await card.getByRole('link', { name }).click();
      await ui.expectCursor(place);
    }
  });

  inYard('the card and the palette open at the paragraph that matched', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.prefix);
    const card = ui.sidebar.getByRole('article');
    assert.match(await card.locator('.blocks').innerText(), /^In a browser build/);
    await card.getByRole('button', { name: 'Show What Comes Before' }).click();
    assert.match(await card.locator('.blocks').innerText(), /^Write each/);
    await ui.pick('Search Comments and Docs', ASK.prefix);
    await ui.quickRows.filter({ hasText: 'Answer ·' }).filter({ hasText: '…In a browser build' }).waitFor();
    await ui.press('Enter');
    await ui.expectCursor('FAQ.md:28');
  });

  inYard('Find Related starts anywhere in a function, stays with it, and heeds the filters', async (ui) => {
    const expectPlaces = (has: string[], lacks: string[]) =>
      eventually(async () => {
        const places = await ui.places();
        assert.deepEqual(
          [...has, ...lacks].filter((place) => places.includes(place)),
          has,
        );
      });
    await ui.openFile('lib/crane.ts', 6);
    await ui.run('Gloss: Find Related Comments and Docs');
    await ui.sidebar.getByText('Related to lib/crane.ts:2').waitFor();
    await ui.expectFocus(ui.searchBox);
    await ui.press('ArrowUp', 'Enter');
    await ui.expectFocus(ui.results.first());
    await expectPlaces(['docs/crane.md:5', 'lib/wind.py:1'], ['lib/crane.ts:2']);

    await ui.openFile('lib/crane.ts', 1);
    await ui.page.keyboard.insertText('\n\n\n\n\n// Ropes are coiled.\nexport const rope = 1;\n\n');
    await ui.sidebar.getByText('Related to lib/crane.ts:10').waitFor();
    await (await ui.filter('kind')).selectOption('Docs');
    await expectPlaces(['docs/crane.md:5'], ['lib/wind.py:1']);
    await ui.sidebar.getByText('Related to lib/crane.ts:10').waitFor();
    await ui.run('File: Revert File');
  });

  inYard('filters agree with operators, outlast Search in Folder, and can be cleared', async (ui) => {
    const question = 'the crane lifts a hull in calm wind.';
    const expectFolders = (expected: string[]) =>
      eventually(async () => {
        assert.deepEqual([...new Set((await ui.places()).map((place) => place.split('/')[0]))].sort(), expected);
      });
    await freshSidebar(ui);
    await ui.search(`${question} path:lib,docs`);
    await expectFolders(['docs', 'lib']);
    await ui.search(`${question} in:messages path:docs`);
    await ui.sidebar.getByRole('button', { name: 'Clear Filters' }).click();
    await ui.expectResultsFor(question);
    assert.equal(await ui.searchBox.inputValue(), question);
    await (await ui.filter('files to include')).fill('!docs, !notes, !vendor, !*.ipynb');
    await expectFolders(['lib']);

    await (await ui.filter('kind')).selectOption('Docs');
    await (await ui.filter('files to include')).fill('');
    await ui.expectFirst('docs/crane.md:5');
    await ui.run('View: Show Explorer');
    const explorer = ui.page.locator('.explorer-folders-view');
    await explorer.getByRole('treeitem', { name: 'lib', exact: true }).click({ button: 'right' });
    await ui.chooseFromMenu('Search in Folder with Gloss');
    await ui.sidebar.getByText('In lib').waitFor();
    await expectFolders([]);
    assert.equal(await (await ui.filter('kind')).inputValue(), 'doc');
  });

  inYard('a selection is recalled without operators, and a refused one not at all', async (ui) => {
    const selection = 'winch greased in:nowhere';
    writeFiles(folder, { 'short.log': selection, 'long.log': 'word '.repeat(12_000) });
    for (const name of ['short.log', 'long.log']) {
      await ui.openFile(name);
      await ui.press('ControlOrMeta+A');
      await ui.run('Gloss: Search for Selection');
      if (name === 'short.log') await ui.expectResultsFor(selection);
    }
    await ui.sidebar.getByRole('alert').filter({ hasText: 'length limit' }).waitFor();
    assert.deepEqual(await ui.places(), []);
    await ui.pick('Search Comments and Docs', '');
    await eventually(async () => assert.equal((await ui.quickLines())[0], selection));
    await ui.press('Enter');
    await ui.quickRows.filter({ hasText: 'lib/a.js:250' }).click();
    await ui.expectCursor('a.js:250');
  });

  inYard('a hit deep in a Markdown cell is revealed', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.cell);
    await ui.expectFirst('birds.ipynb, cell 1:243');
    await ui.press('ArrowDown', 'Enter');
    const line = ui.page.locator('.notebookOverlay .view-line', { hasText: 'oystercatchers' });
    await eventually(async () => {
      const box = await line.boundingBox();
      assert.ok(box && box.y > 50 && box.y < ui.page.viewportSize()!.height - 30, JSON.stringify(box));
    });
  });

  inYard('an unsaved edit of a notebook keeps the comments of a cell in another language', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.otherLanguage);
    await ui.expectFirst('tides.ipynb, cell 2:1');
    await ui.press('ArrowDown', 'Enter');
    await ui.page.locator('.notebookOverlay .monaco-editor.focused', { hasText: 'sonar' }).waitFor();
    await ui.press('Enter');
    await ui.expectFirst('tides.ipynb, cell 2:2');
    await ui.run('File: Revert File');
  });

  inYard('a narrow sidebar keeps a file name, and high contrast marks the extent of a passage', async (ui) => {
    await freshSidebar(ui);
    await ui.setSidebarWidth(175);
    const isWhole = (node: Element) => {
      const text = document.createRange();
      text.selectNodeContents(node);
      return innerWidth < 180 && text.getBoundingClientRect().width <= node.getBoundingClientRect().width;
    };
    for (const query of [ASK.varnish, ASK.pump]) {
      await ui.search(query);
      await eventually(async () => assert.ok(await ui.results.first().locator('.meta .file').evaluate(isWhole), query));
    }
    await ui.setSidebarWidth(300);

    writeFiles(folder, {
      '.vscode/settings.json': JSON.stringify({ 'workbench.colorTheme': 'Default High Contrast' }),
    });
    await ui.sidebar.locator('body.vscode-high-contrast').waitFor();
    await ui.search(ASK.winch);
    await ui.press('ArrowDown');
    const marks = ui.page.locator('.editor-instance .view-overlays .cdr');
    const barred = () =>
      marks.evaluateAll(
        (nodes) =>
          nodes
            .map((node) => getComputedStyle(node))
            .filter((style) => style.borderLeftWidth === '2px' && /^rgb\(/.test(style.borderLeftColor)).length,
      );
    await eventually(async () => assert.equal(await barred(), 3));
    writeFiles(folder, { '.vscode/settings.json': '{}' });
    await ui.sidebar.locator('body:not(.vscode-high-contrast)').waitFor();
  });

  inYard('after a reload, results can be stepped through before the view is opened', async (ui) => {
    const query = `${ASK.winch} path:lib`;
    await freshSidebar(ui);
    await ui.run('View: Show Explorer');
    await ui.pick('Search Comments and Docs', query);
    await ui.page.locator('.quick-input-titlebar').getByLabel('Show Results in the Sidebar').click();
    await ui.expectResultsFor(query);
    await ui.run('View: Show Explorer');
    await ui.reload(folder, query);
    await ui.run('Gloss: Go to Next Result');
    await ui.expectCursor('a.js:250');
  });

  const twins = writeFiles(join(DIR, 'twins'), {
    'north/app/notes.md': 'The northern buoy is painted red.',
    'south/app/notes.md': 'The southern buoy is painted green.',
    'both.code-workspace': JSON.stringify({ folders: [{ path: 'north/app' }, { path: 'south/app' }] }),
  });
  flow(
    'two folders of one name get two labels',
    async (ui) => {
      await freshSidebar(ui);
      await ui.search('buoy painted.');
      assert.deepEqual((await ui.places()).sort(), ['north/app/notes.md:1', 'south/app/notes.md:1']);
      await ui.results.filter({ hasText: 'south/app' }).locator('.text').click();
      await ui.page.locator('.editor-instance .view-line', { hasText: 'southern' }).waitFor();
    },
    { folder: join(twins, 'both.code-workspace') },
  );
}
