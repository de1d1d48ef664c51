import { wordSet } from '../../../text/patterns';

// Sphinx's directives and roles, which MyST has too.

/**
 * - `code`: its body is an example.
 * - `silent`: the page shows none of its words.
 * - `signature`: its argument names what it documents.
 * - `wrapper`: its argument is no prose, but its body is.
 * - `titled`: its argument names its body.
 */
export type DirectiveKind = 'code' | 'silent' | 'signature' | 'wrapper' | 'titled' | 'prose';

const NAMES: [DirectiveKind, Set<string>][] = [
  [
    'code',
    wordSet(`code code-block sourcecode doctest testcode testoutput parsed-literal productionlist math ipython console
      prompt graphviz mermaid code-cell`),
  ],
  [
    'silent',
    wordSet(`toctree contents index image include literalinclude raw highlight meta testsetup testcleanup autosummary
      currentmodule module moduleauthor sectionauthor codeauthor tabularcolumns role default-role default-domain sectnum
      audit-event rst-class cssclass program tableofcontents bibliography embed iframe youtube raw-cell`),
  ],
  [
    'signature',
    wordSet(`method classmethod staticmethod abstractmethod coroutinemethod function coroutinefunction class attribute
      property data exception decorator option cmdoption envvar confval setting describe object macro type member var
      struct enum opcode`),
  ],
  [
    'wrapper',
    wordSet(`figure only container ifconfig versionadded versionchanged deprecated grid grid-item tabs tab-set div
      figure-md glossary card-carousel button-ref button-link`),
  ],
  ['titled', wordSet('admonition topic sidebar dropdown collapse tab tab-item card grid-item-card')],
  [
    'prose',
    wordSet(`note tip hint important attention caution warning danger error seealso todo epigraph margin toggle rubric
      table list-table`),
  ],
];

/** Undefined for a directive that only some extension knows. */
export function kindOfDirective(name: string): DirectiveKind | undefined {
  return /^auto\w+$/.test(name) && name !== 'autosummary'
    ? 'signature'
    : NAMES.find(([, names]) => names.has(name))?.[0];
}

export const PROSE_ROLE = /ref|doc|term|dfn|abbr|guilabel|menuselection|emphasis|strong/;
const WHOLE_PROSE_ROLE = new RegExp(`^(?:${PROSE_ROLE.source}|numref|pep|rfc|sub|sup|bdg[\\w-]*)$`);

/** Whether a role's text is words, where that of most is code. */
export function isProseRole(name: string): boolean {
  return WHOLE_PROSE_ROLE.test(name);
}
