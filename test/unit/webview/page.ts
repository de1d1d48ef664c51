import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { EMPTY_FORM } from '../../../src/common/results';
import { response } from '../extension/samples';

const entryPoints = [join(__dirname, '../../../src/webview/main.ts')];
const script = buildSync({ entryPoints, bundle: true, write: false }).outputFiles[0].text;

/** The sidebar's page, with the test in the place of the extension. */
export async function openPage(t) {
  const { Window } = await import('happy-dom');
  const window = new Window();
  t.after(() => window.happyDOM.close());
  const posted = [];
  window.acquireVsCodeApi = () => ({ postMessage: (message) => posted.push(JSON.parse(JSON.stringify(message))) });
  window.eval(script);
  const send = (data: object) => window.dispatchEvent(new window.MessageEvent('message', { data }));
  const all = (selector: string) =>
    [...window.document.querySelectorAll(selector)].filter((node) => !node.closest('[hidden]'));
  return {
    posted,
    send,
    all,
    texts: (selector: string) => all(selector).map((node) => node.textContent),
    press: (selector: string, key: string) =>
      all(selector)[0].dispatchEvent(new window.KeyboardEvent('keydown', { key, bubbles: true })),
    show(results: object, formChange = {}) {
      const form = { ...EMPTY_FORM, ...formChange };
      const status = { state: 'ready', languages: [], passages: 9 };
      const state = {
        history: [{ text: 'earlier' }],
        results: { form, ...response(results) },
        problem: null,
        status,
        rootNames: {},
      };
      send({ type: 'form', form });
      send({ type: 'state', state });
    },
  };
}
