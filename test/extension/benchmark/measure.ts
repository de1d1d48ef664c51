import { execFile } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import * as vscode from 'vscode';
import { watchGlossTurns } from './turns';
import { ask, DIR, expectWordAt, extension } from '../suite/gloss';

const IDLE_MS = 15_000;
const KEYSTROKE_MS = 80;
const QUESTIONS = ['how does the garbage collector decide when to start', 'why is a closed connection reused'];

/** Another process writes them, as git would. */
const WRITE_FILES = "for (let i = 1; i <= 5000; i++) fs.writeFileSync(i + '.md', `The note of crate${i}x is here.`)";

const command = vscode.commands.executeCommand;

/** The editor calls this in its extension host. */
export async function run() {
  await extension.activate();
  await delay(IDLE_MS);
  console.log("| While | Gloss's longest turn, ms | Longest stall by anyone, ms | CPU of the host, % of a core |");
  console.log('| --- | ---: | ---: | ---: |');
  await measureIdle('idle, before first use');
  await measure('indexing from cold', async () => {
    // An agent's call waits only so long, and then says that it is behind.
    while ((await ask(QUESTIONS[0])).startsWith('Indexing is still under way'));
  });
  await command('gloss.searchInSidebar');
  await measure('searching in the sidebar at each keystroke', async () => {
    for (const question of QUESTIONS) await type(question, (text) => command('gloss.searchInSidebar', text));
  });
  await measure('stepping through ten results', async () => {
    for (let step = 0; step < 10; step++) await command('gloss.nextResult');
  });
  await measure('searching in the palette and the FAQ', async () => {
    for (const name of ['gloss.search', 'gloss.askFaq']) {
      await command(name, name === 'gloss.search' ? QUESTIONS[0] : '');
      await delay(2000);
      await command('workbench.action.closeQuickOpen');
    }
  });
  await measure('typing a comment', async () => {
    const editor = vscode.window.activeTextEditor!;
    await type(`// ${QUESTIONS[1]}`, (text) =>
      editor.edit((edit) => edit.insert(new vscode.Position(0, text.length - 1), text.at(-1)!)),
    );
    await ask(QUESTIONS[1]);
  });
  await command('workbench.action.revertAndCloseActiveEditor');
  const cwd = join(DIR, 'notes');
  mkdirSync(cwd);
  vscode.workspace.updateWorkspaceFolders(1, 0, { uri: vscode.Uri.file(cwd) });
  await delay(5000);
  await measure('5,000 files appear', async () => {
    await promisify(execFile)(process.execPath, ['-e', WRITE_FILES], { cwd, env: { ELECTRON_RUN_AS_NODE: '1' } });
    await expectWordAt('crate5000x', `${join(cwd, '5000.md')}:1`);
  });
  await delay(IDLE_MS);
  await measureIdle('idle, with the sidebar open');
}

async function type(text: string, onKeystroke: (typed: string) => Thenable<unknown>) {
  for (let length = 1; length <= text.length; length++) {
    await Promise.all([onKeystroke(text.slice(0, length)), delay(KEYSTROKE_MS)]);
  }
}

/** The monitors' own timers would be most of the CPU that an idle host uses, so they get a wait of their own. */
async function measureIdle(name: string) {
  const cpu = await cpuShareOf(() => delay(IDLE_MS));
  const stop = await watchGlossTurns();
  await delay(IDLE_MS);
  console.log(`| ${name} | ${(await stop()).toFixed(0)} | | ${cpu} |`);
}

async function measure(name: string, work: () => Promise<unknown>) {
  const stop = await watchGlossTurns();
  const loop = monitorEventLoopDelay({ resolution: 1 });
  loop.enable();
  // The monitor misses a stall before its first tick.
  await delay(10);
  const cpu = await cpuShareOf(work);
  loop.disable();
  console.log(`| ${name} | ${(await stop()).toFixed(0)} | ${(loop.max / 1e6).toFixed(0)} | ${cpu} |`);
}

async function cpuShareOf(work: () => Promise<unknown>) {
  const [start, before] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(before);
  return ((user + system) / (performance.now() - start) / 10).toFixed(1);
}
