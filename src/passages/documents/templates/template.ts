import type { ParsedFile, Passage } from '../../../protocol/passage';
import { readCode } from '../../code/readCode';
import { languageOf } from '../../languages';
import { readPassages } from '../../read';
import { saysGenerated } from '../blocks';
import { passagesOf, type DocumentFile } from '../document';
import { readHtmlBlocks } from '../html/html';
import { readFrontMatter, withFrontMatter } from '../markdown/frontMatter';
import { commentPassages, fileOf, isSwitchedOff, withoutMarkupLines, withPassages } from '../markup/comments';
import type { Subject } from '../markup/comments';
import { LinedText, Rewrite } from '../markup/rewrite';
import { applyRules, enclosed, endOf, keepAll, stretchOf } from '../markup/rewriteRules';
import type { RewriteRule, Stretch } from '../markup/rewriteRules';
import { EXPRESSION, statementRules, writeExpression } from './curlyTags';
import { heexRules } from './heexTags';
import * as server from './serverTags';

/**
 * Reads HTML, with or without template code: the words that the page shows, and the comments of its markup, its
 * template and its scripts. A template for another kind of file, such as `nginx.conf.j2`, is read as that kind.
 */
export default async function readTemplate(text: string, source: DocumentFile): Promise<ParsedFile> {
  const file = new LinedText(text);
  const output = outputLanguageOf(source, text);
  const frontMatter = output === 'html' ? readFrontMatter(file) : undefined;
  const page = new Page(file, new Map(frontMatter?.variables));
  const rewrite = applyRules(file, [
    ...(frontMatter ? [{ pattern: /(?<![^])[^]/, write: () => frontMatter.end }] : []),
    ...(output === 'html' ? page.htmlRules() : [{ pattern: /<!---+>/ }]),
    ...templateRules(file.text, source, page),
  ]);
  const parsed =
    output === 'html'
      ? passagesOf(withFrontMatter(rewrite.restore(readHtmlBlocks(rewrite.text)), frontMatter), source)
      : await readOutput(rewrite, output, source);
  const comments = await page.readComments(source);
  return { ...withPassages(parsed, comments), generated: parsed.generated || page.isGenerated };
}

const HEEX = /\.heex$/i;

function outputLanguageOf({ path, language }: DocumentFile, text: string): string {
  if (language === 'html' || language === 'blade' || language === 'razor' || HEEX.test(path)) return 'html';
  const name = path.replace(/\.[^./]*$/, '');
  // The template for a file of credentials holds none.
  const inner = languageOf(name, { firstLine: text.slice(0, 200) }) ?? languageOf(`${name}.template`);
  return inner ?? (/<\/[a-z][\w:-]*>|<(?:br|hr|img|input|meta|link)\b/i.test(text) ? 'html' : 'plaintext');
}

async function readOutput(rewrite: Rewrite, language: string, { path }: DocumentFile): Promise<ParsedFile> {
  const { passages } = await readPassages({
    path: path.replace(/\.[^./]*$/, ''),
    text: rewrite.text,
    language,
    code: false,
  });
  return fileOf(
    passages
      .filter(({ cell }) => cell === undefined)
      .map((passage) =>
        rewrite.restorePassage(passage.kind === 'faq' ? { ...passage, kind: 'doc', faqEntry: undefined } : passage),
      ),
  );
}

/** Where a page about templates shows their tags. */
const QUOTED = enclosed(/<(?:pre|code|tt|script|style|textarea)\b/, /<\/(?:pre|code|tt|script|style|textarea)>/, 'gi');
const PERCENT_CODE: Record<string, string> = { erb: 'ruby', eex: 'elixir', jsp: 'java' };

