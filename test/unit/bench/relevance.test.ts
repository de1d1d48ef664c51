// Guards the ranking of the shipped model and weights. The workspace and its questions are model-written.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { glossRank, measure } from '../../../src/tools/evaluate/measure';
import { mean } from '../../../src/tools/evaluate/metrics';
import { indexSet } from '../../../src/tools/data/benchSet';
import { loadWorkspaces } from '../../../src/tools/data/workspaces';
import { createMatcher } from '../../../src/model/createMatcher';
import { loadModel, withId } from '../../../src/model/model';
import { Searcher } from '../../../src/search/searcher';

/**
 * MRR@10, just under what was last measured. Raise a floor when ranking improves, and never lower one.
 * The questions and paraphrases share almost no word with their answers, so only the model finds them.
 */
const FLOORS = {
  'mv-lstm': { inOtherWords: 0.6, keywords: 0.95 },
  candidates: { inOtherWords: 0.41, keywords: 0.95 },
};

let model, matcher;
before(async () => {
  model = await loadModel();
  matcher = await createMatcher(model);
});

for (const [ranker, floors] of Object.entries(FLOORS)) {
  test(`${ranker} ranks a small workspace as well as it did`, async (t) => {
    const [set] = await loadWorkspaces(join(__dirname, '../../fixtures/relevance'));
    const searcher = new Searcher(indexSet(set, model), model, matcher);
    for (const [group, floor] of Object.entries(floors)) {
      const queries = set.queries.filter(({ kind }) => (kind === 'keywords') === (group === 'keywords'));
      const mrr = mean((await measure(queries, glossRank(set, searcher, ranker))).map((outcome) => outcome.mrr));
      t.diagnostic(`${group}: MRR@10 ${mrr.toFixed(3)} on ${queries.length} queries`);
      assert.ok(mrr >= floor, `${group}: MRR@10 fell to ${mrr}`);
    }
  });
}

test('the shipped model prefers the right direction, and without its LSTM it cannot', async () => {
  const weights = { ...model.weights };
  for (const name of ['position.projection', 'summary.projection', 'summary.gate'])
    weights[name] = weights[name].map(() => 0);
  const withoutLstm = await createMatcher(withId({ ...model, weights }));
  function check(query, passage, reordered) {
    const [ids, ...passages] = [query, passage, reordered].map((text) => model.pieces.ids(text));
    assert.deepEqual(passages[0].toSorted(), passages[1].toSorted());
    const [lead, leadWithout] = [matcher, withoutLstm].map((each) => {
      const [first, second] = each.match({ ids, idf: ids.map(() => 1) }, passages);
      return first.score - second.score;
    });
    assert.ok(lead > 1e-3, `${query}: the right order leads by ${lead}`);
    assert.ok(Math.abs(leadWithout) < 1e-5, `${query}: without the LSTM it leads by ${leadWithout}`);
  }
  check('convert a string to a number', 'Converts a string to a number.', 'Converts a number to a string.');
  check('the client waits for the server', 'The client waits for the server.', 'The server waits for the client.');
  check('YAML to JSON', 'Converts YAML to JSON.', 'Converts JSON to YAML.');
  check('JSON from YAML', 'Converts YAML to JSON.', 'Converts JSON to YAML.');
  check('who is the worker stopped by', 'The scheduler stops the worker.', 'The worker stops the scheduler.');
  check(
    'close the file after an error',
    'On an error, the file is closed at once.',
    'At closed once an the, is error on file.',
  );
});
