import { anyOf, optional, sequence } from '../../text/patterns';
import type { DocumentBlock, RichText } from '../documents/blocks';

export const QUESTION_LABEL =
  /^(?:(?:Q|Question|QUESTION) ?\d{0,3}(?:\.\d{1,3})? ?[:.)](?: |$)|Q:|[问問]\d{0,3}[:：] ?|Q\d{0,3}： ?)/;
export const ANSWER_LABEL = /^(?:(?:A|Ans|Answer|ANSWER) ?\d{0,3}(?:\.\d{1,3})? ?[:.)](?: |$)|答[:：] ?|A\d{0,3}： ?)/;
export const PROBLEM_LABEL = /^(?:Problem|Symptoms?|Issue) ?\d{0,3}: (?=\S)/;
export const NUMBER = /^(?:\d{1,3}(?:\.\d{1,3})+\.?|\d{1,3}[a-z]?[.)]) /;

const FAQ_WORDS = anyOf(
  [
    /\bF\.?A\.?Qs?\b/,
    /\bfrequent(?:ly[ -]\w+)? (?:questions|problems|issues)/,
    /\btrouble[ -]?shooting\b/,
    /\bcommon(?:ly asked)? (?:questions|problems|issues|errors)/,
    /\bQ ?(?:&|and) ?A\b|\bquestions (?:and|&) answers/,
    /常见问题|常見問題|よくある質問|자주 묻는 질문|часто задаваемые вопросы/,
    /häufig gestellte fragen|preguntas frecuentes|perguntas frequentes|foire aux questions/,
  ],
  'i',
);

export function isFaqTitle(text: string): boolean {
  return text.length < 80 && FAQ_WORDS.test(text) && wordCount(text) <= 8 && !/[?？]$/.test(text);
}

/** By its name, or by its folder's if a heading asks or complains. */
export function isFaqFile(path: string, blocks: readonly DocumentBlock[]): boolean {
  const [name, folder = ''] = path.toLowerCase().split(/[\\/]/).reverse();
  if (/faqs?(?![a-z])|frequently.asked|troubleshooting/.test(name)) return true;
  const isInFaqFolder = /^(?:faqs?|troubleshooting)$/.test(folder);
  return (
    isInFaqFolder && blocks.some(({ kind, text }) => kind === 'heading' && (text.endsWith('?') || isComplaint(text)))
  );
}

const FIRST_PERSON_OR_VERB = /\b(?:I|my|is)\b/;
const NEGATION = /\b(?:not|no|cannot)\b|n['’]t\b/;
const FAILURE = /\b(?:fails?|failed|hangs|crashes|error|denied|missing|(?:issue|problem)s? with)\b/;
const COMPLAINT = anyOf([FIRST_PERSON_OR_VERB, NEGATION, FAILURE, /\.$/], 'i');

/** Whether a title states a problem, where others name a topic. */
export function isComplaint(title: string): boolean {
  return COMPLAINT.test(title);
}

/** Its questions are for the reader to answer. */
export function isFormPath(path: string): boolean {
  return /(?:issue|pull_request|merge_request|discussion)_template/i.test(path);
}

/** A question mark before a closing bracket does not count, as it marks an optional parameter: `fire(heat?)`. */
const ENDS_IN_QUESTION = /[?？؟][^\p{L}\p{N})\]]{0,8}(?:\([^()]{0,80}\))?$/u;
const QUESTION_OPENING = sequence([
  /(?:how|why|what|where|when|which) /,
  /do|does|did|can|should|is|are|am|will|would/,
  /(?:n['’]?t|['’]t)? /,
]);
const ASKS_WITHOUT_MARK = sequence([/^/, anyOf([QUESTION_OPENING, /(?:can|should|do|must) I /])], 'i');

