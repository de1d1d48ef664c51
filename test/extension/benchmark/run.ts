// Measures what Gloss costs the editor: `npm run bench:editor [FOLDER]`. docs/benchmarks.md has the method.
import { resolve } from 'node:path';
import { fetchPackage } from '../../../src/tools/data/downloads';
import { runInEditor } from '../runInEditor';

const GO = { registry: 'debian', name: 'golang-1.19-src', version: '1.19.8-2' } as const;

void runInEditor({
  entry: resolve(__dirname, 'measure.ts'),
  prepare: async () => (process.argv[2] ? resolve(process.argv[2]) : fetchPackage(GO)),
});
