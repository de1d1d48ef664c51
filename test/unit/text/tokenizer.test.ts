import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Tokenizer } from '@huggingface/tokenizers';
import fc from 'fast-check';
import { loadModel } from '../../../src/model/model';
import { PieceTable } from '../../../src/text/pieceTable';
import { terms } from '../../../src/text/terms';
import { WordPieces } from '../../../src/text/wordPieces';
import { fold, words, wordTexts } from '../../../src/text/words';

const SEEDED = { seed: 7, numRuns: 300 };
const termsOf = (text) => terms(text).map((term) => term.text);
const finds = (query, text) =>
  termsOf(query).length > 0 && termsOf(query).every((term) => termsOf(text).includes(term));

test('a query finds the other spellings of its words', () => {
  const cases = [
    ['max_retries', 'maxRetries'],
    ['maxRetries', 'MAX_RETRIES'],
    ['retry', 'opts.maxRetries'],
    ['server', 'HTTPServer'],
    ['url', 'parseURLs'],
    ['2.1', 'since v2.1.0'],
    ['cafe', 'CAFÉ'],
    ['café', 'cafe\u0301'],
    ['straße', 'STRASSE'],
    ['重试', '请求失败后只重试一次'],
    ['再試行', '失敗したら一度だけ再試行する'],
    ['재시도', '실패하면 재시도합니다'.normalize('NFD')],
    ['запрос', 'Повторяем запросы'],
  ];
  for (const [query, text] of cases) assert.ok(finds(query, text), `${query} in ${text}`);
});

test('and no other words', () => {
  const cases = [
    ['v2.1.0', 'v2.10'],
    ['c++', 'c#'],
    ['max_retries', 'retries max'],
    ['试重', '请求失败后只重试一次'],
  ];
  for (const [query, text] of cases) assert.ok(!finds(query, text), `${query} in ${text}`);
});

test('composed and decomposed text give the same terms', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aéÉñöüçÅйЁё한글がパ _-.') });
  fc.assert(
    fc.property(text, (some) => assert.deepEqual(termsOf(some.normalize('NFD')), termsOf(some))),
    SEEDED,
  );
});

test('words are the same with and without their places', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aBé1_.-:+# ’重😀\n') });
  const textsOf = (some) => words(some).map((word) => word.text);
  fc.assert(
    fc.property(text, (some) => assert.deepEqual(wordTexts(some), textsOf(some))),
    SEEDED,
  );
});

test('a term lies within its text', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) =>
      terms(text).every(({ start, end }) => 0 <= start && start < end && end <= text.length),
    ),
    SEEDED,
  );
});

test('word pieces keep the place of the part that they spell', () => {
  const pieces = new WordPieces(['max', 're', '##tries', 'javascript', 'java', 'script']);
  const text = 'max_retries, JavaScript! 重试 повтор';
  const read = pieces.pieces(text).map(({ id, start, end }) => [pieces.vocabulary[id], text.slice(start, end)]);
  assert.deepEqual(read, [
    ['max', 'max'],
    ['re', 'retries'],
    ['##tries', 'retries'],
    ['javascript', 'JavaScript'],
  ]);
  assert.equal(pieces.ids(text, 2).length, 2);
});

test("plain words are cut as Hugging Face's WordPiece cuts them", async () => {
  const { pieces } = await loadModel();
  const vocab = Object.fromEntries([...pieces.vocabulary, '[UNK]'].map((piece, id) => [piece, id]));
  const model = { type: 'WordPiece', vocab, unk_token: '[UNK]', continuing_subword_prefix: '##' };
  const parts = { normalizer: null, pre_tokenizer: null, post_processor: null, decoder: null, added_tokens: [] };
  const theirs = new Tokenizer({ ...parts, model }, {});
  fc.assert(
    fc.property(fc.stringMatching(/^[a-zéü]{1,20}$/), (word) =>
      assert.deepEqual(pieces.ids(word), theirs.encode(fold(word)).ids),
    ),
    SEEDED,
  );
});

test('the table of pieces finds what a map of them would', () => {
  const piece = fc.string({ unit: fc.constantFrom('a', 'b', '#', 'é', '字'), maxLength: 4 });
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 60 }), fc.array(piece), (listed, others) => {
      const table = new PieceTable(listed.join('\n'));
      const map = new Map(listed.map((one, id) => [one, id]));
      assert.equal(table.size, listed.length);
      for (const one of [...listed, ...others]) assert.equal(table.idOf(one), map.get(one));
      assert.equal(
        table.lastStartingWith('##'),
        listed.findLastIndex((one) => one.startsWith('##')),
      );
    }),
    SEEDED,
  );
});
