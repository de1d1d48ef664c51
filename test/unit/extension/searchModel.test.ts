import './vscode';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GlossError } from '../../../src/common/errors';
import { EMPTY_FORM } from '../../../src/common/results';
import { filtersOf } from '../../../src/extension/sidebar/request';
import { SearchModel } from '../../../src/extension/sidebar/searchModel';
import { hit, response } from './samples';

const formOf = (text: string, more = {}) => ({ ...EMPTY_FORM, query: { text }, ...more });

function modelOf(t, engine: object, stored?: object) {
  const storage = { value: stored, get: () => storage.value, update: (_, value) => (storage.value = value) };
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const diffOf = async () => ({ diff: 'the diff', base: '/w', notes: ['From git.'] });
  return { model: new SearchModel(storage, { use: async () => engine }, diffOf), storage };
}

test('each choice of kind gives its kinds', () => {
  const kinds = ['', 'doc', 'comment', 'faq', 'code', 'symbol', 'message'].map(
    (kind) => filtersOf(formOf('', { kind })).kinds,
  );
  assert.deepEqual(kinds, [
    undefined,
    ['doc', 'faq'],
    ['comment'],
    ['faq'],
    ['symbol', 'message'],
    ['symbol'],
    ['message'],
  ]);
});

test('a search and a history that version 0.1.0 stored open whole', async (t) => {
  const folder = { root: '/w', path: 'docs' };
  const form = {
    query: { text: 'a in:b', literal: true },
    kind: 'doc',
    language: 'go',
    include: 'x',
    exclude: 'y',
    folder,
  };
  const stored = {
    search: { form, typing: true, limit: 40 },
    history: [{ text: 'one' }, { text: 'a in:b', literal: true }],
  };
  const search = t.mock.fn(async () => response());
  const { model } = modelOf(t, { search }, structuredClone(stored));
  assert.deepEqual([model.form, model.history, model.mayHaveResults], [form, stored.history, true]);
  await model.renew();
  const filters = { kinds: ['doc', 'faq'], languages: ['go'], include: ['x'], exclude: ['y'], folder };
  assert.deepEqual(search.mock.calls[0].arguments[0], {
    query: 'a in:b',
    literal: true,
    typing: true,
    limit: 40,
    filters,
  });
});

test('a slow answer does not replace a later one', async (t) => {
  let finish;
  const slow = new Promise((resolve) => (finish = resolve));
  const { model } = modelOf(t, { search: async ({ query }) => (query === 'slow' ? slow : response()) });
  const first = model.search(formOf('slow'));
  await model.search(formOf('quick'));
  finish(response({ hits: [] }));
  await first;
  assert.deepEqual([model.results.form.query.text, model.results.hits.length, model.searching], ['quick', 1, false]);
});

test('a refused query takes the last results away, and stays out of the history', async (t) => {
  const search = async ({ query }) =>
    query === 'good' ? response() : Promise.reject(new GlossError('query-too-long', 'Too long.'));
  const { model } = modelOf(t, { search });
  for (const text of ['good', 'bad']) {
    await model.search(formOf(text));
    model.rememberShown();
  }
  assert.deepEqual(
    [model.results, model.problem, model.mayHaveResults],
    [null, { kind: 'hint', message: 'Too long.' }, false],
  );
  assert.deepEqual(model.history, [{ text: 'good' }]);
});

test('the history keeps the last 50 queries, each once, and is stored', (t) => {
  const { model, storage } = modelOf(t, {});
  for (let at = 0; at < 60; at++) model.remember({ text: ` q${at} ` });
  model.remember({ text: 'q20' });
  model.remember({ text: 'q20', literal: true });
  t.mock.timers.tick(1000);
  const { history } = storage.value;
  assert.deepEqual([history.length, history[0], history.at(-1)], [50, { text: 'q10' }, { text: 'q20', literal: true }]);
});

test('related passages are filtered, and stay with their source until another is chosen', async (t) => {
  const relatedTo = { root: '/w', path: 'a.ts', line: 4 };
  const source = { ...relatedTo, line: 9, passage: { title: 'retry', text: 'Twice.' } };
  const related = t.mock.fn(async () => response({ source }));
  const { model } = modelOf(t, { related });
  await model.search(formOf('', { relatedTo }));
  await model.refine(formOf('', { relatedTo, kind: 'faq' }));
  await model.search(formOf('', { relatedTo }));
  assert.deepEqual(
    related.mock.calls.map((call) => call.arguments),
    [
      [relatedTo, 20, {}],
      [source, 20, { kinds: ['faq'] }],
      [relatedTo, 20, {}],
    ],
  );
});

test('affected passages stand with their change', async (t) => {
  const hits = ['A', 'B', 'A'].map((summary, at) => hit({ startLine: at, sort: 'outdated', change: { summary } }));
  const affected = t.mock.fn(async () => ({ hits, files: 1, notes: ['From the engine.'] }));
  const { model } = modelOf(t, { affected });
  await model.search(formOf('', { affectedBy: { repository: '/w' } }));
  assert.deepEqual(affected.mock.calls[0].arguments[0], { diff: 'the diff', base: '/w', limit: 20 });
  assert.deepEqual(
    model.results.hits.map(({ startLine }) => startLine),
    [0, 2, 1],
  );
  assert.deepEqual(model.results.notes, ['From git.', 'From the engine.']);
});
