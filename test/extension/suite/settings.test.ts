import assert from 'node:assert/strict';
import { eventually } from '../../browser/harness/eventually';
import { writeFiles } from '../../browser/harness/sampleWorkspace';
import { ask, expectWordAt, resetSettings, ROOT, set } from './gloss';

describe('a setting takes effect at once:', () => {
  afterEach(resetSettings);

  for (const [key, value] of Object.entries({
    'files.exclude': { '**/*.py': true },
    'search.exclude': { src: true },
    'gloss.exclude': ['src/cache.*'],
    'gloss.include': ['docs'],
  })) {
    it(key, async () => {
      await expectWordAt('Thumbnails', 'src/cache.py:3');
      await set(key, value);
      await expectWordAt('Thumbnails');
      await expectWordAt('corporate', 'docs/guide.md:7');
      await resetSettings();
      await expectWordAt('Thumbnails', 'src/cache.py:3');
    });
  }

  it('search.exclude lifts a pattern of files.exclude, as in the Search view', async () => {
    await set('files.exclude', { '**/*.py': true });
    await expectWordAt('Thumbnails');
    await set('search.exclude', { '**/*.py': false });
    await expectWordAt('Thumbnails', 'src/cache.py:3');
  });

  it('files.associations', async () => {
    writeFiles(ROOT, { 'dock.recipe': '# The tugboat waits outside.\nx = 1\n' });
    await expectWordAt('tugboat');
    await set('files.associations', { '*.recipe': 'python' });
    await expectWordAt('tugboat', 'dock.recipe:1');
  });

  it('files.encoding', async () => {
    writeFiles(ROOT, { 'menu.md': Buffer.from('The canteen serves a soufflé on Fridays.\n', 'latin1') });
    await expectWordAt('canteen', 'menu.md:1');
    await expectWordAt('soufflé');
    await set('files.encoding', 'windows1252');
    await expectWordAt('soufflé', 'menu.md:1');
  });

  it('gloss.faq.include', async () => {
    const entries = ['## The crane is stuck\n\nRelease the brake.', '## The gate stays shut\n\nWait for the tide.'];
    writeFiles(ROOT, { 'help.md': `# Help desk\n\n${entries.join('\n\n')}\n` });
    await expectWordAt('brake', 'help.md:5');
    const askFaq = () => ask('The crane is stuck', { mode: 'faq' });
    assert.doesNotMatch(await askFaq(), /help\.md/);
    await set('gloss.faq.include', ['help.md']);
    await eventually(async () => assert.match(await askFaq(), /help\.md:3-5/));
  });

  it('a malformed glob is named, and search goes on once it is mended', async () => {
    await set('gloss.include', ['src/{a,b']);
    await eventually(() => assert.rejects(ask('Thumbnails'), /src\/\{a,b/));
    await resetSettings();
    await expectWordAt('Thumbnails', 'src/cache.py:3');
  });
});
