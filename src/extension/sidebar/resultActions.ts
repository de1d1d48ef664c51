import * as vscode from 'vscode';
import { messageOf } from '../../common/errors';
import { ANSWER_KEY, keyOf, keyOfChange, keyOfHit, titleOf } from '../../common/results';
import { plainAnswer } from '../../present/plainAnswer';
import type { AffectedHit } from '../../protocol/affected';
import type { FaqHit } from '../../protocol/faq';
import type { Hit } from '../../protocol/search';
import type { HostMessage, OpenMode } from '../../protocol/webview';
import { bestParagraph, type Target } from '../editors/highlights';
import type { Navigator } from '../editors/navigator';
import { followLink } from './followLink';
import { linkTo } from './links';
import type { SearchModel } from './searchModel';

/** What a key of the page stands for: a hit, one of its copies, the change that caused it, or the FAQ's answer. */
interface Row {
  hit: Hit | AffectedHit;
  target: Target;
}

/** What can be done with a result, from the page or by a command. Without a key, it is the highlighted one. */
export class ResultActions {
  private activeKey?: string;

  constructor(
    private readonly model: SearchModel,
    private readonly navigator: Navigator,
    private readonly post: (message: HostMessage) => void,
  ) {}

  activate(key: string | undefined): void {
    this.activeKey = key;
  }

  async open(mode: OpenMode, key = this.defaultKey()): Promise<void> {
    const row = this.rowOf(key);
    if (!row) return;
    if (!('change' in row.hit) || row.target !== row.hit.change) this.activeKey = key;
    this.model.rememberShown();
    await this.navigator.show(row.target, mode);
  }

  /** Goes to the next or previous result, around the ends. */
  async step(direction: 1 | -1): Promise<void> {
    const keys = this.keys();
    const index = keys.indexOf(this.ownerOf(this.activeKey ?? '') ?? '');
    const key = keys.at(index < 0 && direction < 0 ? -1 : (index + direction) % keys.length);
    if (key === undefined) return;
    this.post({ type: 'select', key });
    await this.open('show', key).finally(() => this.navigator.keepPreview());
  }

  async explain(key = this.defaultKey()): Promise<void> {
    const hit = this.rowOf(key)?.hit;
    const owner = this.ownerOf(key);
    if (!hit || !owner) return;
    const explanation = 'change' in hit ? describeEffect(hit) : await this.model.explain(hit).catch(messageOf);
    this.post({ type: 'explanation', key: owner, explanation });
  }

  async copy(key = this.defaultKey()): Promise<void> {
    const row = this.rowOf(key);
    if (!row) return;
    const answer = key === ANSWER_KEY ? this.card : undefined;
    const link = linkTo(titleOf(row.hit), answer ?? row.target);
    await vscode.env.clipboard.writeText(answer ? `${plainAnswer(answer.blocks)}\n\nSource: ${link}` : link);
    this.post({ type: 'copied', key });
  }

  async followLink(href: string): Promise<void> {
    const answer = this.card;
    if (!answer?.blocks.some(({ spans }) => spans.some((span) => span.href === href))) return;
    await followLink(href, answer, this.navigator);
  }

  private get card(): FaqHit | undefined {
    return this.model.results?.answer ?? this.model.results?.closest;
  }

  private keys(): string[] {
    const { hits = [] } = this.model.results ?? {};
    return [...(this.card ? [ANSWER_KEY] : []), ...hits.map(keyOfHit)];
  }

  private defaultKey(): string {
    return this.activeKey && this.rowOf(this.activeKey) ? this.activeKey : (this.keys()[0] ?? '');
  }

  /** The key of the result that a row belongs to. */
  private ownerOf(key: string): string | undefined {
    const row = this.rowOf(key);
    return row && (key === ANSWER_KEY ? key : keyOfHit(row.hit));
  }

  private rowOf(key: string): Row | undefined {
    const { hits = [] } = this.model.results ?? {};
    if (key === ANSWER_KEY) return this.card && { hit: this.card, target: bestParagraph(this.card) };
    for (const hit of hits) {
      const change = 'change' in hit && keyOfChange(hit.change) === key ? hit.change : undefined;
      const target = keyOfHit(hit) === key ? hit : (change ?? hit.alsoAt.find((place) => keyOf(place) === key));
      if (target) return { hit, target };
    }
    return undefined;
  }
}

function describeEffect({ sort, change }: AffectedHit): string {
  const relation =
    sort === 'outdated' ? 'It still names what this change took away' : 'It is close in meaning to this change';
  return `${relation}: ${change.summary}`;
}
