import assert from 'node:assert/strict';
import { test } from 'node:test';
import { marks } from '../../../src/text/marks';
import { fold } from '../../../src/text/words';
import { placesOf, searcherOf } from './workspace';

const searcher = searcherOf({
  'users.md': [{ title: 'Users', text: 'Every user has a badge, and a user may lend it to no other user.' }],
  'cli.md': [
    '--user: Limits the list to one clerk.',
    '-v: Says more.',
    '-V: Prints the release.',
    '--all: Includes parcels that were delivered.',
    { text: 'Check for races like this.', keywords: 'go test -race ./...' },
  ],
  'rules.md': [
    'Write a ?? b to use the second value when the first is missing.',
    'Pin a compatible release, as in depot~=1.4.',
    'A % stands for the name of the van.',
    'Lambdas are written x -> y.',
    { title: 'Meaning of a rule', text: 'A rule decides which van takes a parcel. Does it mean more? No.' },
    'Converts JSON to YAML.',
    'An upload fails when the disk is full.',
  ],
  'hubs.md': ['Returned goods are stored in Łódź.', 'Night freight is sorted in Tromsø.'],
  'guide.md': ['Since v2.0.1 the van waits. Upgrade to v2.0.1 for that.'],
  'CHANGELOG.md': [
    { title: '[2.0.10] - 2024-06-01', text: 'Labels are larger.' },
    { title: 'Fixed', trail: ['[2.0.1] - 2024-02-01'], text: 'The van no longer leaves early.' },
    { title: 'v1.9.0', text: 'Parcels have a weight.' },
  ],
});

for (const [query, place] of Object.entries({
  '--user': 'cli.md:1',
  'what does --user do': 'cli.md:1',
  '—user': 'cli.md:1',
  '--user=ann': 'cli.md:1',
  user: 'users.md:1',
  '-v': 'cli.md:2',
  '-V': 'cli.md:3',
  '--all': 'cli.md:4',
  '--race': 'cli.md:5',
  '??': 'rules.md:1',
  'what does ?? mean': 'rules.md:1',
  'what is ??': 'rules.md:1',
  '`??`': 'rules.md:1',
  '~=': 'rules.md:2',
  'what is ~=?': 'rules.md:2',
  'what does % mean': 'rules.md:3',
  '->': 'rules.md:4',
  'json -> yaml': 'rules.md:6',
  'why does the upload fail ??': 'rules.md:7',
  Lodz: 'hubs.md:1',
  tromso: 'hubs.md:2',
  'v2.0.1': 'CHANGELOG.md:2',
  '2.0.1': 'CHANGELOG.md:2',
  'what changed in 1.9.0': 'CHANGELOG.md:3',
}))
  test(`${query} finds ${place}`, async () => assert.equal(placesOf((await searcher).search({ query }))[0], place));

test('a flag or an operator is highlighted whole, and is no weak match', async () => {
  for (const query of ['--user', '??']) {
    const { hits, weak } = (await searcher).search({ query });
    assert.deepEqual([hits[0].matches.map(({ start, end }) => hits[0].text.slice(start, end)), weak], [[query], false]);
  }
});

test('hyphens and punctuation are no marks', () => {
  assert.deepEqual(
    marks('A well-known word - or two, and/or 3 * 4? Yes: -5.').map(({ text }) => text),
    ['*'],
  );
});

test('strokes and ligatures fold as accents do', () => {
  assert.equal(fold('Łódź Đakovo Ærø Œuvre Þór Ħamrun'), 'lodz dakovo aero oeuvre thor hamrun');
});
