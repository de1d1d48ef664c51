import * as vscode from 'vscode';
import type { QuestionAdvice } from '../../protocol/faq';
import type { Hit } from '../../protocol/search';
import { describePlace, titleOf } from '../../common/results';
import { registerCommands } from '../commands';
import type { Navigator } from '../editors/navigator';
import { type EngineRunner, onDidChangeAnswers } from '../indexing/engineRunner';
import { inert } from '../inertText';
import { fileOf, rootNames, uriOf } from '../roots';
import { Timer } from '../timer';

/** A format without a language extension opens as plain text. */
const DOCUMENTS = ['markdown', 'mdx', 'restructuredtext', 'asciidoc', 'plaintext', 'html'];
const TYPING_PAUSE_MS = 800;

/**
 * Helps the author of a document: a CodeLens where a question is answered elsewhere, and a hint where it repeats
 * another. Both are worked out in a pause of typing, and only where Gloss is in use.
 */
export function register(context: vscode.ExtensionContext, runner: EngineRunner, navigator: Navigator): void {
  const diagnostics = vscode.languages.createDiagnosticCollection('gloss');
  const lensesChanged = new vscode.EventEmitter<void>();
  const lenses = new WeakMap<vscode.TextDocument, vscode.CodeLens[]>();
  let inFlight: AbortController | undefined;

  const advise = async (document: vscode.TextDocument, signal: AbortSignal): Promise<void> => {
    const file = fileOf(document.uri);
    if (!file || !DOCUMENTS.includes(document.languageId)) return;
    const settings = vscode.workspace.getConfiguration('gloss.faq', document);
    const [wantsLenses, wantsHints] = [settings.get('codeLens'), settings.get('duplicateHints')];
    const version = document.version;
    const found = wantsLenses || wantsHints ? await (await runner.use()).adviseOnQuestions(file, signal) : [];
    if (signal.aborted || document.version !== version || document.isClosed) return;
    const advice = found.filter(({ line }) => line <= document.lineCount);
    diagnostics.set(document.uri, wantsHints ? advice.flatMap((item) => hintFor(document, item)) : []);
    const hadLenses = Boolean(lenses.get(document)?.length);
    lenses.set(document, wantsLenses ? advice.flatMap((item) => lensFor(document, item)) : []);
    if (hadLenses || lenses.get(document)?.length) lensesChanged.fire();
  };

  const timer = new Timer(TYPING_PAUSE_MS, () => {
    inFlight?.abort();
    const { signal } = (inFlight = new AbortController());
    // A failure of the engine shows in the status bar; advice has nothing to add to that.
    for (const { document } of vscode.window.visibleTextEditors) advise(document, signal).catch(() => undefined);
  });
  const schedule = (): void => void (runner.started && timer.restart());

  registerCommands(context, { openPassage: (hit: Hit) => navigator.show(hit, 'open') });
  context.subscriptions.push(
    diagnostics,
    lensesChanged,
    timer,
    vscode.languages.registerCodeLensProvider(DOCUMENTS, {
      onDidChangeCodeLenses: lensesChanged.event,
      provideCodeLenses: (document) => lenses.get(document) ?? [],
    }),
    onDidChangeAnswers(runner, schedule),
    vscode.window.onDidChangeVisibleTextEditors(schedule),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('gloss.faq') && schedule()),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => diagnostics.delete(uri)),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (!DOCUMENTS.includes(document.languageId)) return;
      lenses.set(document, contentChanges.reduce(shifted, lenses.get(document) ?? []));
      schedule();
    }),
  );
}

function lensFor(document: vscode.TextDocument, { line, coveredBy }: QuestionAdvice): vscode.CodeLens[] {
  if (!coveredBy) return [];
  const title = inert(`Answered in ${describePlace(coveredBy, rootNames())}: ${titleOf(coveredBy)}`);
  const command = { title, command: 'gloss.openPassage', arguments: [coveredBy] };
  return [new vscode.CodeLens(document.lineAt(line - 1).range, command)];
}

function hintFor(document: vscode.TextDocument, { line, duplicateOf, likely }: QuestionAdvice): vscode.Diagnostic[] {
  if (!duplicateOf) return [];
  // Nothing tells which of the two was written first, so neither is called the copy.
  const finding = likely ? 'This is likely the same question as' : 'The same question is also asked';
  const message = `${finding} in ${describePlace(duplicateOf, rootNames())}: “${duplicateOf.title}”`;
  const hint = new vscode.Diagnostic(
    document.lineAt(line - 1).range,
    inert(message),
    likely ? vscode.DiagnosticSeverity.Hint : vscode.DiagnosticSeverity.Information,
  );
  const other = new vscode.Location(uriOf(duplicateOf), new vscode.Position(duplicateOf.startLine - 1, 0));
  hint.source = 'Gloss';
  hint.relatedInformation = [new vscode.DiagnosticRelatedInformation(other, 'The other question')];
  return [hint];
}

/** Keeps lenses on their questions while lines are added or removed above them, so that nothing jumps. */
function shifted(lenses: vscode.CodeLens[], change: vscode.TextDocumentContentChangeEvent): vscode.CodeLens[] {
  if (lenses.length === 0) return lenses;
  const added = change.text.split('\n').length - 1 - (change.range.end.line - change.range.start.line);
  return lenses.map((lens) => {
    if (lens.range.start.isBefore(change.range.end)) return lens;
    const line = lens.range.start.line + added;
    return new vscode.CodeLens(new vscode.Range(line, 0, line, 0), lens.command);
  });
}
