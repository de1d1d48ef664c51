// Writes the VSIX, to the path given or else to gloss-VERSION.vsix. vsce tests every file below its folder against
// the ignore rules, which takes a minute once .cache/ holds corpora, so it gets a copy of only what may ship.
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createVSIX } from '@vscode/vsce';

const SHIPPED = ['package.json', '.vscodeignore', 'CHANGELOG.md', 'LICENSE', 'dist', 'media', 'model'];

/** It fits only the Node that built it, and the editor brings its own. */
const isBytecode = (path) => path.endsWith('.bytecode');

const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
const packagePath = resolve(process.argv[2] ?? `${name}-${version}.vsix`);
const cwd = mkdtempSync(join(tmpdir(), 'gloss-package-'));
try {
  for (const path of SHIPPED) cpSync(path, join(cwd, path), { recursive: true, filter: (file) => !isBytecode(file) });
  // The README's picture and links lead into the repository, so the editor gets a page that stands by itself.
  cpSync('docs/extension-page.md', join(cwd, 'README.md'));
  await createVSIX({
    cwd,
    packagePath,
    dependencies: false,
    allowMissingRepository: true,
  });
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
