// Photographs Gloss at work on the fastify project. Each theme and width goes to .cache/screenshots/, to be looked at
// after a change to the styles, and the manual's pictures go to docs/images/.
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { REPOSITORY } from './harness/codeServer';
import { copyFastify } from './harness/fastify';
import { gitIn } from './harness/git';
import { writeFiles } from './harness/sampleWorkspace';
import { startWorkbench, type Workbench } from './harness/workbench';
import { YARD_ASK, YARD_FILES } from './harness/yardWorkspace';

const THEMES = { light: 'Light Modern', contrast: 'Default High Contrast', dark: 'Dark Modern' };
const WIDTHS = [250, 600];
const QUESTION = 'what happens to open connections on shutdown?';
const FAQ_QUESTION = 'should I use fastify on a serverless platform?';

const dir = realpathSync(mkdtempSync(join(tmpdir(), 'gloss-screenshots-')));

const SCENES: Record<string, (ui: Workbench) => Promise<unknown>> = {
  async results(ui) {
    await ui.searchBox.fill('');
    await ui.sidebar.locator('#welcome dl').waitFor();
    await ui.search(QUESTION);
    await ui.press('ArrowDown');
  },
  async why(ui) {
    await ui.press('?');
    await ui.sidebar.locator('#facts').waitFor();
  },
  async heat(ui) {
    await ui.sidebar.getByText('heat map').click();
    await ui.sidebar.locator('.band').first().waitFor();
  },
  async answer(ui) {
    await ui.search(FAQ_QUESTION);
    await ui.sidebar.getByRole('article').waitFor();
  },
  async steps(ui) {
    await ui.search(YARD_ASK.steps);
    await ui.press('ArrowDown', '?');
    await ui.sidebar.locator('#facts').waitFor();
  },
  async affected(ui) {
    await ui.page.locator('.part.sidebar').getByRole('button', { name: 'Docs Affected by My Changes' }).click();
    await ui.sidebar.locator('.cause:visible').first().waitFor();
  },
  async weak(ui) {
    await ui.search('sourdough starter hydration');
    await ui.sidebar.getByRole('button', { name: 'Filters', exact: true }).click();
    await ui.searchBox.fill('sourdough starter hydration in:oven');
    await ui.sidebar.getByRole('alert').getByText('in:oven').waitFor();
  },
  async welcome(ui) {
    await ui.sidebar.getByRole('button', { name: 'Filters', exact: true }).click();
    await ui.searchBox.fill('');
    await ui.sidebar.getByText(/passages indexed/).waitFor();
  },
};

/** Commits the project, and then renames an option in its code alone. */
function changeCode(folder: string) {
  const git = gitIn(folder);
  writeFiles(folder, { 'docs/FAQ.md': YARD_FILES['docs/FAQ.md'], '.gitignore': '.vscode' });
  git('init');
  git('add', '.');
  git('commit', '--message=Start');
  for (const path of git('grep', '-l', 'pluginTimeout', '--', ':!*.md').trim().split('\n')) {
    const text = readFileSync(join(folder, path), 'utf8');
    writeFiles(folder, { [path]: text.replaceAll('pluginTimeout', 'pluginDeadline') });
  }
}

async function main() {
  const folder = await copyFastify(dir);
  changeCode(folder);
  const settings = { 'editor.wordWrap': 'on', 'editor.stickyScroll.enabled': false, 'git.enabled': true };
  const options = { dir, settings, flags: ['--disable-workspace-trust'] };
  const { workbench: ui, stop } = await startWorkbench(options, {
    deviceScaleFactor: 1.5,
    viewport: { width: 1200, height: 720 },
  });
  const shoot = async (path: string, part = '.monaco-workbench') => {
    await ui.page.mouse.move(0, 0);
    await ui.page.waitForTimeout(1000);
    await ui.page.locator(part).screenshot({ path: join(REPOSITORY, path) });
  };
  try {
    await ui.open(folder);
    await ui.showSidebar();
    await ui.sidebar.getByText(/passages indexed/).waitFor();
    for (const [name, theme] of Object.entries(THEMES)) {
      writeFiles(folder, { '.vscode/settings.json': JSON.stringify({ 'workbench.colorTheme': theme }) });
      await ui.sidebar.locator(`body[data-vscode-theme-id$="${theme}"]`).waitFor();
      for (const width of WIDTHS) {
        await ui.setSidebarWidth(width);
        for (const [scene, stage] of Object.entries(SCENES)) {
          await stage(ui);
          await shoot(`.cache/screenshots/${name}-${width}-${scene}.png`, '.part.sidebar');
        }
      }
      await ui.setSidebarWidth(175);
      await SCENES.results(ui);
      await shoot(`.cache/screenshots/${name}-window.png`);
    }
    await ui.setSidebarWidth(400);
    await SCENES.results(ui);
    await shoot('docs/images/sidebar.png');
    await SCENES.why(ui);
    await shoot('docs/images/why.png', '.part.sidebar');
    await SCENES.affected(ui);
    await ui.press('ArrowDown');
    await shoot('docs/images/affected.png');
    await ui.pick('Search Comments and Docs', QUESTION);
    await ui.quickRows.nth(3).waitFor();
    await shoot('.cache/screenshots/palette.png');
    await ui.press('Escape');
    await ui.pick('Ask the FAQ', FAQ_QUESTION);
    await ui.quickRows.filter({ hasText: 'Answer ·' }).waitFor();
    await shoot('.cache/screenshots/faq.png');
  } finally {
    await stop();
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  }
}

void main();
