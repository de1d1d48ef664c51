import * as vscode from 'vscode';
import { register as registerAgentTool } from './agentTool';
import { Navigator } from './editors/navigator';
import { register as registerQuestionAdvice } from './faq/questionAdvice';
import { register as registerIndexCommands } from './indexing/commands';
import { Indexer } from './indexing/indexer';
import { register as registerPassageLimit } from './indexing/passageLimit';
import { register as registerStatusBar } from './indexing/statusBar';
import { register as registerFaqPicker } from './palette/faqPicker';
import { register as registerSearchPicker } from './palette/searchPicker';
import { register as registerSidebar } from './sidebar/register';

let indexer: Indexer | undefined;

export function activate(context: vscode.ExtensionContext): void {
  indexer = new Indexer(context);
  const navigator = new Navigator(context);
  const sidebar = registerSidebar(context, indexer, navigator);
  registerSearchPicker(context, indexer, navigator, sidebar);
  registerFaqPicker(context, indexer, navigator);
  registerQuestionAdvice(context, indexer, navigator);
  registerAgentTool(context, indexer);
  registerIndexCommands(context, indexer);
  registerPassageLimit(context, indexer);
  registerStatusBar(context, indexer);
  indexer.startIfUsedBefore();
}

export async function deactivate(): Promise<void> {
  await indexer?.close();
}
