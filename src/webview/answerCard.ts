import { openingOf } from '../common/answers';
import { ANSWER_KEY, keyOf } from '../common/results';
import type { FaqHit } from '../protocol/faq';
import { renderBlocks } from './answerBlocks';
import { button, element, icon, iconButton, redraw } from './dom';
import { post } from './host';
import { menuContextOf, placeLabel, toggleExplanation } from './resultItem';
import { WhyPanel } from './whyPanel';

/**
 * The FAQ's answer, above the results. A long one opens at the paragraph that matches. The closest question
 * shows no answer until it is unfolded, so that it is not taken for one.
 */
export class AnswerCard {
  readonly why = new WhyPanel(() => this.element.focus());
  private readonly content = element('div');
  readonly element: HTMLElement = element(
    'article',
    { class: 'answer', 'data-key': ANSWER_KEY, tabindex: '-1', hidden: '', ...menuContextOf(ANSWER_KEY) },
    this.content,
    this.why.element,
  );
  private answer: FaqHit | null = null;
  private rootNames: Record<string, string> = {};
  private isClosest = false;
  /** The entry that the user has unfolded. */
  private unfolded?: string;

  update(answer: FaqHit | null, rootNames: Record<string, string>, isClosest: boolean): void {
    [this.answer, this.rootNames, this.isClosest] = [answer, rootNames, isClosest];
    const label = isClosest ? 'Closest question in the FAQ' : 'Answer from the FAQ';
    this.element.classList.toggle('closest', isClosest);
    this.element.hidden = answer === null;
    this.element.setAttribute('aria-label', `${label}: ${answer?.title ?? ''}`);
    const whole = answer !== null && this.unfolded === keyOf(answer);
    redraw(this.content, [answer && { ...answer, score: 0, matches: [] }, rootNames, whole, isClosest], () => {
      if (!answer) return [];
      const { blocks, skipped } = isClosest ? { blocks: [], skipped: 0 } : openingOf(answer);
      const toggle = (): void => {
        this.unfold(!whole);
        this.element.querySelector<HTMLElement>('.whole')?.focus({ preventScroll: true });
      };
      const why = iconButton('lightbulb', 'Why This Answer?', () => toggleExplanation(this.why, ANSWER_KEY));
      const copy = iconButton('copy', 'Copy the Answer with Its Link', () => post({ type: 'copy', key: ANSWER_KEY }));
      copy.classList.add('copy');
      const openSource = (): void => post({ type: 'open', key: ANSWER_KEY, mode: 'open' });
      return [
        element(
          'div',
          { class: 'label' },
          icon(isClosest ? 'question' : 'pass'),
          element('span', {}, isClosest ? label : 'From the FAQ'),
          why,
          copy,
        ),
        element('h2', {}, answer.title),
        !whole && skipped > 0 && button('link earlier', toggle, '⋯ Show What Comes Before'),
        renderBlocks(whole ? answer.blocks : blocks),
        element(
          'div',
          { class: 'links' },
          button('link source', openSource, placeLabel(answer, rootNames)),
          blocks.length < answer.blocks.length &&
            button('link whole', toggle, whole ? 'Show Less' : isClosest ? 'Show Its Answer' : 'Show Whole Answer'),
        ),
      ];
    });
  }

  unfold(open: boolean): void {
    this.unfolded = open && this.answer ? keyOf(this.answer) : undefined;
    this.update(this.answer, this.rootNames, this.isClosest);
  }
}
