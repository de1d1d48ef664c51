import * as vscode from 'vscode';
import { messageOf } from '../common/errors';
import { inert } from './inertText';

/** Registers each handler as `gloss.NAME`. A failure is shown as a notification. */
export function registerCommands(
  context: vscode.ExtensionContext,
  handlers: Record<string, (...args: never[]) => unknown>,
): void {
  for (const [name, handler] of Object.entries(handlers)) {
    const run = async (...args: never[]): Promise<void> => {
      try {
        await handler(...args);
      } catch (error) {
        showError(error);
      }
    };
    context.subscriptions.push(vscode.commands.registerCommand(`gloss.${name}`, run));
  }
}

export function showError(error: unknown): void {
  void vscode.window.showErrorMessage(inert(messageOf(error)));
}

export async function openFolder(): Promise<void> {
  const macDesktop = process.platform === 'darwin' && vscode.env.uiKind === vscode.UIKind.Desktop;
  await vscode.commands.executeCommand(`workbench.action.files.${macDesktop ? 'openFileFolder' : 'openFolder'}`);
}

export async function findInFiles(query: string): Promise<void> {
  await vscode.commands.executeCommand('workbench.action.findInFiles', { query, isRegex: false, triggerSearch: true });
}
