import * as vscode from 'vscode';
import { register as registerAgentTool } from './agentTool';
import { Navigator } from './editors/navigator';
import { register as registerQuestionAdvice } from './faq/questionAdvice';
import { register as registerIndexCommands } from './indexing/commands';
import { EngineRunner } from './indexing/engineRunner';
import { register as registerPassageLimit } from './indexing/passageLimit';
import { register as registerStatusBar } from './indexing/statusBar';
import { register as registerFaqPicker } from './palette/faqPicker';
import { register as registerSearchPicker } from './palette/searchPicker';
import { register as registerSidebar } from './sidebar/register';

let runner: EngineRunner | undefined;

export function activate(context: vscode.ExtensionContext): void {
  runner = new EngineRunner(context);
  const navigator = new Navigator(context);
  const sidebar = registerSidebar(context, runner, navigator);
  registerSearchPicker(context, runner, navigator, sidebar);
  registerFaqPicker(context, runner, navigator);
  registerQuestionAdvice(context, runner, navigator);
  registerAgentTool(context, runner);
  registerIndexCommands(context, runner);
  registerPassageLimit(context, runner);
  registerStatusBar(context, runner);
  runner.startIfUsedBefore();
}

export async function deactivate(): Promise<void> {
  await runner?.close();
}
