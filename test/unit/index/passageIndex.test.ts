import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { PassageIndex } from '../../../src/index/passageIndex';
import { prepareFile } from '../../../src/index/build/prepare';
import { Segment, sourceOf } from '../../../src/index/segment';
import { Origin, packTraits, unpackTraits } from '../../../src/index/traits';
import { MAX_PASSAGE_PIECES, pieceIdf } from '../../../src/model/matcher';
import { textVector } from '../../../src/model/textVector';
import { Searcher } from '../../../src/search/searcher';
import { WEIGHTS } from '../../../src/search/rank/weights';
import { passageText } from '../../../src/text/passageText';
import { terms } from '../../../src/text/terms';
import { numbered, parsedFile, ROOT, searcherOf, shipped } from '../search/workspace';

const WORDS = 'retry retries socket timeout the cache maxRetries max_retries v2.1.0 café 缓存失效 очередь 😀'.split(
  ' ',
);
const text = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 6 }).map((words) => words.join(' '));
const drafts = fc.array(fc.record({ text, title: fc.constantFrom('', 'cache') }), { maxLength: 50, size: 'max' });
const edits = fc.array(
  fc.record({
    root: fc.constantFrom('/one', '/two'),
    path: fc.constantFrom('a.md', 'b.ts', 'src/c.go'),
    action: fc.oneof(
      { arbitrary: drafts, weight: 4 },
      fc.constantFrom('remove', 'restart', 'seal it'),
      fc.constant('seal the others'),
    ),
  }),
  { maxLength: 25, size: 'max' },
);

/** Applies the edits to an index, and to a plain map of the files that should be left. */
async function applied(model, steps) {
  const index = new PassageIndex(model);
  const files = new Map();
  for (const { root, path, action } of steps) {
    if (action === 'restart') {
      const bytes = index.rootIndex(root).seal(index.paths(root)).bytes();
      index.removeRoot(root);
      index.rootIndex(root).add(await Segment.open({ root, model }, sourceOf(bytes)));
    } else if (action === 'seal it' || action === 'seal the others') {
      index.rootIndex(root).seal(index.paths(root).filter((other) => (other === path) === (action === 'seal it')));
    } else if (action === 'remove') {
      assert.equal(index.remove(root, path), files.delete(`${root}/${path}`));
    } else {
      const parsed = parsedFile(path, action);
      index.put(root, path, prepareFile(model, path, parsed));
      files.set(`${root}/${path}`, { root, path, parsed });
    }
    // As a search between two edits would.
    for (const part of index.parts) part.visitSlotsLike(0, () => {});
    index.pieceIdf(0);
  }
  return { index, files: [...files.keys()].sort().map((key) => files.get(key)) };
}

test('after any edits, passages and statistics are those counted naively', async () => {
  const { model, matcher } = await shipped;
  const property = fc.asyncProperty(edits, async (steps) => {
    const { index, files } = await applied(model, steps);
    const expected = files.flatMap(({ path, parsed }) =>
      parsed.passages.map((passage) => ({
        passage,
        ids: model.pieces.ids(passageText(path, passage.title, passage.text).text, MAX_PASSAGE_PIECES),
        terms: terms(`${passage.title} ${passage.text}`).map((term) => term.text),
      })),
    );
    const refs = [...index.passages()];
    assert.deepEqual(
      refs.map((ref) => [ref.read(), [...ref.ids()]]),
      expected.map(({ passage, ids }) => [passage, ids]),
    );
    assert.deepEqual(index.languages(), [...new Set(expected.map(({ passage }) => passage.language))].sort());
    for (const id of model.pieces.ids(WORDS.join(' '))) {
      assert.equal(
        index.pieceIdf(id),
        pieceIdf(expected.filter(({ ids }) => ids.includes(id)).length, expected.length),
      );
    }

    const { k1, b } = WEIGHTS;
    const meanLength = expected.reduce((sum, { terms }) => sum + terms.length, 0) / expected.length;
    const bm25 = (own, term) => {
      const count = own.filter((other) => other === term).length;
      const idf = pieceIdf(expected.filter(({ terms }) => terms.includes(term)).length, expected.length);
      return count && (idf * count * (k1 + 1)) / (count + k1 * (1 - b + (b * own.length) / meanLength));
    };
    const searcher = new Searcher(index, model, matcher, { title: 1, guess: 0 });
    searcher.signals('socket cache?', refs).forEach((signal, at) => {
      const { terms, ids } = expected[at];
      assert.ok(Math.abs(signal.bm25 - bm25(terms, 'socket') - bm25(terms, 'cach')) < 1e-4);
      const queryIds = model.pieces.ids('socket cache');
      const query = textVector(
        model,
        queryIds,
        queryIds.map((id) => index.pieceIdf(id)),
      );
      const cosine = textVector(model, ids).reduce((sum, value, d) => sum + value * query[d], 0);
      assert.ok(Math.abs(signal.cosine - cosine) < 1e-4);
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test('after any edits, results equal those of a fresh index', async () => {
  const { model, matcher } = await shipped;
  const queries = [
    'socket timeout',
    'max_retries',
    'timeuot',
    'sock',
    '缓存',
    '"the cache" not:socket',
    'cafe in:docs',
  ];
  const property = fc.asyncProperty(edits, fc.constantFrom(...queries), async (steps, query) => {
    const { index, files } = await applied(model, steps);
    const fresh = new PassageIndex(model);
    for (const { root, path, parsed } of files.toReversed()) fresh.put(root, path, prepareFile(model, path, parsed));
    for (const ranker of ['mv-lstm', 'candidates', 'keywords'] as const) {
      // Small rounds and a short shortlist, so that their edges fall among ties.
      const [edited, built] = [index, fresh].map((from) => ({
        ...new Searcher(from, model, matcher, { shortlist: 10, candidates: 8 }).search({ query, ranker, limit: 12 }),
        tookMs: 0,
      }));
      assert.deepEqual(edited, built);
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 20 });
});

test('its size stays flat over many edits, though each brings new words', async () => {
  const { index, model } = await searcherOf({ 'kept.md': numbered(300, 'A passage that stays') });
  const sizes = [];
  for (let edit = 0; edit < 400; edit++) {
    index.put(ROOT, 'a.md', prepareFile(model, 'a.md', parsedFile('a.md', numbered(5, `Version ${edit}${edit} of`))));
    const [draft] = index.parts;
    sizes.push(draft.slotCount * 50 + draft.terms.keys.size * 20 + draft.terms.contents().pool.length);
  }
  assert.ok(Math.max(...sizes.slice(300)) < 1.1 * Math.max(...sizes.slice(0, 100)));
});

test('traits come back as they were packed', () => {
  const origin = Object.values(Origin).reduce((all, flag) => all | flag, 0);
  for (const traits of [
    {
      kind: 'comment',
      origin: 0,
      words: 0,
      follows: false,
      declares: true,
      inManual: true,
      inOtherScript: false,
      bodySize: 0,
    },
    {
      kind: 'message',
      origin,
      words: 127,
      follows: true,
      declares: false,
      inManual: false,
      inOtherScript: true,
      bodySize: 6,
    },
  ])
    assert.deepEqual(unpackTraits(packTraits(traits)), traits);
});
