import * as vscode from 'vscode';
import { plainAnswer } from '../../present/agentText';
import { messageOf } from '../../common/errors';
import type { Hit } from '../../protocol/search';
import { ANSWER_KEY, keyOf, keyOfHit, linkKind, titleOf } from '../../common/results';
import type { HostMessage, OpenMode } from '../../protocol/webview';
import { bestParagraph, type Target } from '../editors/highlights';
import type { Navigator } from '../editors/navigator';
import { fileOf, uriOf } from '../roots';
import { linkTo } from './links';
import type { SearchModel } from './searchModel';

/** What can be done with a result, from the page or by a command. Without a key, it is the active result. */
export class ResultActions {
  private activeKey?: string;

  constructor(
    private readonly model: SearchModel,
    private readonly navigator: Navigator,
    private readonly post: (message: HostMessage) => void,
  ) {}

  forgetActive(): void {
    this.activeKey = undefined;
  }

  async open(mode: OpenMode, key = this.defaultKey()): Promise<void> {
    const target = this.targetOf(key);
    if (!target) return;
    this.activeKey = key;
    if (this.model.results) this.model.remember(this.model.results.form.query);
    await this.navigator.show(target, mode);
  }

  /** Goes to the next or previous result, around the ends. */
  async step(direction: 1 | -1): Promise<void> {
    const keys = this.keys();
    const index = keys.indexOf(this.activeKey ?? '');
    const key = keys.at(index < 0 && direction < 0 ? -1 : (index + direction) % keys.length);
    if (key === undefined) return;
    this.post({ type: 'select', key });
    await this.open('show', key);
  }

  async explain(key = this.defaultKey()): Promise<void> {
    const hit = this.hitOf(key) ?? this.model.results?.hits[0];
    if (!hit) return;
    const explanation = await this.model.explain(hit).catch((error: unknown) => ({ error: messageOf(error) }));
    this.post({ type: 'explanation', key: keyOfHit(hit), explanation });
  }

  async copy(key = this.defaultKey()): Promise<void> {
    const answer = key === ANSWER_KEY ? this.model.results?.answer : undefined;
    const hit = answer ?? this.hitOf(key);
    if (!hit) return;
    const link = linkTo(titleOf(hit), hit);
    await vscode.env.clipboard.writeText(answer ? `${plainAnswer(answer.blocks)}\n\nSource: ${link}` : link);
    this.post({ type: 'copied', key });
  }

  /** Follows a link of the answer card, to the web or to a file of the workspace. */
  async followLink(href: string): Promise<void> {
    const answer = this.model.results?.answer;
    if (!answer?.blocks.some(({ spans }) => spans.some((span) => span.href === href))) return;
    if (linkKind(href) === 'web') await vscode.env.openExternal(vscode.Uri.parse(href));
    if (linkKind(href) !== 'workspace') return;
    const path = vscode.Uri.parse(`link:${href}`).path;
    const base = path.startsWith('/') ? uriOf({ ...answer, path: '' }) : vscode.Uri.joinPath(uriOf(answer), '..');
    const uri = path === '' ? uriOf(answer) : vscode.Uri.joinPath(base, path);
    if (!fileOf(uri)) throw new Error(`The link ${href} leads out of the workspace.`);
    await vscode.commands.executeCommand('vscode.open', uri);
  }

  private keys(): string[] {
    const { answer, hits = [] } = this.model.results ?? {};
    return [...(answer ? [ANSWER_KEY] : []), ...hits.map(keyOfHit)];
  }

  private defaultKey(): string {
    return this.activeKey && this.targetOf(this.activeKey) ? this.activeKey : (this.keys()[0] ?? '');
  }

  private hitOf(key: string): Hit | undefined {
    return this.model.results?.hits.find((hit) => keyOfHit(hit) === key);
  }

  private targetOf(key: string): Target | undefined {
    const { answer, hits = [] } = this.model.results ?? {};
    if (key === ANSWER_KEY) return answer ? bestParagraph(answer) : undefined;
    return this.hitOf(key) ?? hits.flatMap((hit) => hit.alsoAt).find((place) => keyOf(place) === key);
  }
}
