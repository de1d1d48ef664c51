import { fork } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { CACHE_DIR, fetchModelFile } from '../../data/downloads';
import { StepProgress } from '../progress';
import { TEACHER } from './teacher';
import type { TeacherJob } from './teacherProcess';

const TEXTS_A_SHARD = 2048;
const STATES_DIR = join(CACHE_DIR, 'teacher');

/** Cuts texts, as the teacher's word pieces, into shards. A shard's file is named by what is in it. */
export function shardsOf(texts: number[][]): TeacherJob[] {
  return Array.from({ length: Math.ceil(texts.length / TEXTS_A_SHARD) }, (_, at) => {
    const shard = texts.slice(at * TEXTS_A_SHARD, (at + 1) * TEXTS_A_SHARD);
    const name = createHash('sha256')
      .update(JSON.stringify([TEACHER, shard]))
      .digest('hex')
      .slice(0, 24);
    return { texts: shard, path: join(STATES_DIR, name) };
  });
}

/** Writes the teacher's states for each shard that has none yet, on every core. */
export async function teach(shards: TeacherJob[]): Promise<void> {
  const waiting = shards.filter(({ path }) => !existsSync(path));
  if (!waiting.length) return;
  mkdirSync(STATES_DIR, { recursive: true });
  const modelPath = await fetchModelFile(TEACHER.repository, TEACHER.file);
  const piecesIn = ({ texts }: TeacherJob): number => texts.reduce((sum, ids) => sum + ids.length, 0);
  const progress = new StepProgress(
    'Teacher, word pieces',
    waiting.reduce((sum, shard) => sum + piecesIn(shard), 0),
  );
  const work = (): Promise<void> =>
    new Promise((resolve, reject) => {
      const child = fork(join(__dirname, 'teacherProcess.ts'), [modelPath]);
      const next = (): void => {
        const shard = waiting.shift();
        if (!shard) return child.disconnect();
        child.once('message', () => {
          progress.advance(piecesIn(shard));
          next();
        });
        child.send(shard);
      };
      child.on('exit', (code) =>
        code === 0 ? resolve() : reject(new Error('The teacher stopped. Run again to resume.')),
      );
      next();
    });
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}
