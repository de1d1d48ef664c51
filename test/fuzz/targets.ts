import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { PassageIndex } from '../../src/index/passageIndex';
import { prepareFile } from '../../src/index/build/prepare';
import { Segment, SegmentError, sourceOf } from '../../src/index/segment';
import { createMatcher } from '../../src/model/createMatcher';
import { loadModel } from '../../src/model/model';
import { isDocumentLanguage } from '../../src/passages/languages';
import { languageOf, readPassages } from '../../src/passages/read';
import { GlossError } from '../../src/common/errors';
import { RANKERS } from '../../src/common/rankers';
import { Searcher } from '../../src/search/searcher';
import { catalogueFiles } from '../unit/code/catalogueFiles';
import { tinyPrograms } from '../unit/code/tinyPrograms';
import { checkParsedFile } from './invariants';
import { mutatedBytes, mutatedText } from './mutations';

/** Inputs, and a check that throws when Gloss mishandles one. */
export interface Target<Input = unknown> {
  inputs: fc.Arbitrary<Input>;
  check(input: Input): unknown;
}

const REPOSITORY = join(__dirname, '../..');
const ROOT = '/workspace';

/** `scratch` is an empty folder. */
export async function createTargets(scratch: string): Promise<Record<string, Target>> {
  const files = ['test/fixtures/comments', 'test/fixtures/documents', 'test/fixtures/formats'].flatMap(filesIn);
  const model = await loadModel();
  const index = new PassageIndex(model);
  for (const file of files) index.put(ROOT, file.path, prepareFile(model, file.path, await readPassages(file)));
  return {
    readers: readers(files, index),
    queries: queries(files, new Searcher(index, model, await createMatcher(model))),
    segments: segments(index),
    models: models(scratch, model.id),
  };
}

