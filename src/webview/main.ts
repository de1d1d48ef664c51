import type { HostMessage, SidebarState } from '../protocol/webview';
import { element } from './dom';
import { post } from './host';
import { Notices } from './notices';
import { ResultList } from './resultList';
import { SearchBox } from './searchBox';

const box: SearchBox = new SearchBox(() => list.focus());
const list: ResultList = new ResultList(() => box.focus());
const notices = new Notices(box);
const scroller = element('div', { class: 'scroller' }, notices.element, list.element);
const context = JSON.stringify({ preventDefaultContextMenuItems: true });
scroller.dataset.vscodeContext = context;
document.body.append(element('main', {}, box.element, scroller));

let shownForm = '';

function draw(state: SidebarState): void {
  box.update(state);
  notices.update(state);
  list.update(state);
  const form = JSON.stringify(state.results?.form);
  if (form !== shownForm) scroller.scrollTop = 0;
  shownForm = form;
}

window.addEventListener('message', ({ data: message }: MessageEvent<HostMessage>) => {
  switch (message.type) {
    case 'state':
      return draw(message.state);
    case 'form':
      return box.setForm(message.form);
    case 'focus':
      return box.focus({ select: true });
    case 'select':
      return list.select(message.key);
    case 'copied':
      list.confirmCopy(message.key);
      return notices.announce('Copied.');
    case 'explanation':
      return list.showExplanation(message.key, message.explanation);
  }
});

// A click on the activity bar's icon gives the page the focus, but no element of it.
window.addEventListener('focus', () => document.activeElement === document.body && box.focus({ select: true }));
window.addEventListener('blur', () => post({ type: 'blur' }));
post({ type: 'ready' });
