import assert from 'node:assert/strict';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { folderWith, write } from '../workspace/folders';
import { indexed } from './setup';

const WORDS = ['retry', 'socket', 'timeout', 'cache', 'max_retries', 'worker', 'closes', 'the'];
const QUERIES = ['retry the socket after a timeout', 'max_retries', 'worker cache'];

const folder = fc.constantFrom('docs', 'docs/deep', 'src');
const path = fc.constantFrom('a.md', 'b.md', 'docs/a.md', 'docs/deep/c.txt', 'src/d.yaml', 'src/e.md');
const sentence = fc.array(fc.constantFrom(...WORDS), { minLength: 3, maxLength: 8 }).map((words) => words.join(' '));
const text = fc.oneof(
  {
    weight: 9,
    arbitrary: fc.array(sentence, { maxLength: 30 }).map((all) => all.map((s) => `# ${s}\n\n${s}.\n`).join('\n')),
  },
  { weight: 1, arbitrary: fc.constant('\0\0\x01\x02') },
);
const action = fc.oneof(
  { weight: 4, arbitrary: fc.record({ write: path, text }) },
  fc.record({ write: fc.constant('.gitignore'), text: fc.constantFrom('', 'docs\n', 'a.md\n') }),
  fc.record({ remove: fc.oneof(path, folder) }),
  fc.record({ rename: path, to: path }),
  fc.record({ rename: fc.constantFrom('docs', 'src'), to: fc.constantFrom('docs', 'src') }),
  fc.record({ burst: folder, text: sentence }),
  fc.record({ type: path, text: fc.option(text) }),
);
/** The engine hears of a change and is waited for, or also saves; is not waited for; never hears of it; or is not running. */
const step = fc.record({ action, how: fc.constantFrom('awaited', 'saved', 'raced', 'raced', 'dropped', 'restart') });

test('after any creates, edits, renames, deletes, bursts, dropped events and restarts, results equal those of a fresh index', async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 25, size: 'max' }), async (steps) => {
    const root = folderWith({ 'a.md': 'The worker closes the socket.\n' });
    // Only a dropped event may need the comparison that comes with time.
    const trustEventsForMs = steps.some(({ how }) => how === 'dropped') ? 0 : Infinity;
    const parts = { trustEventsForMs, fullSegment: 20, bytesForQuickPass: 0 };
    const first = await indexed({ roots: [root], watch: 'rules' }, parts);
    let { engine } = first;
    const unsaved = new Map();
    const pending = [];
    for (const { action, how } of steps) {
      if (how === 'restart') await engine.close();
      const changed = changeDisk(root, action);
      if (how === 'restart') {
        unsaved.clear();
        ({ engine } = await indexed(first.settings, parts));
      } else if (action.type) {
        unsaved.set(action.type, { root, path: action.type, text: action.text });
        pending.push(engine.setUnsaved([unsaved.get(action.type)]));
      } else if (how !== 'dropped') {
        pending.push(engine.filesChanged(changed.map((path) => ({ root, path }))));
      }
      if (how === 'awaited') await pending.at(-1);
      else if (how === 'saved') await engine.refresh();
      else await new Promise(setImmediate);
    }

    const observed = await observe(engine);
    const fresh = (await indexed({ roots: [root] })).engine;
    await fresh.setUnsaved([...unsaved.values()]);
    assert.deepEqual(observed, await observe(fresh));
    await Promise.all([engine.close(), fresh.close()]);
  });
  await fc.assert(property, { seed: 5, numRuns: 30 });
});

function changeDisk(root, action) {
  if (action.burst) {
    const paths = Array.from({ length: 25 }, (_, at) => `${action.burst}/burst${at}.${at % 2 ? 'md' : 'yaml'}`);
    write(root, Object.fromEntries(paths.map((path, at) => [path, `# ${action.text} ${at}.\n\n${action.text}.\n`])));
    return paths;
  }
  if (action.write) write(root, { [action.write]: action.text });
  if (action.remove) rmSync(join(root, action.remove), { recursive: true, force: true });
  if (action.rename && action.rename !== action.to && existsSync(join(root, action.rename))) {
    rmSync(join(root, action.to), { recursive: true, force: true });
    mkdirSync(dirname(join(root, action.to)), { recursive: true });
    renameSync(join(root, action.rename), join(root, action.to));
  }
  return [action.write, action.remove, action.rename, action.to].filter(Boolean);
}

/** As an agent does, whose call waits for what is pending. */
async function observe(engine) {
  const answers = [];
  for (const query of QUERIES) {
    const { hits, behind } = await engine.search({ query, limit: 20 }, undefined, 30_000);
    answers.push({ hits, behind });
  }
  const { passages, faqEntries, languages, state } = await engine.status();
  return { answers, passages, faqEntries, languages, state, skipped: await engine.skipped() };
}
