import type { DocumentBlock } from '../documents/blocks';
import type { PossibleQuestion } from './candidates';
import type { Tree } from './scopes';
import { isAnswerPart, isComplaint, isStockSection, wordCount } from './wording';

/** What lies directly under one heading. */
interface Contents {
  subheadings: number[];
  /** The forms in which its other blocks ask, with how many of each. */
  asked: Map<PossibleQuestion['form'], number>;
}

/** "Installation" and "Working with remote files" name a topic. A longer title states a problem. */
const LONGEST_TOPIC_WORDS = 4;

/** Tells the titles of groups of entries from the entries of a FAQ that are not worded as questions. */
export class Groups {
  private readonly contents = new Map<number, Contents>();
  private readonly siblingCounts = new Map<number, { asking: number; groups: number }>();

  constructor(
    private readonly blocks: readonly DocumentBlock[],
    private readonly candidates: readonly (PossibleQuestion | undefined)[],
    private readonly tree: Tree,
  ) {
    blocks.forEach(({ kind }, at) => {
      const candidate = candidates[at];
      if (kind === 'heading') this.contentsOf(tree.sections[at]).subheadings.push(at);
      else if (candidate && (candidate.asks || candidate.form === 'label')) {
        const { asked } = this.contentsOf(tree.sections[at]);
        asked.set(candidate.form, (asked.get(candidate.form) ?? 0) + 1);
      }
    });
  }

  /** The forms of the questions in the same section as a block. */
  formsBeside(at: number): ReadonlyMap<PossibleQuestion['form'], number> {
    return this.contentsOf(this.tree.sections[at]).asked;
  }

  /** The first heading, when it encloses all the rest. */
  isDocumentTitle(at: number): boolean {
    const { ends, sections } = this.tree;
    const parent = sections[at];
    const isOutermost = parent < 0 || this.blocks[parent].level === 0;
    return (
      isOutermost &&
      ends[at] === this.blocks.length &&
      this.contentsOf(parent).subheadings[0] === at &&
      this.blocks[at].level <= 1
    );
  }

  /** For a heading in a FAQ that asks nothing. */
  isEntry(at: number): boolean {
    const title = this.titleAt(at);
    if (isStockSection(title) || isAnswerPart(title) || this.isDocumentTitle(at) || this.isGroup(at)) return false;
    const { asking, groups } = this.siblingsOf(at);
    return !(groups > asking && this.isTopic(at));
  }

  private isGroup(at: number): boolean {
    const { subheadings, asked } = this.contentsOf(at);
    const opener = this.candidates[at + 1];
    const isTopic = this.isTopic(at);
    if (asked.has('label') || subheadings.some((sub) => this.candidates[sub]?.asks && !isAnswerPart(this.titleAt(sub))))
      return true;
    if (subheadings.length && !subheadings.some((sub) => isAnswerPart(this.titleAt(sub)))) {
      return subheadings[0] === at + 1 || (isTopic && subheadings.length > 1);
    }
    if (!opener || opener.form === 'heading')
      return isTopic && [...asked].some(([form, count]) => count > 1 && form !== 'item');
    if (opener.form === 'term' || opener.form === 'bold')
      return opener.asks || (isTopic && !isAnswerPart(opener.question));
    return isTopic && (opener.asks || opener.form === 'problem');
  }

  isTopic(at: number): boolean {
    const title = this.titleAt(at);
    return wordCount(title) <= LONGEST_TOPIC_WORDS && !isComplaint(title);
  }

  private siblingsOf(at: number): { asking: number; groups: number } {
    const parent = this.tree.sections[at];
    let counts = this.siblingCounts.get(parent);
    if (!counts) {
      const { subheadings } = this.contentsOf(parent);
      const statements = subheadings.filter((sibling) => !this.candidates[sibling]?.asks);
      const groups = statements.filter((sibling) => this.isGroup(sibling)).length;
      const entries = statements.filter((sibling) => !this.isGroup(sibling) && !this.isTopic(sibling)).length;
      counts = { asking: subheadings.length - statements.length + entries, groups };
      this.siblingCounts.set(parent, counts);
    }
    return counts;
  }

  private titleAt(at: number): string {
    return this.candidates[at]?.question ?? this.blocks[at].text;
  }

  private contentsOf(heading: number): Contents {
    let contents = this.contents.get(heading);
    if (!contents) this.contents.set(heading, (contents = { subheadings: [], asked: new Map() }));
    return contents;
  }
}
