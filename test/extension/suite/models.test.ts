import assert from 'node:assert/strict';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../../browser/harness/eventually';
import { ASK } from '../../browser/harness/sampleWorkspace';
import { ask, DIR, extension, log, places, resetSettings, set } from './gloss';

const { Global } = vscode.ConfigurationTarget;

/** Waits until the last backend that the log names is this one. */
function expectBackend(pattern: RegExp) {
  return eventually(async () => {
    await ask(ASK.shutdown);
    assert.match((await log()).match(/runs on .*/g)?.at(-1) ?? '', pattern);
  });
}

describe('the model', () => {
  afterEach(async () => {
    await resetSettings();
    await expectBackend(/kernel/i);
  });

  it('is the one that gloss.modelPath names, from the first folder', async () => {
    const shipped = await places('telemetry dashboard chart');
    await set('gloss.modelPath', '../other model');
    await expectBackend(/TF\.js graph \(WASM\)/);
    const other = await places('telemetry dashboard chart');
    assert.ok(other.includes('releases/latency.md:3'));
    assert.notDeepEqual(other, shipped);
  });

  it('is never replaced in silence when it is damaged or missing', async () => {
    await set('gloss.modelPath', join(DIR, 'damaged'));
    await eventually(() => assert.rejects(ask(ASK.shutdown), /model in .*damaged cannot be loaded.*checksum/));
    await set('gloss.modelPath', join(DIR, 'nowhere'));
    await eventually(() => assert.rejects(ask(ASK.shutdown), /model in .*nowhere cannot be loaded/));
  });

  it('says why gloss.tensorflowPath does not load', async () => {
    await set('gloss.tensorflowPath', DIR, Global);
    await eventually(() => assert.rejects(ask(ASK.shutdown), /tfjs-node cannot be loaded from .*not installed there/));
  });

  it('runs on the tfjs-node of gloss.tensorflowPath, also a second time', async () => {
    for (const path of ['node_modules/@tensorflow/tfjs-node', '.']) {
      await set('gloss.tensorflowPath', join(extension.extensionPath, path), Global);
      await expectBackend(/tfjs-node 4\./);
      assert.equal((await places(ASK.eviction))[0], 'src/cache.py:3');
      await resetSettings();
      await expectBackend(/kernel/i);
    }
  });
});
