import { Tokenizer } from 'htmlparser2';

/** Names are in lower case, and offsets count in the scanned text. */
export interface HtmlHandler {
  text(start: number, end: number): void;
  entity(text: string, offset: number): void;
  comment(text: string, end: number): void;
  openTag(name: string, attributes: Map<string, string>): void;
  closeTag(name: string): void;
}

/** Reports tags as they are written. It builds no tree, so deep or unbalanced markup costs nothing more. */
export function scanHtml(html: string, handler: HtmlHandler): void {
  let [tag, attribute, value] = ['', '', ''];
  let attributes = new Map<string, string>();
  const ignore = (): void => {};
  const tokenizer = new Tokenizer(
    { recognizeSelfClosing: true },
    {
      // Where the text ends inside a closing tag, the tokenizer reports a start of -1.
      ontext: (start, end) => start >= 0 && handler.text(start, end),
      ontextentity: (codePoint, end) => handler.entity(String.fromCodePoint(codePoint), html.lastIndexOf('&', end - 1)),
      oncomment: (start, end) => handler.comment(html.slice(start, end), end),
      onopentagname(start, end) {
        tag = html.slice(start, end).toLowerCase();
        attributes = new Map();
      },
      onattribname(start, end) {
        [attribute, value] = [html.slice(start, end).toLowerCase(), ''];
      },
      onattribdata: (start, end) => void (value += html.slice(start, end)),
      onattribentity: (codePoint) => void (value += String.fromCodePoint(codePoint)),
      onattribend: () => void attributes.set(attribute, value),
      onopentagend: () => handler.openTag(tag, attributes),
      onselfclosingtag() {
        handler.openTag(tag, attributes);
        handler.closeTag(tag);
      },
      onclosetag: (start, end) => handler.closeTag(html.slice(start, end).toLowerCase()),
      oncdata: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
}
