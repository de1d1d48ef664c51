import { detokenized, lettersOf, linesOf, oneLine, quotedRows, sectionsOf } from './formats';
import { SOURCES, type ReadSource } from './sources';

export interface PairRow {
  query: string;
  positive?: string;
  negatives?: string[];
}

/** The splits of SOTitle whose bodies are used. The titles of the others are questions without answers. */
const WITH_BODIES = ['C#/test', 'JS/test', 'JS/valid', 'Java/test', 'Java/valid', 'Python/test'];
const TITLES_ONLY = ['C#/train', 'C#/valid', 'JS/train', 'Java/train', 'Python/train', 'Python/valid'];
const SOFTWARE_SITES =
  /cqadupstack-(android|gis|mathematica|programmers|tex|unix|webmasters|wordpress)\.test\.tsv\.gz$/;
/** What follows is about the whole page, and not its last section. */
const PAGE_NOTES = /^#### (?:Syntax|Parameters|Remarks)$/m;

export const PAIR_CONVERTERS: Record<string, (read: ReadSource) => PairRow[]> = {
  questions: (read) => {
    const withBodies = new Set(soTitleColumn(read, WITH_BODIES, 'title').map(lettersOf));
    const titles = [
      ...soTitleColumn(read, TITLES_ONLY, 'title'),
      ...read(SOURCES.cqaDupStack, SOFTWARE_SITES).flatMap((tsv) => linesOf(tsv).map((line) => line.split('\t')[1])),
      ...read(SOURCES.taggedTitles, ['data/test.tsv', 'data/validation.tsv']).flatMap((tsv) =>
        firstColumn(tsv, '\t').slice(1),
      ),
      ...read(SOURCES.soTitlePlus, /^results\/prompt-tuning\/.+\.gold\.csv$/).flatMap((csv) => firstColumn(csv)),
      ...read(SOURCES.clusteredTitles, ['rawText/title_StackOverflow.txt']).flatMap(linesOf),
    ];
    return titles.filter((title) => !withBodies.has(lettersOf(title))).map((title) => ({ query: oneLine(title) }));
  },

  'so-title-body': (read) =>
    paired(soTitleColumn(read, WITH_BODIES, 'title'), soTitleColumn(read, WITH_BODIES, 'body')),

  'so-documentation': (read) =>
    read(SOURCES.soDocumentation, /^docs\/[^./]+\/(?!README)[^/]+\.md$/)
      .flatMap((page) => sectionsOf(page.split(PAGE_NOTES)[0], 'h2'))
      .filter(({ heading, prose }) => wordCount(heading) >= 3 && wordCount(prose) >= 15)
      .map(({ heading, prose }) => ({ query: heading, positive: prose })),

  til: (read) =>
    read(SOURCES.til, /^[^./]+\/[^/]+\.md$/)
      .flatMap((note) => sectionsOf(note.replace(/^h\/t .*/gm, ''), 'h1').slice(0, 1))
      .filter(({ prose }) => wordCount(prose) >= 10)
      .map(({ heading, prose }) => ({ query: heading, positive: prose })),

  tldr: (read) => read(SOURCES.tldr, /^pages\/.+\.md$/).flatMap(tldrExamples),

  'squad-sentences': (read) => {
    const column = (side: string): string[] =>
      read(SOURCES.squad, [`data/processed/${side}-dev.txt`, `data/processed/${side}-test.txt`])
        .flatMap(linesOf)
        .map(detokenized);
    return paired(column('tgt'), column('src'));
  },

  selqa: (read) =>
    read(SOURCES.selqa, ['ass/selqa-ass-dev.json', 'ass/selqa-ass-test.json'])
      .flatMap((json) => JSON.parse(json) as { question: string; candidates: string[]; answers: number[] }[])
      .flatMap(({ question, candidates, answers }) => {
        const negatives = candidates.filter((_, at) => !answers.includes(at));
        return answers.map((at) => ({ query: question, positive: candidates[at], negatives }));
      }),
};

function soTitleColumn(read: ReadSource, splits: string[], column: 'title' | 'body'): string[] {
  const paths = splits.map((split) => `data/${split}_${column}.csv`);
  return read(SOURCES.soTitle, paths).flatMap((csv) => firstColumn(csv).map(detokenized));
}

/** Each example's description, to its page's name and summary and its command. Pages that only point elsewhere give none. */
function tldrExamples(page: string): PairRow[] {
  const name = /^# (.+)/.exec(page)?.[1];
  const summary = [...page.matchAll(/^> (?!More information|See also)(.+)/gm)].map(([, line]) => line).join(' ');
  return [...page.matchAll(/^- (.+?):?\n+`(.+)`$/gm)]
    .filter(([, text, command]) => !command.startsWith('tldr ') && !/^(Display|Show) (help|version)$/.test(text))
    .map(([, text, command]) => ({
      // Brackets mark the letters that an option is named for, and braces what the user fills in.
      query: text.replace(/\[(\w+)\]/g, '$1'),
      positive: `${name}\n${summary}\n${command.replace(/\{\{\[.*?\|(.*?)\]\}\}/g, '$1').replace(/\{\{|\}\}/g, '')}`,
    }));
}

function firstColumn(table: string, separator?: string): string[] {
  return quotedRows(table, separator).map(([cell]) => cell);
}

function paired(queries: string[], positives: string[]): PairRow[] {
  if (queries.length !== positives.length) throw new Error(`${queries.length} queries, ${positives.length} answers`);
  return queries.map((query, at) => ({ query, positive: positives[at] })).filter(({ positive }) => positive);
}

function wordCount(text: string): number {
  return text.split(' ').length;
}
