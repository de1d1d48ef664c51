import { decodeHTMLStrict } from 'entities';
import { placeOf, ProseBuilder, sliceProse, type Prose } from '../../prose/prose';
import { oneOf, oneWordOf, raw } from '../patterns';

/** Reduces links, code spans, roles and tags to their words. A plain comment that speaks of `<b>` means just that. */
export function withoutInlineMarkup(prose: Prose, isDoc: boolean, language: string): Prose {
  if (!/[`{<[*&\\+_]|::$/.test(prose.text)) return prose;
  const pattern = patternFor(isDoc, language);
  const builder = new ProseBuilder();
  let done = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(prose.text); match; match = pattern.exec(prose.text)) {
    copy(prose, done, match.index, builder);
    done = pattern.lastIndex;
    const [whole] = match;
    const kept = match.findLast((group, at) => at > 0 && group !== undefined);
    if (kept) {
      const start = match.index + whole.indexOf(kept, whole.search(/^[_+]|(?<=^\w)\{|[\s`"[<*]/) + 1);
      copy(prose, start, start + kept.length, builder);
    } else if (whole[0] === '&') {
      const { line, column } = placeOf(prose, match.index);
      builder.add(decodeHTMLStrict(whole), line, column);
    }
    if (SEPARATING_TAG.test(whole)) builder.space();
  }
  if (!done) return prose;
  copy(prose, done, prose.text.length, builder);
  return builder.build();
}

function patternFor(isDoc: boolean, language: string): RegExp {
  if (language === 'go') return GO;
  if (language === 'ruby') return RDOC;
  if (!isDoc) return PLAIN;
  if (language === 'python') return DOCSTRING;
  if (/^(?:rust|kotlin|dart|scala)$/.test(language)) return DOC_WITH_LINKS;
  return language === 'perl' ? POD : DOC;
}

/** Appends a stretch of prose, with a space where it had one at either end. */
function copy(prose: Prose, start: number, end: number, builder: ProseBuilder): void {
  const { text, anchors } = sliceProse(prose, start, end);
  if (start < end && prose.text[start] === ' ') builder.space();
  for (let at = 0; at < anchors.length; at += 3) {
    builder.add(text.slice(anchors[at], anchors[at + 3]), anchors[at + 1], anchors[at + 2]);
  }
  if (start < end && prose.text[end - 1] === ' ') builder.space();
}

// In each pattern, the last group that matched is the text that stays.
const SPHINX_ROLE = '(?::[a-z]{1,12}){1,2}:`[~!.]?([^`<]{1,200}?)(?: ?<[^`]{1,200}>)?`';
const RST_LINK = '`([^`<]{1,200}) <[^`]{1,300}>`__?';
const CODE_SPAN = oneOf(
  '``([^`]{1,300})``',
  '\\*\\*`([^`]{1,200})`\\*\\*',
  '\\[`([^`]{1,200})`\\](?:\\([^\\s()]{1,300}(?:\\(\\))?\\)|\\[[^\\]]{0,200}\\])?',
  '`([^`]{1,300})`(?!\\w)',
);
const MARKDOWN_IMAGE = raw`(?<!\S)!\[[^[\]]{0,200}\]\([^\s()]{1,300}\)`;
const MARKDOWN_LINK = raw`(?<![\w\]])\[([^[\]]{1,200})\]\((?=[^\s()]*[/#.:])[^\s()]{1,300}\)`;
const LINK_TARGET = raw`[^\s{}(|]{1,200}(?:\([^()]{0,200}\))?`;
const LABELLED_LINK_TAG = raw`\{@(?:link|linkplain|linkcode|tutorial) ${LINK_TARGET}[ |]+([^\s{}|][^{}]{0,200})\}`;
const INLINE_TAG = raw`\{@\w+ #?((?:[^{}]|\{[^{}]{0,100}\}){1,300})\}|\{@\w+\}`;
const EMPHASIS = oneOf(
  raw`(?<![\w*])\*\*(\w[^*]{0,200}?)(?<! )\*\*(?![\w*])`,
  raw`(?<![^\s(])\*([A-Za-z][\w' -]{0,60})(?<! )\*(?=[\s.,;:)]|$)`,
  raw`(?<![^\s(])_([A-Za-z][A-Za-z' -]{0,60})(?<! )_(?=[\s.,;:)]|$)`,
);
/** Markup that people write in any comment. */
const ANYWHERE = [
  SPHINX_ROLE,
  RST_LINK,
  CODE_SPAN,
  MARKDOWN_IMAGE,
  MARKDOWN_LINK,
  LABELLED_LINK_TAG,
  INLINE_TAG,
  EMPHASIS,
];
const HTML_TAGS = `p br hr span div img b i u em strong tt c code var cite sup sub a ul ol li dl dt dd h[1-6] pre
  blockquote table caption thead tbody tr td th`;
