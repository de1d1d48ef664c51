import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { editsOf, readDiff } from '../../engine/affected/diff';
import { LocalEngine } from '../../engine/engine';
import { Origin, originOfFile } from '../../index/traits';
import type { Engine } from '../../protocol/engine';
import type { Hit } from '../../protocol/search';
import { isStopWord } from '../../text/terms';
import { fetchHistory, filesOf, git, type TreeFile, writeFiles } from '../data/repositories';
import { figure, table } from '../evaluate/markdown';

/** The commits of one project: those that changed code and docs, and those that changed only code. */
interface CommitSet {
  repo: string;
  withDocs: string[];
  codeOnly: string[];
}

/** For each commit with docs, whether Gloss and the plain search found an edit. For each other, whether it exits 1. */
interface Outcomes {
  found: boolean[];
  foundPlainly: boolean[];
  alarms: boolean[];
}

const DOCUMENT = /\.(?:mdx?|rst|txt|adoc|html|\d)$/i;
const FIRST = 5;
const PLAIN_SEARCH_WORDS = 40;

/** How often `gloss affected`, given the code's half of a commit, names a paragraph that the other half edited. */
export async function benchAffected(which: 'test' | 'dev', modelDir?: string): Promise<string> {
  const sets: CommitSet[] = JSON.parse(readFileSync(join(__dirname, `../../../bench/commits/${which}.json`), 'utf8'));
  const rows: [string, Outcomes][] = [];
  for (const set of sets) rows.push([set.repo, await outcomesOf(set, modelDir)]);
  const all = (field: keyof Outcomes): boolean[] => rows.flatMap(([, outcomes]) => outcomes[field]);
  rows.push(['All', { found: all('found'), foundPlainly: all('foundPlainly'), alarms: all('alarms') }]);
  const share = (holds: boolean[]): string => figure(holds.filter(Boolean).length / holds.length);
  return table(
    ['Project', 'With docs', `Found in ${FIRST}`, 'By a plain search', 'Only code', 'Exit 1'],
    rows.map(([name, { found, foundPlainly, alarms }]) =>
      [name, found.length, share(found), share(foundPlainly), alarms.length, share(alarms)].map(String),
    ),
  );
}

async function outcomesOf({ repo, withDocs, codeOnly }: CommitSet, modelDir?: string): Promise<Outcomes> {
  console.error(`${repo}: ${withDocs.length + codeOnly.length} commits`);
  const gitDir = fetchHistory(repo, [...withDocs, ...codeOnly]);
  const [root, cacheDir] = ['files', 'cache'].map((name) => mkdtempSync(join(tmpdir(), `gloss-affected-${name}-`)));
  const engine = new LocalEngine({ roots: [root], cacheDir, modelDir });
  const outcomes: Outcomes = { found: [], foundPlainly: [], alarms: [] };
  let written: TreeFile[] = [];
  try {
    for (const commit of [...codeOnly, ...withDocs]) {
      const isDocument = ({ path }: TreeFile): boolean => DOCUMENT.test(path);
      const code = filesOf(gitDir, commit).filter((file) => !isDocument(file));
      written = replaceFiles(gitDir, root, written, [...code, ...filesOf(gitDir, `${commit}^`).filter(isDocument)]);
      await engine.refresh();
      const { diff, isEdited } = halvesOf(gitDir, commit);
      const { hits } = await engine.affected({ diff, limit: FIRST });
      if (codeOnly.includes(commit)) {
        outcomes.alarms.push(hits.some(({ sort }) => sort === 'outdated'));
      } else {
        outcomes.found.push(hits.slice(0, FIRST).some(isEdited));
        outcomes.foundPlainly.push((await plainSearch(engine, diff)).some(isEdited));
      }
    }
    return outcomes;
  } finally {
    await engine.close();
    for (const folder of [root, cacheDir]) rmSync(folder, { recursive: true, force: true });
  }
}

function replaceFiles(gitDir: string, root: string, before: TreeFile[], after: TreeFile[]): TreeFile[] {
  const [had, has] = [before, after].map((files) => new Set(files.map(({ line }) => line)));
  for (const { line, path } of before) if (!has.has(line)) rmSync(join(root, path), { force: true });
  writeFiles(
    gitDir,
    after.filter(({ line }) => !had.has(line)),
    root,
  );
  return after;
}

/** The diff of a commit's code, and a test of whether its other half edited a hit's paragraph or example. */
function halvesOf(gitDir: string, commit: string): { diff: string; isEdited(hit: Hit): boolean } {
  const whole = git(['--git-dir', gitDir, 'diff-tree', '-p', '--no-commit-id', `${commit}^`, commit]).toString();
  const parts = whole.split(/^(?=diff --git )/m).map((text) => ({ text, ...readDiff(text)[0] }));
  const documents = parts.filter(({ path }) => DOCUMENT.test(path) && !(originOfFile(path) & Origin.changelog));
  const edits = documents.flatMap(({ path, patch }) => editsOf(patch).map((edit) => ({ path, ...edit })));
  return {
    diff: parts.flatMap(({ path, text }) => (DOCUMENT.test(path) ? [] : text)).join(''),
    isEdited: ({ path, startLine, endLine, context }) =>
      edits.some((edit) => {
        const last = Math.max(endLine, context?.endLine ?? 0);
        // Lines that were only added count where they fall inside it.
        const [from, to] =
          edit.removed.length > 0
            ? [edit.oldLine, edit.oldLine + edit.removed.length - 1]
            : [edit.oldLine, edit.oldLine - 1];
        return edit.path === path && from <= last && to >= startLine;
      }),
  };
}

async function plainSearch(engine: Engine, diff: string): Promise<Hit[]> {
  const counts = new Map<string, number>();
  const lines = readDiff(diff).flatMap(({ patch }) =>
    editsOf(patch).flatMap(({ removed, added }) => [...removed, ...added]),
  );
  for (const word of lines
    .join(' ')
    .toLowerCase()
    .match(/[a-z]\w{2,}/g) ?? []) {
    if (!isStopWord(word)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, PLAIN_SEARCH_WORDS);
  const query = commonest.map(([word]) => word).join(' ');
  if (query === '') return [];
  return (await engine.search({ query, literal: true, limit: FIRST, filters: { kinds: ['doc', 'faq'] } })).hits;
}
