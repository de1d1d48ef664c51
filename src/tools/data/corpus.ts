import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { Origin, originOfFile } from '../../index/traits';
import { MAX_PASSAGE_PIECES } from '../../model/matcher';
import { languageOf, readPassages } from '../../passages/read';
import type { Passage } from '../../protocol/passage';
import { passageText } from '../../text/passageText';
import type { WordPieces } from '../../text/wordPieces';
import { DiskTree } from '../../workspace/disk/diskTree';
import { CORPUS_SOURCES, type CorpusSource } from './corpusSources';
import { CACHE_DIR, fetchPackage } from './downloads';
import { inHashOrder, stableHash } from './heldOut';
import { cutToPieces, type TextSource, type TrainingText } from './textSource';
import { readWrittenRows } from './writtenQueries';

export interface CorpusPassage extends Passage {
  path: string;
}

/** Copies and release notes say little that is asked about. */
const LEFT_OUT = ['**/{testdata,vendor,_vendor,third_party,translations}/**', '**/{all,release-*}.html'];
/** Nor do tests, apart from their titles. */
const TESTS = ['**/{test,tests}/**', '**/*_test.go'];
const FEWEST_WORDS = 6;
/** Of the passages of a source, this share gives only its first sentence, as a query. */
const QUERY_SHARE = 0.25;

/** Comments and docs of the pinned packages, as the model reads them, with sentences that serve as queries. */
export async function readCorpus(pieces: WordPieces, packages = CORPUS_SOURCES): Promise<TextSource[]> {
  const sources: TextSource[] = [];
  const rows = readWrittenRows();
  for (const source of packages) {
    const asked = new Set(rows.filter((row) => row.source === source.name).map(({ hash }) => hash));
    sources.push({ name: source.name, texts: textsOf(await corpusPassages(source), source.cap * 1000, asked, pieces) });
  }
  return sources;
}

/**
 * Takes passages until they have `cap` word pieces. One that has written queries, by its hash in `asked`, is always
 * taken whole: a change to its text moves it anywhere in the order.
 */
export function textsOf(
  passages: Pick<CorpusPassage, 'path' | 'title' | 'text'>[],
  cap: number,
  asked: Set<number>,
  pieces: WordPieces,
): TrainingText[] {
  const texts: TrainingText[] = [];
  let taken = 0;
  for (const { path, title, text } of passages) {
    const hash = stableHash(text);
    if (taken >= cap && !asked.has(hash)) continue;
    const sentence = /^[^.?!\n]{20,130}(?=[.?!](\s|$))/.exec(text)?.[0];
    const read = cutToPieces(pieces, passageText(path, title, text).text, MAX_PASSAGE_PIECES);
    const next: TrainingText =
      sentence && hash % 100 < 100 * QUERY_SHARE && !asked.has(hash)
        ? { role: 'query', text: sentence }
        : { role: 'passage', text: read, hash };
    texts.push(next);
    taken += pieces.pieces(next.text).length;
  }
  return texts;
}

/** Changes with the code of the readers and the tokenizer, so that no cache outlives them. */
export function readersDigest(): string {
  const hash = createHash('sha256');
  for (const folder of ['passages', 'text'].map((name) => join(__dirname, '../..', name))) {
    const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.ts'));
    for (const path of paths.sort()) hash.update(readFileSync(join(folder, path)));
  }
  return hash.digest('hex');
}

/** A source's passages, without copies or generated files, in a fixed random order. Gloss's own readers find them. */
export async function corpusPassages(source: CorpusSource): Promise<CorpusPassage[]> {
  const key = createHash('sha256').update(
    JSON.stringify([source.name, source.version, source.include, source.code, readersDigest()]),
  );
  const cached = join(CACHE_DIR, 'corpus', `${key.digest('hex').slice(0, 16)}.json`);
  if (existsSync(cached)) return JSON.parse(await readFile(cached, 'utf8')) as CorpusPassage[];

  console.error(`Reading ${source.name} ${source.version}`);
  const passages = await passagesIn(await fetchPackage(source), source);
  await mkdir(dirname(cached), { recursive: true });
  await writeFileAtomic(cached, JSON.stringify(passages));
  return passages;
}

export async function passagesIn(
  root: string,
  { include, code = false }: Pick<CorpusSource, 'include' | 'code'> = {},
): Promise<CorpusPassage[]> {
  const byText = new Map<number, CorpusPassage>();
  const workspace = new DiskTree({ roots: [root], include, exclude: code ? LEFT_OUT : [...LEFT_OUT, ...TESTS] });
  const { files } = await workspace.list(root);
  for (const path of files.map((file) => file.path).sort()) {
    const language = languageOf(path);
    const file = language ? await workspace.read({ root, path }) : undefined;
    if (!language || file?.kind !== 'text') continue;
    const { passages, generated } = await readPassages({ path, text: file.text, language, code });
    const inTests = code && (originOfFile(path) & Origin.test) !== 0;
    for (const passage of generated ? [] : passages) {
      const saysEnough = passage.kind === 'symbol' || passage.text.split(/\s+/).length >= (code ? 3 : FEWEST_WORDS);
      if (saysEnough && (!inTests || passage.testTitle))
        byText.set(stableHash(passage.text), { ...passage, path, anchors: [] });
    }
  }
  return inHashOrder([...byText.values()], ({ path, text }) => `${path} ${text}`);
}
