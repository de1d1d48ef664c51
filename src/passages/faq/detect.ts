import type { DocumentBlock } from '../documents/blocks';
import { possibleQuestionOf, partOf, type PossibleQuestion } from './candidates';
import { Groups } from './groups';
import { faqScopeOf, isTitleOfFaq, treeOf, type Tree } from './scopes';
import { ANSWER_LABEL, isAnswerPart, isStockSection, QUESTION_LABEL, standsByItself } from './wording';

/** A question and its answer, which take up the blocks from `start` to before `end`. */
export interface DetectedEntry {
  question: string;
  /** The part of the first block that asks. */
  asking: DocumentBlock;
  answer: DocumentBlock[];
  start: number;
  end: number;
}

/** Finds the FAQ entries among a document's blocks, in order and without overlap. */
export function detectEntries(blocks: readonly DocumentBlock[], isFaqFile: boolean): DetectedEntry[] {
  return new Detector(blocks, isFaqFile).entries();
}

interface OpenEntry {
  candidate: PossibleQuestion;
  start: number;
  /** Whether the block at an index would still be part of its answer, if no other entry starts first. */
  reaches: (at: number) => boolean;
}

/** Outside a FAQ, a question with more lines under it than this titles a chapter, whose sections keep their own titles. */
const LONGEST_CHAPTER_ANSWER = 80;

class Detector {
  private readonly tree: Tree;
  private readonly isInFaq: boolean[];
  private readonly candidates: (PossibleQuestion | undefined)[];
  private readonly groups: Groups;

  constructor(
    private readonly blocks: readonly DocumentBlock[],
    isFaqFile: boolean,
  ) {
    this.tree = treeOf(blocks);
    this.isInFaq = faqScopeOf(blocks, this.tree, isFaqFile);
    this.candidates = blocks.map((block, at) =>
      isTitleOfFaq(block) ? undefined : possibleQuestionOf(block, blocks[at + 1], this.isInFaq[at]),
    );
    this.groups = new Groups(blocks, this.candidates, this.tree);
  }

  entries(): DetectedEntry[] {
    const entries: DetectedEntry[] = [];
    let open: OpenEntry | undefined;
    for (let at = 0; at <= this.blocks.length; at++) {
      const candidate = this.candidates[at];
      const isOver = at === this.blocks.length || !open?.reaches(at) || this.isFaqHeading(at);
      const starts = candidate && this.starts(candidate, at, isOver ? undefined : open);
      if (!isOver && !starts) continue;
      const entry = open && this.close(open, at);
      if (entry) entries.push(entry);
      open = starts ? { candidate, start: at, reaches: this.reachOf(candidate, at) } : undefined;
    }
    return entries;
  }

  private isFaqHeading(at: number): boolean {
    return this.blocks[at].kind === 'heading' && !this.isInFaq[at] && isTitleOfFaq(this.blocks[at]);
  }

  /** Whether a candidate starts an entry, where it would otherwise be part of the answer to `open`. */
  private starts(candidate: PossibleQuestion, at: number, open: OpenEntry | undefined): boolean {
    const { form, asks, question } = candidate;
    const [block, next] = [this.blocks[at], this.blocks[at + 1]];
    const isInFaq = this.isInFaq[at];
    if (form === 'label' || (form === 'heading' && QUESTION_LABEL.test(block.text))) {
      return isInFaq || asks || ANSWER_LABEL.test(next?.text ?? '');
    }
    if (isStockSection(question)) return false;
    const isSibling = open?.candidate.form === form && form !== 'heading' && !this.isInside(at, open);
    if (!isInFaq || (open && !isSibling)) {
      const isProminent = form === 'heading' || form === 'term' || (form === 'bold' && !(open && block.item));
      const canInterrupt = isProminent && !(open && form !== 'heading' && this.isInside(at, open));
      const isFormal = isProminent || form === 'item';
      return asks && standsByItself(question) && (open && !isSibling ? canInterrupt : isFormal);
    }
    const beside = this.groups.formsBeside(at);
    if (form === 'plain') return beside.size === 1 || (beside.get('plain') ?? 0) * 2 > sum(beside.values());
    if (asks) return !open || !isAnswerPart(question) || !this.isUnanswered(open, at);
    if (form === 'heading') return this.groups.isEntry(at);
    const isLikeTheQuestions = beside.has(form) || !beside.size || (beside.size === 1 && beside.has('plain'));
    return (
      isLikeTheQuestions && !isAnswerPart(question) && !(open && this.isUnanswered(open, at) && open.candidate.asks)
    );
  }