const XML_DOC_TAGS = `summary remarks returns value example para list listheader item term description see seealso param
  typeparam exception inheritdoc include`;
const FORMATTING = oneWordOf(`${HTML_TAGS} ${XML_DOC_TAGS}`);
/** Markup that counts only in a doc comment. */
const IN_DOCS = [
  // An editor's stub, which nobody filled in.
  raw`<(?:param|typeparam|exception) \w+="[^"]{1,200}" ?(?:\/>|> ?<\/(?:param|typeparam|exception)>)`,
  raw`<(?:see|seealso|paramref|typeparamref) \w+="(?:[A-Z]:)?([^"]{1,200})" ?\/>`,
  raw`<(?:param|typeparam|exception) \w+="(?:[A-Z]:)?([^"]{1,200})" ?>`,
  raw`<\/?(?:${FORMATTING})(?: [\w-]+=[^<>]{1,300})? ?\/?>`,
  // In capitals, but not the type parameter of `List<P>`.
  raw`(?:<\/|(?<!\w)<)(?:${FORMATTING.toUpperCase()})(?: [\w-]+=[^<>]{1,300})? ?\/?>`,
  raw`&(?:[a-z]{2,8}|#\d{1,6});|(?<!\S)[\\@](?:[abcep]|ref) |@[{}]|(?<=\w:):$`,
];
/** `[Pool.Get]`, but not `items[at]` or `[size]byte`. */
const SYMBOL_LINK = raw`(?<![^\s(])\[{1,2}\*?([A-Za-z][\w.:/]{1,100})\]{1,2}(?![\w(:[*])`;
const REFERENCE_LINK = raw`(?<![^\s(])\[\x60?([A-Za-z][^[\]\x60]{1,200})\x60?\]\[[^[\]]{0,200}\]`;
const SEPARATING_TAG = /^<\/?(?:p|br|li|d[dt]|t[dhr]|h\d|para|item|term|param|typeparam|exception|summary|returns)\b/i;

const PLAIN = new RegExp(ANYWHERE.join('|'), 'g');
const DOC = new RegExp([...ANYWHERE, ...IN_DOCS].join('|'), 'g');
const GO = new RegExp(`${PLAIN.source}|${SYMBOL_LINK}`, 'g');
const DOC_WITH_LINKS = new RegExp(`${REFERENCE_LINK}|${DOC.source}|${SYMBOL_LINK}`, 'g');
/** With Epydoc's `L{Pool}`, and a footnote's `[1]_`. */
const DOCSTRING = new RegExp(raw`${DOC.source}|\b[BCILU]\{([^{}<]{1,200}?)(?: ?<[^{}]{1,200}>)?\}| \[\w{1,20}\]_`, 'g');
/** Any comment in Ruby is a doc comment. */
const RDOC = new RegExp(raw`${DOC.source}|(?<![\w+])\+([\w:@.#/=?!-]{1,80})\+(?![\w+])`, 'g');
const POD =
  /\b[BCFILS]<<+ (.{1,200}?) >>+|\bL<([^<>|]{1,200})\|[^<>]{1,200}>|\b[BCFILS]<([^<>]{1,200})>|\b[XZ]<[^<>]{0,200}>/g;
