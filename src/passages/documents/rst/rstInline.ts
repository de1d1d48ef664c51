import { sequence } from '../../../text/patterns';
import { inlineReader } from '../markup/inlineRules';
import { PROSE_ROLE } from './directives';

/** Repeats are bounded, so that markup which is never closed costs no scan to the end. */
export const readRstInline = inlineReader(/[`*|\\]|_(?!\w)/, [
  { pattern: /``(?<text>\S[^]{0,300}?)``(?!`)/, style: 'code' },
  { pattern: /`(?<text>[^`<]{0,300}[^`<\s])\s{1,40}<(?<href>[^`<>]{1,2000})>`__?/ },
  { pattern: /`<(?<href>(?<text>[^`<>]{1,2000}))>`__?/ },
  { pattern: /:[\w:.+-]{1,40}:`(?<text>[^`<]{0,300}[^`<\s])\s{0,40}<[^`<>]{1,300}>`/ },
  { pattern: sequence([/:/, PROSE_ROLE, /:`(?<text>[^`]{1,300})`/]) },
  { pattern: /:(?=(?:pep|rfc):`\d)(?<text>\w+:)/ },
  { pattern: /:[\w:.+-]{1,40}:`[~!]?\.?(?<text>[^`]{1,300})`/, style: 'code' },
  { pattern: /`(?<text>[^`\s][^`]{0,300})`_{0,2}/ },
  { pattern: /(?<![\w*])\*\*(?<text>[^\s*](?:[^]{0,500}?\S)??)\*\*(?!\w)/, style: 'strong' },
  { pattern: /(?<![\w*])\*(?<text>[^\s*](?:[^*]{0,300}[^\s*])?)\*(?![\w*])/, style: 'emphasis' },
  { pattern: /(?<![\w|])\|(?<text>\w[\w -]{0,40})\|_{0,2}(?!\w)/ },
  { pattern: / ?\[[#*\w-]{1,40}\]_/ },
  { pattern: /(?<=[A-Za-z\d])_(?=[\s.,;:)]|$)/ },
  { pattern: /\\(?:\s|(?<text>[^\w\s]|_))/ },
]);
