import { inlineReader } from '../markup/inlineRules';

/** Repeats are bounded, so that markup which is never closed costs no scan to the end. */
export const readAsciidocInline = inlineReader(/[`*_+[<{\\]/, [
  { pattern: /``(?<text>[^`]{1,300}?)''/ },
  { pattern: /``(?<text>[^`]{1,300})``/, style: 'code' },
  { pattern: /(?<=["'])`(?<text>[^`]{1,300})`(?=["'])/ },
  { pattern: /`(\+?)(?<text>[^`]{1,300}?)\1`/, style: 'code' },
  { pattern: /(?<![\w+])(\+{1,3})(?<text>[^\s+](?:[^+]{0,300}[^\s+])?)\1(?![\w+])/, style: 'code' },
  { pattern: /\bimage::?[^\s[]{1,500}\[[^\]]{0,300}\]|\[\[[\w:., -]{1,200}\]\]|\[[.#][\w.-]{1,80}\](?=[*_`#])/ },
  { pattern: /\b(?:link:|xref:|(?=https?:|mailto:))(?<href>[^\s[]{1,500})\[(?<text>[^\]]{1,300}?)\^?\]/ },
  { pattern: /\b(?:link:|xref:|(?=https?:|mailto:))(?<href>(?<text>[^\s[]{1,500}))\[\]/ },
  { pattern: /\{[\w-]{1,80}\}[^\s[]{0,500}\[(?<text>[^\]]{1,300}?)\^?\]/ },
  { pattern: /\b(?:kbd|btn|pass|footnote|stem):\w{0,40}\[(?<text>[^\]]{0,500})\]/ },
  { pattern: /\b[a-z]{2,20}:(?<text>[\w.-]{1,100})\[\w{0,3}\]/ },
  { pattern: /<<[^\s,<>]{1,200},\s?(?<text>[^<>]{1,300})>>/ },
  { pattern: /<<(?<text>[^<>]{1,300})>>/ },
  { pattern: /\*\*(?<text>[^*]{1,500})\*\*/, style: 'strong' },
  { pattern: /(?<![\w*])\*(?<text>[^\s*](?:[^*]{0,500}[^\s*])?)\*(?![\w*])/, style: 'strong' },
  { pattern: /(?<!\w)_(?<text>[^\s_](?:[^_]{0,300}[^\s_])?)_(?!\w)/, style: 'emphasis' },
  { pattern: /\{(?:empty|zwsp)\}|(?<=\s)\+(?=\n|$)|\\(?=[*_`{[<|])/ },
]);
