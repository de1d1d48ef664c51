import * as vscode from 'vscode';

/** The page holds no workspace text, and may load nothing but the extension's own script, styles and icon font. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri): void {
  const local = (path: string): vscode.Uri => vscode.Uri.joinPath(extensionUri, path);
  const url = (path: string): string => webview.asWebviewUri(local(path)).toString();
  const nonce = crypto.randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource}`,
    `font-src ${webview.cspSource}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const styles = ['dist/codicon.css', 'media/form.css', 'media/results.css', 'media/answer.css', 'media/why.css'];
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [local('dist'), local('media')] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Gloss</title>
    ${styles.map((path) => `<link rel="stylesheet" href="${url(path)}">`).join('\n    ')}
  </head>
  <body>
    <script nonce="${nonce}" src="${url('dist/webview.js')}"></script>
  </body>
</html>`;
}
