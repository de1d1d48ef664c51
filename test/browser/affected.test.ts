import assert from 'node:assert/strict';
import { join } from 'node:path';
import { eventually } from './harness/eventually';
import { gitIn } from './harness/git';
import { writeFiles } from './harness/sampleWorkspace';
import { DIR, expectAccessible, flow } from './harness/shared';

const COMMAND = 'Gloss: Docs Affected by My Changes';

const pump = (name: string) => `export function ${name}(tank) {\n  return tank.empty();\n}\n`;
const valve = (name: string) => `export function ${name}(pipe) {\n  return pipe.shut();\n}\n`;

const folder = writeFiles(join(DIR, 'pumps'), {
  '.vscode/settings.json': JSON.stringify({ 'git.enabled': true }),
  'src/pump.ts': pump('drainBilgeTank'),
  'src/valve.ts': valve('closeSeaValve'),
  'docs/pump.md': '# Pump\n\nCall `drainBilgeTank` once a day.\n',
  'docs/valve.md': '# Valve\n\nCall `closeSeaValve` before a storm.\n',
});

const git = gitIn(folder);

export function affected() {
  flow(
    'lists the docs that changes made wrong, under each change',
    async (ui) => {
      await ui.run(COMMAND);
      await ui.page.locator('.notifications-toasts').getByText('trust this workspace').waitFor();
      await ui.run('Workspaces: Manage Workspace Trust');
      await ui.page
        .locator('.workspace-trust-editor')
        .getByRole('button', { name: /^Trust/ })
        .first()
        .click();
      await ui.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor({ state: 'detached' });
      await ui.press('Escape');
      await ui.closeEditors();
      // The Git extension starts some time after the workspace is trusted.
      await eventually(async () => {
        await ui.run(COMMAND);
        await ui.page.locator('.notifications-toasts').getByText('no Git repository').waitFor({ timeout: 3000 });
      });

      git('init', '--initial-branch=main');
      git('add', '.');
      git('commit', '--message=Start');
      git('switch', '--create', 'topic');
      writeFiles(folder, { 'src/valve.ts': valve('sealHullValve') });
      git('commit', '--all', '--message=Rename');
      await ui.open(folder);
      await ui.page.locator('.statusbar-item', { hasText: 'topic' }).first().waitFor();

      const choose = async (label: string) => {
        await ui.run(COMMAND);
        await ui.quickRows.filter({ hasText: label }).click();
      };
      const outdated = () => ui.results.filter({ hasText: 'Still named in' }).locator('.meta .place').allTextContents();
      const expectOutdated = (places: string[]) =>
        eventually(async () => assert.deepEqual((await outdated()).sort(), places));
      await choose('Uncommitted Changes');
      await ui.sidebar.getByText('There are no changes to check.').waitFor();

      // The list follows the repository. A new page is part of the change, and so is not listed.
      writeFiles(folder, {
        'src/pump.ts': pump('emptyHold'),
        'docs/new.md': '# New\n\nOnce there was `drainBilgeTank`.\n',
      });
      git('add', 'src/pump.ts');
      await choose('Uncommitted Changes');
      await expectOutdated(['docs/pump.md:3']);
      assert.ok(!(await ui.places()).includes('docs/new.md:3'));
      assert.match(await ui.results.first().locator('.cause').innerText(), /drainBilgeTank[^]*pump\.ts/);
      await expectAccessible(ui);
      await ui.results.first().locator('.cause').getByRole('button').click();
      await ui.expectCursor('pump.ts:1');

      await choose('main');
      await ui.sidebar.getByText('Changes since main').waitFor();
      await expectOutdated(['docs/pump.md:3', 'docs/valve.md:3']);
      const [first, second] = await ui.places();
      await ui.expectFocus(ui.searchBox);
      await ui.press('ArrowDown', 'ControlOrMeta+C');
      await ui.expectCursor(first.replace('docs/', ''));
      await eventually(async () => assert.ok((await ui.clipboard()).includes(`(/${first.split(':')[0]}?plain=1#L3)`)));
      await ui.run('Gloss: Go to Next Result');
      await ui.expectCursor(second.replace('docs/', ''));

      writeFiles(folder, { 'docs/valve.md': '# Valve\n\nCall `sealHullValve` before a storm.\n' });
      await expectOutdated(['docs/pump.md:3']);
    },
    { folder },
  );
}
