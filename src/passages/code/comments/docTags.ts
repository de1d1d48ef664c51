import { sliceLine, type Line } from '../../prose/prose';
import { oneWordOf } from '../patterns';

export interface CommentParagraph {
  lines: Line[];
  /** Set when a tag or a list marker starts it. With fewer words it says nothing, as in `@param name`. */
  wordsNeeded?: number;
}

/** Reads a line that starts with a tag of JSDoc, Javadoc, Doxygen, YARD, Sphinx, POD or PowerShell's help. */
export function readTag(line: Line): CommentParagraph | undefined {
  const match = TAG.exec(line.text);
  if (!match) return undefined;
  const [whole, sign, written] = match;
  const tag = written.toLowerCase();
  const label = sliceLine(line, whole.length - written.length, whole.length);
  const rest = sliceLine(line, whole.length);
  if (sign === ':') return readField(tag, label, rest);
  if (sign === '.. ') return rest.text.startsWith('::') ? readDirective(tag, label, sliceLine(rest, 2)) : undefined;
  if (sign === '=') return POD.test(tag) ? { lines: /^(?:head|item)/.test(tag) ? [rest] : [] } : undefined;
  if (sign === '.') return HELP.test(written) ? { lines: [rest], wordsNeeded: 0 } : undefined;
  if (!/^(?:$|[\s{[:])/.test(rest.text)) return undefined;

  if (NAMED.test(tag)) return { lines: readNamed(rest), wordsNeeded: 2 };
  if (LABELLED.test(tag)) return { lines: [label, withoutType(rest)], wordsNeeded: tag === 'deprecated' ? 1 : 3 };
  if (PROSE.test(tag)) return { lines: [withoutType(rest)], wordsNeeded: tag === 'file' || tag === 'var' ? 3 : 0 };
  if (BOOKKEEPING.test(tag) || (sign === '@' && !rest.text.trim())) return { lines: [] };
  // Perhaps an unknown tag, perhaps a sentence that starts with a decorator's name.
  return sign === '@' ? { lines: [label, rest], wordsNeeded: 4 } : undefined;
}

const TAG = /^\s*([@\\:=.]|\.\. )([A-Za-z][\w-]*)/;
const tags = (names: string): RegExp => new RegExp(`^${oneWordOf(names)}$`);
/** A name follows the tag, and then what it is. */
const NAMED = tags(
  't?param arg argument prop property typeparam template typedef callback option field retval yieldparam',
);
/** The tag's own word belongs to the sentence. */
const LABELLED = tags('returns? throws? raises? exception yields? deprecated see todo note warning default(?:value)?');
/** The text reads well without the tag. */
const PROSE = tags(`brief short details? desc description summary remarks? file fileoverview overview classdesc type var
  serial apinote implnote implspec packagedocumentation`);
/** The line says nothing that anyone would ask for. */
const BOOKKEEPING =
  tags(`authors? since version date memberof ingroup addtogroup category package subpackage module name
  alias extends augments implements import importfrom rdname method link jls (?:phpstan|psalm)-(?:import-)?type`);
const POD = /^(?:head\d|item|over|back|pod|cut|encoding|begin|end|for)$/;
const HELP = /^(?:SYNOPSIS|DESCRIPTION|PARAMETER|INPUTS|OUTPUTS|NOTES|LINK)$/;

/** `{Type} [name=default] - what it is`, with the type in any tool's place, to `name what it is`. */
function readNamed(rest: Line): Line[] {
  const line = withoutType(rest);
  const match = /^\s*(?:[^\s$]{1,100} +(?=[&.]*\$))?\[?([^\s=\]]*)(?:=[^\]]{0,100})?\]?/d.exec(line.text)!;
  const [start, end] = match.indices![1];
  return [sliceLine(line, start, end), withoutType(sliceLine(line, match[0].length))];
}

/** Drops a leading `{Type}` or `[Type]`, and a dash after it. */
function withoutType(line: Line): Line {
  const { text } = line;
  let at = /^[\s:]*/.exec(text)![0].length;
  const closer =
    text[at] === '{' && text[at + 1] !== '@' ? '}' : /^\[(?:[A-Z]|in\b|out\b|void|nil)/.test(text.slice(at)) ? ']' : '';
  if (closer) {
    const opener = text[at];
    let depth = 0;
    do depth += text[at] === opener ? 1 : text[at] === closer ? -1 : 0;
    while (++at < text.length && depth > 0);
  }
  return sliceLine(line, at + /^\s*(?:[-–—]\s+)?/.exec(text.slice(at))![0].length);
}

/** Sphinx's `:param int retries: how often`. */
function readField(tag: string, label: Line, rest: Line): CommentParagraph | undefined {
  const match = /^((?: [^:]{1,100})?):(?=\s|$)/.exec(rest.text);
  if (!match) return undefined;
  if (/^(?:r?type|vartype|meta|author|version)$/.test(tag)) return { lines: [] };
  const isNamed = /^(?:param|parameter|arg|key|keyword|[ic]?var)$/.test(tag);
  return isNamed
    ? { lines: [sliceLine(rest, match[1].lastIndexOf(' ') + 1)], wordsNeeded: 2 }
    : { lines: [sliceLine({ ...label, text: label.text + rest.text }, 0)], wordsNeeded: 2 };
}

/** Sphinx's `.. note:: ...`. */
function readDirective(tag: string, label: Line, rest: Line): CommentParagraph {
  return { lines: /^(?:deprecated|warning|version\w+)$/.test(tag) ? [label, rest] : [rest], wordsNeeded: 3 };
}
