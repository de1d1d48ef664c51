import { lastAtMost, type Span } from '../outline/outline';
import type { OutlinedFile } from '../outlinedFile';
import { matchAt, raw } from '../patterns';

const TYPE_PARAMETERS = raw`(?:<[^()\n]{1,200}>|\[[^()\n]{1,200}\])?`;
const AS_VALUE = raw`(?:(?:[=:]|<-) ?(?:async ?)?(?:function\*? ?\w{0,60} ?)?)?`;
const OPENS_LIST = new RegExp(raw`["'\x60*?]? ?${AS_VALUE}${TYPE_PARAMETERS}\(`, 'y');
const LONGEST_LIST = 800;
const MOST_PARAMETERS = 12;

/** The names of the parameters in the list that follows a function's name. Undefined if no list does. */
export function parametersAfter(file: OutlinedFile, nameEnd: number): Span[] | undefined {
  const { source, outline, commentStarts, language } = file;
  if (language === 'objective-c' && source.text[nameEnd] === ':') return selectorAfter(source.text, nameEnd);
  const opening = matchAt(OPENS_LIST, source.text, nameEnd);
  if (!opening) return undefined;
  const names: Span[] = [];
  let name: Span | undefined;
  /** What follows is a type or a default value. */
  let isNamed = false;
  let depth = 0;
  const end = nameEnd + LONGEST_LIST;
  TOKEN.lastIndex = nameEnd + opening.length;
  for (let match = TOKEN.exec(source.text); match && match.index < end && depth >= 0; match = TOKEN.exec(source.text)) {
    const { 0: token, 1: word, index } = match;
    const comment = word ? undefined : outline.comments[lastAtMost(commentStarts, index)];
    const matched: string = language === 'elixir' && !depth && !name ? matchAt(MATCHED, source.text, index) : '';
    if (comment?.start === index) TOKEN.lastIndex = comment.end;
    // An atom or a string that a clause matches says what the clause handles.
    else if (matched) [name, isNamed] = [{ start: index + 1, end: index + matched.length }, true];
    // Braces around parameters only group them.
    else if (token === '{' && !name && !depth) continue;
    else if (token === '}' && !depth) isNamed = true;
    else if (/^[([{<]$/.test(token)) depth++;
    else if (depth) depth -= Number(/^[)\]}>]$/.test(token));
    else if (token === ',' || token === ';' || token === ')') {
      if (name && !SAYS_NOTHING.test(source.text.slice(name.start, name.end))) names.push(name);
      [name, isNamed, depth] = [undefined, false, token === ')' ? -1 : 0];
    } else if (token === '=' || token === ':' || token === 'As') isNamed = true;
    else if (word && !isNamed) {
      // Go names a parameter before its type, and the others after it or before a colon.
      [name, isNamed] = [{ start: index, end: index + word.length }, language === 'go'];
    }
  }
  return names.slice(0, MOST_PARAMETERS);
}

const MATCHED = /:\w{1,100}|"[\w:-]{1,100}(?=")/y;
const SELECTOR_PART = /(\s{0,200})(\w{0,100}): ?\((?:[^()]|\([^()]{0,200}\)){1,200}\) ?(\w{1,100})/y;

/** Of Objective-C's `move:(id)item toFolder:(id)folder`, the first parameter and the later parts of the name. */
function selectorAfter(text: string, nameEnd: number): Span[] {
  const names: Span[] = [];
  SELECTOR_PART.lastIndex = nameEnd;
  for (let part; names.length < MOST_PARAMETERS && (part = SELECTOR_PART.exec(text));) {
    const { 1: gap, 2: label, 3: parameter, index } = part;
    const start = label ? index + gap.length : SELECTOR_PART.lastIndex - parameter.length;
    names.push({ start, end: start + (label || parameter).length });
  }
  return names;
}

const TOKEN = /([\p{L}_$][\p{L}\p{N}_$]{0,100})|"[^"\n]{0,200}"|'[^'\n]{0,2}'|::|[=-]>|\S/gu;
const SAYS_NOTHING = /^(?:self|this|cls|void)$/;
