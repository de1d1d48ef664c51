import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rowOf } from '../../../src/passages/code/languages';
import { lex } from '../../../src/passages/code/lexer';
import { skeletonOf } from '../../../src/passages/code/outline/skeleton';
import { readCode } from '../../../src/passages/code/readCode';
import { samples } from './samples';

/** All that is named `plain` is to be cut. */
const PROGRAMS = {
  typescriptreact: `import { plain } from 'plain';

if (ready) {
  const RETRY_LIMIT = 3;
}
type Make = () => {
  retryDelay: number;
};
export function Queue({
  jobs,
}: Props): Element {
  const plain = jobs.filter((job) => job.due);
  if (plain) {
    warn('the queue is nearly full');
  } else {
    plain();
  }
  /** How long each job may take. */
  const limit = 5;
  const drainEveryJob = async (job) => {
    await show(\`
  // not a comment at all
\`);
    throw new Error('the job was lost');
  };
  const table = {
    openTheBackDoor(key) {
      return plain
    },
    size: 1, // Counts the driver too.
  };
  return (
    <p>
      return to the list of jobs;
    </p>
  );
}`,
  python: `RETRY_LIMIT = 3
if ready:
    RETRY_DELAY = 4

def drain(
    jobs,
):
    """Waits for every job."""
    plain = [
        job for job in jobs
    ]
    try:
        plain("the queue is nearly full")
    except OSError:
        plain()
    # Only the last one counts.
    def open_the_back_door(key):
        return plain(
            key,
        )
    class Settings:
        retry_limit = 5
    return plain

def wait():
    limit = 5
    """How long each job may take."""
    return plain

def stop():
    limit = 5
    run(limit)
    r"""This is not about the function."""

# Ends the file, this does.
`,
};

async function readUncut(file) {
  const { grammar } = rowOf(file.language);
  const { statements, imports } = grammar;
  Object.assign(grammar, { statements: undefined, imports: undefined });
  try {
    return await readCode(file);
  } finally {
    Object.assign(grammar, { statements, imports });
  }
}

for (const [language, text] of Object.entries(PROGRAMS)) {
  test(`plain statements in ${language} are not parsed, and no passage changes`, async () => {
    assert.doesNotMatch(skeletonOf(text, lex(text, language), rowOf(language).grammar).text, /plain/);
    const file = { path: 'file', language, text };
    assert.deepEqual(await readCode(file), await readUncut(file));
  });
}

test('a statement whose indentation misleads is not cut', async () => {
  const text = `class Queue {
  drain() {
    if (ready) {
      if (full) {
        run(")");
    }
      }
  }
  stop() {
    if (ready) {
    run();
    }
    for (const job of jobs) {
      run(job);
  }
  }
  openTheBackDoor() {}
}
`;
  const file = { path: 'file', language: 'javascript', text };
  assert.deepEqual(await readCode(file), await readUncut(file));
});

for (const sample of samples.filter(({ language }) => /script|python|java|go$/.test(language))) {
  if (!rowOf(sample.language).grammar) continue;
  test(`${sample.path} gives the same passages with its statements and imports`, async () => {
    assert.deepEqual(await readCode(sample), await readUncut(sample));
  });
}
