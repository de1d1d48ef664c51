import { Tokenizer } from 'htmlparser2';

/** HTML's names are in lower case, and offsets count in the scanned text. */
export interface HtmlHandler {
  text(start: number, end: number): void;
  entity(text: string, offset: number): void;
  comment(text: string, end: number): void;
  openTag(name: string, attributes: Map<string, string>, start: number): void;
  closeTag(name: string, end: number): void;
}

/** Reports tags as they are written. It builds no tree, so deep or unbalanced markup costs nothing more. */
export function scanHtml(html: string, handler: HtmlHandler, xmlMode = false): void {
  const nameAt = (start: number, end: number): string =>
    xmlMode ? html.slice(start, end) : html.slice(start, end).toLowerCase();
  let [tag, attribute, value] = ['', '', ''];
  let tagStart = 0;
  let attributes = new Map<string, string>();
  const ignore = (): void => {};
  const tokenizer = new Tokenizer(
    { recognizeSelfClosing: true, xmlMode },
    {
      // Where the text ends inside a closing tag, the tokenizer reports a start of -1.
      ontext: (start, end) => start >= 0 && handler.text(start, end),
      ontextentity: (codePoint, end) => handler.entity(String.fromCodePoint(codePoint), html.lastIndexOf('&', end - 1)),
      oncomment: (start, end, closing) => handler.comment(html.slice(start, end - closing), end - closing),
      onopentagname(start, end) {
        [tag, tagStart] = [nameAt(start, end), start - 1];
        attributes = new Map();
      },
      onattribname(start, end) {
        [attribute, value] = [nameAt(start, end), ''];
      },
      onattribdata: (start, end) => void (value += html.slice(start, end)),
      onattribentity: (codePoint) => void (value += String.fromCodePoint(codePoint)),
      onattribend: () => void attributes.set(attribute, value),
      onopentagend: () => handler.openTag(tag, attributes, tagStart),
      onselfclosingtag(end) {
        handler.openTag(tag, attributes, tagStart);
        handler.closeTag(tag, end);
      },
      onclosetag: (start, end) => handler.closeTag(nameAt(start, end), end),
      oncdata: (start, end, closing) => xmlMode && handler.text(start, end - closing),
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
}
