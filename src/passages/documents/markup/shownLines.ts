import { decodeXML } from 'entities/decode';
import { DOCUMENT_FORMATS } from '../formats';

const TEMPLATES = new Set(DOCUMENT_FORMATS.flatMap(({ id, reader }) => (reader === 'templates/template' ? id : [])));
const TAG = /<\/?[A-Za-z][^<>]*>/g;
const ROFF_MACRO = /^[.'][ \t]*[A-Za-z]{0,3}[ \t]*/gm;
const ROFF_FONT = /\\f(?:\(..|\[\w*\]|.)|\\[&%:]/g;
const ROFF_SIGNS: Record<string, string> = { '\\-': '-', '\\e': '\\', '\\(aq': "'", '\\(dq': '"', '\\ ': ' ' };

const CLEANERS = new Map<string, (text: string) => string>([
  [
    'html',
    (text) =>
      decodeXML(
        text
          .replace(/<\/t[dh]>(?=\s*<t[dh])/g, ' · ')
          .replace(TAG, lineBreaksOf)
          .replace(/&nbsp;|&#(?:10|13|x0?[ad]);/gi, ' '),
      ),
  ],
  [
    'man',
    (text) =>
      text
        .replace(ROFF_MACRO, '')
        .replace(ROFF_FONT, '')
        .replace(/\\(?:[-e ]|\([ad]q)/g, (sign) => ROFF_SIGNS[sign]),
  ],
  ['texinfo', (text) => text.replace(/@([@{}])|@[a-z]+\{([^{}\n]*)\}/g, '$1$2')],
]);

/**
 * The lines of an example or list as its page shows them, line for line. In HTML and roff, a command cannot be copied
 * from the file as it stands.
 */
export function shownLines(text: string, language: string): string {
  return CLEANERS.get(TEMPLATES.has(language) ? 'html' : language)?.(text) ?? text;
}

function lineBreaksOf(tag: string): string {
  return tag.replace(/[^\n]/g, '');
}