  /** Whether a block lies in a list item, definition or quote of an answer. */
  private isInside(at: number, { start }: OpenEntry): boolean {
    return this.blocks[at].depth > this.blocks[start].depth;
  }

  private isUnanswered({ candidate, start }: OpenEntry, at: number): boolean {
    return at === start + 1 && candidate.end === this.blocks[start].text.length;
  }

  private reachOf({ form, end: questionEnd }: PossibleQuestion, start: number): OpenEntry['reaches'] {
    const { blocks } = this;
    const block = blocks[start];
    const end = this.tree.ends[start];
    if (block.kind === 'heading') {
      const lines = blocks[end - 1].endLine - block.startLine;
      const isChapter = !this.isInFaq[start] && (lines > LONGEST_CHAPTER_ANSWER || this.groups.isDocumentTitle(start));
      return (at) => at < end && !(isChapter && blocks[at].kind === 'heading');
    }
    const hasAnswer = end > start + 1 || questionEnd < block.text.length;
    if (hasAnswer && (block.item || block.kind !== 'paragraph') && form !== 'label') return (at) => at < end;
    if (block.item && form !== 'label' && !this.isInFaq[start]) return () => false;
    // The answer is not nested under the question. If the question is in a quote, the answer is even less deep.
    const depth = hasAnswer ? block.depth : Math.min(block.depth, blocks[start + 1]?.depth ?? 0);
    return (at) => {
      const { kind, item, text } = blocks[at];
      const isStep = form === 'bold' && this.candidates[at]?.form !== 'bold' && !this.candidates[at]?.asks;
      const isNextItem =
        block.item && item === block.item && blocks[at].depth === block.depth && !isStep && !ANSWER_LABEL.test(text);
      if (kind === 'heading') return this.isSubheading(at, start);
      return kind !== 'rule' && blocks[at].depth >= depth && !isNextItem;
    };
  }

  /** Whether a heading belongs to the answer to a question that is no heading itself. */
  private isSubheading(at: number, question: number): boolean {
    const { text } = this.blocks[at];
    if (isAnswerPart(text)) return true;
    const section = this.tree.sections[question];
    const isInSameSection = section >= 0 && at < this.tree.ends[section] && this.isInFaq[question];
    const next = this.candidates[at + 1];
    const titlesGroup = next !== undefined && (next.asks || (next.form !== 'item' && next.form !== 'row'));
    return isInSameSection && !titlesGroup && !isStockSection(text) && this.groups.isTopic(at);
  }

  private close({ candidate, start }: OpenEntry, end: number): DetectedEntry | undefined {
    const block = this.blocks[start];
    const rest = partOf(
      block,
      candidate.end + (/^ ?(?:[-–—·:] )?/.exec(block.text.slice(candidate.end))?.[0].length ?? 0),
    );
    const answer = [rest, ...this.blocks.slice(start + 1, end)].filter(({ text }) => text);
    const labelled = answer.findIndex(({ kind, text }) => kind !== 'code' && ANSWER_LABEL.test(text));
    // "A." and "A)" also number lists, so they are labels only after a labelled question.
    if (labelled >= 0 && (candidate.form === 'label' || /^\w+:/.test(answer[labelled].text))) {
      answer[labelled] = partOf(answer[labelled], ANSWER_LABEL.exec(answer[labelled].text)?.[0].length ?? 0);
      if (!answer[labelled].text) answer.splice(labelled, 1);
    }
    if (!answer.length && !this.isListedUnanswered(candidate, start, end)) return undefined;
    return { question: candidate.question, asking: partOf(block, 0, candidate.end), answer, start, end };
  }

  private isListedUnanswered({ form, asks }: PossibleQuestion, start: number, end: number): boolean {
    if (form === 'label') return true;
    const isGroupTitle = this.tree.ends[start] > end;
    return asks && !isGroupTitle && form !== 'plain' && (form === 'heading' || this.isInFaq[start]);
  }
}

function sum(numbers: Iterable<number>): number {
  return [...numbers].reduce((total, number) => total + number, 0);
}
