import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../../browser/harness/eventually';
import { ASK } from '../../browser/harness/sampleWorkspace';
import { ask, places } from './gloss';

describe('the #gloss tool', () => {
  it('cites path and lines, with the title, the text and its code', async () => {
    assert.equal(
      await ask(ASK.eviction, { limit: 1 }),
      [
        'src/cache.py:3 [comment] evict_thumbnails',
        'Thumbnails are evicted from the cache after one hour without a read.',
        '4 | def evict_thumbnails():',
        '5 |     pass',
      ].join('\n'),
    );
  });

  it('reads operators', async () => {
    const found = await places(`${ASK.retry} lang:typescript`);
    assert.deepEqual([found[0], found.filter((place) => !place.includes('.ts:'))], ['src/retry.ts:4', []]);
  });

  it('answers from the FAQ, or says that it cannot', async () => {
    assert.match(await ask(ASK.password, { mode: 'faq' }), /^docs\/FAQ\.md:3-15\nQ: How do I reset.*\nA: To reset/);
    assert.match(await ask(ASK.nonsense, { mode: 'faq' }), /^The FAQ has no confident answer/);
  });

  it('names the cause of a bad query', async () => {
    await assert.rejects(ask('  '), /query is empty/);
    await assert.rejects(ask('word '.repeat(10_000)), /length limit/);
    await assert.rejects(ask('retry in:nowhere'), /in:nowhere/);
  });

  it('warns while indexing is paused', async () => {
    await vscode.commands.executeCommand('gloss.pauseIndexing');
    await eventually(async () => assert.match(await ask(ASK.shutdown), /^Indexing is paused/));
    await vscode.commands.executeCommand('gloss.resumeIndexing');
    await eventually(async () => assert.match(await ask(ASK.shutdown), /^src\/server\.go:3/));
  });
});