/** Whether the text between two offsets asks something. A question mark in code, as in `timeout?`, does not. */
export function isQuestion({ text, marks }: RichText, start: number, end: number, isTitle: boolean): boolean {
  const words = text.slice(start, end);
  const match = ENDS_IN_QUESTION.exec(words);
  if (!match) return isTitle && ASKS_WITHOUT_MARK.test(words) && (words.includes('? ') || !/[.:]$/.test(words));
  const at = start + match.index;
  return !marks.some((mark) => mark.style === 'code' && mark.start <= at && at < mark.end);
}

const EMPTY_WORDS = new Set(
  `a about again all an and any anything are as at be but can could did do does else for from go here how i if in is it
  me more new next not now of ok or really s should so that the then there these they this to we what when where which
  who why will with would you good happened mean need needed solution use work works`.split(/\s+/),
);
/** Said to the reader, not by them: "Need help?", "Did you run the tests?" */
const TO_THE_READER = sequence(
  [
    /^\W*/,
    anyOf([
      /(?:still |do you )?(?:need|want|found|got|looking|ready|interested|enjoying|having|like|new to)\b/,
      /have (?:a|an|any|more|questions)\b/,
      /(?:did|do|are|have|would|were) you\b/,
      /any (?:other |more )?questions/,
    ]),
  ],
  'i',
);

/** The start of a question that only makes sense after the text above it. */
const CONTINUES = /^\W*(?:and|but|so|well|wait|ok(?:ay)?|then)\b/i;

const QUESTION_WORD = /\b(?:how|why|what|where|when|which|who|is|are|can|could|do|does|should|will|must|may)\b/i;

/** Whether a question can be understood without the text around it. */
export function standsByItself(question: string): boolean {
  if (/[\u3040-\u9fff]/.test(question)) return question.length > 5;
  const words = question.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const count = wordCount(question);
  const isFragment =
    count < 5 && /\b(?:a|an|the|on|with|to|for|your)\b/i.test(question) && !QUESTION_WORD.test(question);
  const hasSubject = words.some((word) => !EMPTY_WORDS.has(word));
  return count >= 3 && !isFragment && hasSubject && !TO_THE_READER.test(question) && !CONTINUES.test(question);
}

const PART_QUALIFIER = /(?:the|possible|root|likely|short|long) /;
const PART_NAME = anyOf([
  /symptom|problem|issue|error message|output/,
  /cause|reason|explanation|diagnosis|why/,
  /answer|solution|fix|resolution|workaround|how to fix(?: it)?/,
  /description|detail|example|before|after/,
  /note|tip|warning|important|caution/,
  /windows|macos|linux/,
]);
const NUMBERED_PART = /(?:step|option|solution|method|cause|fix) \d/;
const ANSWER_PART = sequence(
  [/^\W*/, optional(PART_QUALIFIER), anyOf([sequence([PART_NAME, /s?(?: \d+)?\W*$/]), NUMBERED_PART])],
  'i',
);

/** A title for a part of an answer. */
export function isAnswerPart(text: string): boolean {
  return ANSWER_PART.test(text);
}

const OPENING_SECTION = /(?:table of )?contents|introduction|overview|about(?: this .*)?|synopsis/;
const READING_SECTION = anyOf([
  /see also|references|resources|links|footnotes|next steps/,
  /(?:further|additional|more|other|related) (?:reading|resources|links|help|information|questions)/,
]);
const CREDITS_SECTION =
  /licen[cs]e|copyright|credits(?: and .*)?|(?:standard )?disclaimers?|authors?|acknowledge?ments/;
const CONTACT_SECTION = anyOf([
  /contributing|feedback|support|contact(?: us)?/,
  /(?:getting|get) (?:more )?help|still (?:stuck|need help|have questions)/,
]);
const STOCK_SECTION = sequence(
  [/^\W*/, anyOf([OPENING_SECTION, READING_SECTION, CREDITS_SECTION, CONTACT_SECTION]), /\W*$/],
  'i',
);

/** A section that any document may have, a FAQ too. */
export function isStockSection(text: string): boolean {
  return STOCK_SECTION.test(text);
}

export function wordCount(text: string): number {
  return text.split(' ', 200).length;
}
