import type { PageMessage } from '../protocol/webview';

declare function acquireVsCodeApi(): { postMessage(message: PageMessage): void };

const api = acquireVsCodeApi();

export function post(message: PageMessage): void {
  api.postMessage(message);
}
