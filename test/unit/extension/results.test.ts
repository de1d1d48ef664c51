import { openFolders, vscode } from './vscode';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ANSWER_KEY, EMPTY_FORM, keyOf, keyOfHit } from '../../../src/common/results';
import { itemOf, rowOfAnswer, rowOfClosest, rowOfHit } from '../../../src/extension/palette/rows';
import { rootNames } from '../../../src/extension/roots';
import { linesOfAnchor } from '../../../src/extension/sidebar/anchors';
import { linkTo } from '../../../src/extension/sidebar/links';
import { ResultActions } from '../../../src/extension/sidebar/resultActions';
import { hit, longAnswer, match } from './samples';

test('a link starts at the top of the project, and names one line', () => {
  assert.equal(linkTo('a [b]', hit({ path: 'lib/a (1).js' })), '[a \\[b\\]](/lib/a%20%281%29.js#L3)');
  assert.equal(linkTo('a', hit({ path: 'README.md' })), '[a](/README.md?plain=1#L3)');
  assert.equal(linkTo('a', hit({ path: 'a.ipynb', cell: 2 })), '[a](/a.ipynb)');
});

test('an anchor leads to its line, heading or name', () => {
  const text = [
    '```sh',
    '# Recovery',
    '```',
    '## Recovery',
    '## What is [`x`](x.md), really?',
    '## Recovery',
    '## Other {#own}',
    '<a name="old_name"></a>',
    'Über uns',
    '~~~~~~~~',
    '.. _label:',
    '== Step 1',
  ].join('\r\n');
  const expected = {
    recovery: 4,
    'what-is-x-really': 5,
    'recovery-1': 6,
    own: 7,
    old_name: 8,
    'über-uns': 9,
    label: 11,
    _step_1: 12,
    L40: 40,
    missing: undefined,
  };
  for (const [fragment, line] of Object.entries(expected))
    assert.equal(linesOfAnchor(text, fragment)?.startLine, line, fragment);
  assert.deepEqual(linesOfAnchor('', 'L4-L6'), { startLine: 4, endLine: 6 });
});

test('folders of one name are told apart by their parents', () => {
  openFolders('/x/one/app', '/x/two/app', '/y/two/app', '/x/lib');
  assert.deepEqual(Object.values(rootNames()), ['one/app', 'x/two/app', 'y/two/app', 'lib']);
});

test('a row has the icon of its kind, and what its text announces', () => {
  openFolders('/w');
  assert.deepEqual(
    ['symbol', 'message'].map((kind) => rowOfHit(hit({ kind })).icon),
    ['symbol-method', 'quote'],
  );
  assert.equal(rowOfHit(hit({ text: 'Run:', context: { text: 'make all\nmake test' } })).detail, 'Run: make all');
  assert.doesNotMatch(itemOf(rowOfHit(hit({ title: '$(zap)' })), '').label, /\$\(/);
});

test('a row starts late enough to show its match, and an answer at its best paragraph', () => {
  const text = `${'filler '.repeat(40)}needle`;
  assert.match(rowOfHit(hit({ text, matches: [match(text, 'needle')] })).detail, /^…(filler ){4,6}needle$/);
  const { detail, target } = rowOfAnswer(longAnswer);
  assert.deepEqual([detail, target.startLine], ['…Third.', 7]);
});

test('copying, explaining and stepping start from the highlighted row', async () => {
  const copy = { root: '/w', path: 'vendor/b.ts', startLine: 8, endLine: 8 };
  const hits = [hit(), hit({ path: 'b.ts', alsoAt: [copy] }), hit({ path: 'c.ts' })];
  const model = {
    results: { form: EMPTY_FORM, hits, answer: longAnswer },
    rememberShown() {},
    explain: async ({ title }) => title,
  };
  const [posted, shown] = [[], []];
  const navigator = { show: async ({ path }) => shown.push(path), keepPreview() {} };
  const actions = new ResultActions(model, navigator, (message) => posted.push(message));

  await actions.explain();
  assert.deepEqual(posted.pop(), { type: 'explanation', key: ANSWER_KEY, explanation: 'Is it hot?' });
  actions.activate(keyOf(copy));
  await actions.copy();
  assert.equal(vscode.env.clipboard.text, '[retry](/vendor/b.ts#L8)');
  await actions.explain();
  assert.equal(posted.pop().key, keyOfHit(hits[1]));
  await actions.step(1);
  assert.deepEqual(shown, ['c.ts']);
});

test('the closest question opens as an answer does, and its row has no line of the answer', async () => {
  const { description, detail } = rowOfClosest(longAnswer);
  assert.deepEqual([description.split(' · ')[0], detail], ['Closest question', undefined]);
  const shown = [];
  const model = { results: { answer: null, closest: longAnswer, hits: [] }, rememberShown() {} };
  await new ResultActions(model, { show: (target) => shown.push(target.startLine) }, () => {}).open('open');
  assert.deepEqual(shown, [7]);
});