function filesIn(folder: string) {
  return readdirSync(join(REPOSITORY, folder), { withFileTypes: true })
    .filter((entry) => entry.isFile() && languageOf(entry.name))
    .map(({ name }) => ({
      path: name,
      text: readFileSync(join(REPOSITORY, folder, name), 'utf8'),
      language: languageOf(name),
    }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

function readers(files, { model }: PassageIndex): Target {
  const tinyFiles = tinyPrograms.map(({ path, text }) => ({ path, text, language: languageOf(path) }));
  const catalogues = catalogueFiles.map(({ path, text, language }) => ({ path, text, language }));
  const anyFile = fc.constantFrom(...files, ...tinyFiles, ...catalogues);
  // Documents are few beside the languages, but their readers are the larger ones.
  const sample = fc.oneof(
    anyFile,
    fc.constantFrom(
      ...files.filter(({ path, language }) => isDocumentLanguage(language) || /\.(?:json|ya?ml|tf)$/.test(path)),
    ),
  );
  const misnamed = fc.tuple(sample, sample).map(([file, { text }]) => ({ ...file, text }));
  return {
    inputs: fc
      .oneof({ arbitrary: sample, weight: 9 }, { arbitrary: misnamed, weight: 1 })
      .chain((file) =>
        fc.record({ text: mutatedText(file.text), faq: fc.boolean() }).map((edit) => ({ ...file, ...edit })),
      ),
    async check(file) {
      const parsed = await readPassages(file);
      // The editor gives a byte order mark no column.
      const text = file.text.replace(/^\ufeff/, '');
      const cellText = (cell) => [JSON.parse(text).cells[cell].source].flat().join('');
      checkParsedFile(text, parsed, (cell) => (cell === undefined ? text : cellText(cell)));
      assert.equal(prepareFile(model, file.path, parsed).summary.passageCount, parsed.passages.length);
    },
  };
}

const QUERY_FRAGMENTS = [
  ...' in:docs, in:faq, in:, lang:go, lang:, path:*.ts, path:**/{a, path:[, not:, not:"the, ",“,(,\\,*,--,_,.,::,?'.split(
    ',',
  ),
  ...[
    ' ',
    '\n',
    '\0',
    '\ud83d',
    '😀',
    'e\u0301',
    'İ',
    '连接池',
    ' __proto__ ',
    ' constructor ',
    ' maxIdle ',
    ' qeueu ',
  ],
];

function queries(files, searcher: Searcher): Target {
  const lines = files.flatMap(({ text }) => text.split('\n')).filter((line) => /\w+ \w+ \w+/.test(line));
  return {
    inputs: fc.record({
      query: fc.nat(lines.length - 1).chain((at) => mutatedText(lines[at], QUERY_FRAGMENTS)),
      limit: fc.integer({ min: 1, max: 30 }),
      literal: fc.boolean(),
      typing: fc.boolean(),
      ranker: fc.constantFrom(...RANKERS),
    }),
    check(request) {
      let hits;
      try {
        ({ hits } = searcher.search(request));
      } catch (error) {
        const allowed = request.literal ? ['empty-query'] : ['empty-query', 'bad-query'];
        if (error instanceof GlossError && allowed.includes(error.code)) return;
        throw error;
      }
      assert.ok(hits.length <= request.limit, 'more hits than asked for');
      for (const { score, text, matches, startLine, endLine } of hits) {
        assert.ok(Number.isFinite(score), `a score is ${score}`);
        for (const { start, end, line, strength } of matches) {
          assert.ok(0 <= start && start < end && end <= text.length, 'a match lies outside its text');
          assert.ok(startLine <= line && line <= endLine, 'a match lies outside its lines');
          assert.ok(0 <= strength && strength <= 1, `a strength is ${strength}`);
        }
      }
    },
  };
}

function segments(index: PassageIndex): Target<Buffer> {
  const sound = Buffer.from(index.rootIndex(ROOT).seal(index.paths(ROOT)).bytes());
  return {
    inputs: fc.oneof({ arbitrary: mutatedBytes(sound), weight: 30 }, { arbitrary: fc.constant(sound), weight: 1 }),
    async check(bytes) {
      const segment = await Segment.open({ root: ROOT, model: index.model }, sourceOf(bytes)).catch(() => undefined);
      const loaded = new PassageIndex(index.model).rootIndex(ROOT);
      if (segment) loaded.add(segment);
      // Joining it with another file reads every byte.
      loaded.put(
        'empty',
        prepareFile(index.model, 'empty', { passages: [], faqEntries: [], generated: false, problems: [] }),
      );
      const readAll = () => loaded.seal(loaded.files.keys());
      if (bytes.equals(sound)) assert.equal(readAll().passageCount, index.passageCount);
      else if (segment) assert.throws(readAll, SegmentError);
    },
  };
}

function models(scratch: string, id: string): Target<{ name: string; bytes: Buffer }> {
  cpSync(join(REPOSITORY, 'model'), scratch, { recursive: true });
  const sound = Object.fromEntries(
    ['model.json', 'vocab.txt', 'weights.bin'].map((name) => [name, readFileSync(join(scratch, name))]),
  );
  const garbled = (name) => mutatedBytes(sound[name]).map((bytes) => ({ name, bytes }));
  const edited = mutatedText(String(sound['model.json']), ['0', '9', '-', 'e9', '.', 'null', '"', ' ', '\r\n']);
  return {
    inputs: fc.oneof(
      ...Object.keys(sound).map(garbled),
      edited.map((text) => ({ name: 'model.json', bytes: Buffer.from(text) })),
    ),
    async check({ name, bytes }) {
      writeFileSync(join(scratch, name), bytes);
      const outcome = await loadModel(scratch).catch((error) => error);
      writeFileSync(join(scratch, name), sound[name]);
      if (outcome instanceof Error) return assert.equal((outcome as GlossError).code, 'bad-model', outcome.stack);
      // Only white space, and settings that the checksum leaves out, may differ in a model that loads.
      assert.equal(outcome.id, id);
      if (name === 'weights.bin') assert.ok(bytes.equals(sound[name]), 'damaged weights were loaded');
      assert.deepEqual(outcome.pieces.vocabulary, String(sound['vocab.txt']).trimEnd().split(/\r?\n/));
    },
  };
}