function templateRules(text: string, { path, language }: DocumentFile, page: Page): RewriteRule[] {
  const curly = (): RewriteRule[] => [
    ...statementRules(text, page),
    { pattern: EXPRESSION, write: (match, out) => writeExpression(match, out, page) },
  ];
  if (language === 'razor') return server.razorRules(text, page);
  if (language === 'blade') return [...curly(), ...server.phpRules(page), ...server.bladeRules(text, page)];
  if (HEEX.test(path)) return [...server.percentRules(page, 'elixir'), ...heexRules(text)];
  const bare = language === 'html' ? text.replace(QUOTED, '') : text;
  return [
    ...(bare.includes('<%') ? server.percentRules(page, PERCENT_CODE[language] ?? 'javascript') : []),
    ...(bare.includes('<?') ? server.phpRules(page) : []),
    ...(/\{[{%#]/.test(bare) ? curly() : []),
    ...(language === 'jsp' || language === 'ftl' ? server.dollarRules(page) : []),
    ...(/\[[[(][$#]\{/.test(bare) ? [server.THYMELEAF_RULE] : []),
    ...(server.SMARTY_SIGNS.test(bare) ? server.smartyRules(page) : []),
    ...(server.PLURAL_SIGNS.test(bare) ? server.PLURAL_RULES : []),
    ...(server.ANGULAR_SIGNS.test(bare) || server.PLURAL_SIGNS.test(bare) ? server.controlFlowRules(text) : []),
  ];
}

const SCRIPT =
  /<(?<tag>script|style)\b(?<attributes>[^<>]{0,1000})>(?<text>(?:(?!<(?:script|style)\b)[^])*?)<\/\k<tag>\s*>/i;
const MAY_HOLD_COMMENT = /(?:^|\s)(?:\/\/|#)\s?\S{1,80}\s\S|\/\*/;
/** What a comment is about: the block, macro or element that starts right after it. */
const NEXT_NAME =
  /\s{0,200}(?:\{[%{]-?\s*(?:block|macro|define) "?([\w./-]+)|<[\w-]+\s[^<>]{0,300}?(?<![\w-])(?:id|name)="([\w-]+)")/y;
const CONTEXT_LINES = 3;

/** Gathers the comments and the code that the rules come across. */
class Page implements server.CodeHost {
  readonly titleSign = '';
  isGenerated = false;
  private readonly comments: { insides: Stretch[]; start: number; end: number }[] = [];
  private readonly code = new Map<string, Rewrite>();

  constructor(
    private readonly file: LinedText,
    readonly variables: Map<string, string>,
  ) {}

  htmlRules(): RewriteRule[] {
    const writeScript = (match: RegExpExecArray): void => {
      const { tag, attributes } = match.groups!;
      if (tag.toLowerCase() === 'style') this.addCode('css', stretchOf(match, 'text'));
      else if (!/type=["'](?!module|\w+\/javascript)/.test(attributes))
        this.addCode('javascript', stretchOf(match, 'text'));
    };
    const writeHtmlComment = (match: RegExpExecArray, out: Rewrite): void => {
      this.addComment(match);
      keepAll(match, out);
    };
    return [
      { pattern: enclosed(/<!--(?!-?>)/, /-->/), write: writeHtmlComment },
      // One that is never closed would hide the rest of the page.
      { pattern: /<!--(?!-?>)/ },
      { pattern: SCRIPT, write: writeScript },
    ];
  }

  readonly writeComment = (match: RegExpExecArray, out: Rewrite): void => {
    if (match[0].includes('gloss-allow-duplicate')) out.put('<!--gloss-allow-duplicate-->', match.index);
    this.addComment(match);
  };

  addCode(language: string, [start, end]: Stretch): void {
    if (!MAY_HOLD_COMMENT.test(this.file.text.slice(start, end))) return;
    const code = this.code.get(language) ?? new Rewrite(this.file);
    if (!this.code.has(language) && language === 'php') code.put('<?php\n', start);
    this.code.set(language, code);
    code.keep(start, end);
    code.put('\n\n', end);
  }

  async readComments({ path, language }: DocumentFile): Promise<Passage[]> {
    let passages = this.comments.flatMap(({ insides, start, end }) =>
      commentPassages(
        withoutMarkupLines(insides.flatMap((inside) => this.file.linesBetween(...inside))),
        language,
        this.subjectOf(start, end),
      ),
    );
    for (const [codeLanguage, code] of this.code) {
      const found = await readCode({ path, text: code.text, language: codeLanguage, code: false });
      passages = passages.concat(found.passages.map((passage) => ({ ...code.restorePassage(passage), language })));
    }
    return passages;
  }

  private addComment(match: RegExpExecArray): void {
    const { text } = match.groups!;
    this.isGenerated ||= match.index < 500 && saysGenerated(text);
    if (isSwitchedOff(text) || text.includes('gloss-allow-duplicate')) return;
    const [inside, end] = [stretchOf(match, 'text'), endOf(match)];
    const last = this.comments.at(-1);
    // Comments of one line each, on lines that follow each other, are one.
    if (last && /^[ \t]*\n[ \t]*$/.test(match.input.slice(last.end, match.index)) && !text.includes('\n')) {
      last.insides.push(inside);
      last.end = end;
    } else {
      this.comments.push({ insides: [inside], start: match.index, end });
    }
  }

  private subjectOf(start: number, end: number): Subject {
    const { file } = this;
    NEXT_NAME.lastIndex = end;
    const title = NEXT_NAME.exec(file.text)?.slice(1).join('') ?? '';
    const isFilled = (line: number): boolean => /\S/.test(file.text.slice(file.startOf(line), file.endOf(line)));
    const lastLine = file.lineAt(end);
    const isInline = /\S/.test(file.text.slice(Math.max(file.startOf(file.lineAt(start)), start - 100), start));
    if (isInline || !isFilled(lastLine + 1)) return { title, trail: [] };
    let endLine = lastLine + 1;
    while (endLine < lastLine + CONTEXT_LINES && isFilled(endLine + 1)) endLine++;
    return { title, trail: [], context: { startLine: lastLine + 1, endLine } };
  }
}
