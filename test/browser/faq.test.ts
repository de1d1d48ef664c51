import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from './harness/eventually';
import { ASK, writeFiles } from './harness/sampleWorkspace';
import { expectAccessible, flow, freshSidebar, SAMPLE } from './harness/shared';

export function faq() {
  flow('Ask the FAQ browses all entries, answers, and says when it has no answer', async (ui) => {
    await freshSidebar(ui);
    await ui.pick('Ask the FAQ', '');
    await eventually(async () => {
      const lines = (await ui.quickLines()).map((line) => line.split(':').at(-1));
      assert.deepEqual(lines, ['3', '17', '21', '25', '29']);
    });
    await ui.quickInput.fill(ASK.nonsense);
    await eventually(async () => assert.equal((await ui.quickLines())[0], 'The FAQ has no answer to that.'));
    await ui.quickInput.fill(ASK.password);
    await eventually(async () => assert.equal((await ui.quickLines())[0], `${ASK.password} | Answer · docs/FAQ.md:3`));
    await ui.press('Enter');
    await ui.expectCursor('FAQ.md:5');
  });

  flow('a confident match is a card, which is safe, unfolds, links and copies', async (ui) => {
    await freshSidebar(ui);
    await ui.search(ASK.password);
    const card = ui.sidebar.getByRole('article');
    assert.equal(await card.getByRole('heading').innerText(), ASK.password);
    assert.equal(await card.locator('strong').innerText(), 'Forgot password');
    assert.deepEqual(await card.getByRole('link').allTextContents(), ['the guide', 'the site']);
    assert.equal(await card.locator('img, script, [href]').count(), 0);
    assert.doesNotMatch(await card.innerText(), /audit trail/);
    await card.getByRole('button', { name: 'Show Whole Answer' }).click();
    await card.getByText('audit trail').waitFor();
    await expectAccessible(ui);

    await card.getByRole('button', { name: 'Copy the Answer' }).click();
    const reply =
      /^To reset a forgotten password[^]*Source: \[How do I reset a forgotten password\?\]\(\/docs\/FAQ\.md\?plain=1#L3\)$/;
    await eventually(async () => assert.match(await ui.clipboard(), reply));
    await card.getByRole('button', { name: 'FAQ.md' }).click();
    await ui.expectCursor('FAQ.md:5');
    await card.getByRole('link', { name: 'the guide' }).click();
    await ui.expectTabs(['FAQ.md', 'guide.md']);

    await ui.search(ASK.shutdown);
    assert.equal(await card.count(), 0);
  });

  flow('a CodeLens leads to an answer elsewhere, and a hint marks a repeated question', async (ui) => {
    const draft = '# FAQ\n\n## How do I delete my account permanently?\n\nTo be written.\n\n';
    writeFiles(SAMPLE, { 'docs/draft.md': draft });
    await freshSidebar(ui);
    await ui.openFile('docs/draft.md', 7);
    await ui.page.keyboard.insertText('## Which operating systems are supported?\n\nLinux, macOS and Windows.');
    const hint = ui.page.locator('.editor-instance .squiggly-info');
    const lens = ui.page.locator('.codelens-decoration a', { hasText: 'docs/guide.md:17' });
    await hint.waitFor();
    await lens.waitFor();
    await ui.run('Go to Next Problem (Error, Warning, Info)');
    await ui.page.locator('.marker-widget', { hasText: 'also asked in docs/FAQ.md:17' }).waitFor();
    await ui.press('Escape');

    const off = { 'gloss.faq.codeLens': false, 'gloss.faq.duplicateHints': false };
    writeFiles(SAMPLE, { '.vscode/settings.json': JSON.stringify(off) });
    await hint.waitFor({ state: 'detached' });
    await lens.waitFor({ state: 'detached' });
    writeFiles(SAMPLE, { '.vscode/settings.json': '{}' });
    await ui.run('File: Revert File');
    await lens.click();
    await ui.expectCursor('guide.md:17');
    rmSync(join(SAMPLE, 'docs/draft.md'));
  });
}
