import { cpSync } from 'node:fs';
import { join } from 'node:path';
import sources from '../../../bench/workspaces/sources.json';
import { fetchPackage } from '../../../src/tools/data/downloads';

/** Copies the benchmark's fastify workspace to `fastify` in a folder, and fetches it first if need be. */
export async function copyFastify(dir: string) {
  const published = await fetchPackage({ registry: 'npm', ...sources.fastify.packages[0] });
  cpSync(published, join(dir, 'fastify'), { recursive: true });
  return join(dir, 'fastify');
}
