import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';

import { rowOf } from '../../../src/passages/code/languages';
import { lex } from '../../../src/passages/code/lexer';
import { skeletonOf } from '../../../src/passages/code/outline/skeleton';
import { readComments, samples, show } from './samples';

/** Nothing is cut after a bracket that does not end its line. */
const readWhole = (file) => readComments({ ...file, text: file.text.replace(/[{[]$/gm, '$& ') });

const PROGRAMS = {
  go: `package queue

import (
	"errors"
	"sync"
)

const (
	small = iota
	large
)

var usage = \`first line
func notCode() {
last line\`

type Queue struct {
	mu    sync.Mutex
	items []struct {
		id   int
		body string
	}
	onDrop func(
		id int,
	) error
}

type Sink interface {
	Open() error
	Close() error
}

func (q *Queue) Push(
	id int,
	body string,
) error {
	total := id +
		len(body)
	switch {
	case total > large:
		return errors.New("too large }")
	default:
		total++
	}
	retry := func() {
		q.mu.Lock()
	}
	if total == small {
		retry()
	} else {
		return nil
	}
	return nil
}
`,
  rust: `use std::{
    fmt,
    io,
};

#[derive(Debug)]
pub enum State {
    Idle,
    Busy {
        since: u64,
    },
    Closed,
}

pub struct Queue<T>
where
    T: Send,
{
    #[allow(dead_code)]
    items: Vec<T>,
    limit: usize,
}

const USAGE: &str = "first line;
fn not_code() {}
last line";

impl<T: Send> Queue<T> {
    const LIMIT: usize = 4;

    #[inline]
    pub fn push(
        &mut self,
        item: T,
    ) -> io::Result<()> {
        let free = self
            .limit
            .saturating_sub(1);
        match free {
            0 => return Ok(()),
            _ => {
                self.items.push(item);
            }
        }
        if free > 1 {
            self.limit += 1;
        } else {
            self.limit = '}' as usize;
        }
        Ok(())
    }

    fn clear(&mut self) {}
}
`,
};

for (const [language, program] of Object.entries(PROGRAMS)) {
  const lines = program.split('\n');

  test(`comments anywhere in ${language} get the titles that a parse of the whole file gives`, async () => {
    const place = fc.tuple(fc.nat(lines.length - 1), fc.constantFrom('above', 'apart', 'beside', 'block'));
    await fc.assert(
      fc.asyncProperty(fc.array(place, { minLength: 1, maxLength: 4 }), async (places) => {
        const commented = [...lines];
        for (const [at, how] of places) {
          const indent = /^\s*/.exec(lines[at])[0];
          const words = `Explains line ${at} of the queue.`;
          commented[at] = {
            above: `${indent}// ${words}\n${commented[at]}`,
            apart: `\n${indent}// ${words}\n\n${commented[at]}`,
            beside: `${commented[at]} // ${words}`,
            block: `${indent}/*\n${indent}${words}\n${indent}*/\n${commented[at]}`,
          }[how];
        }
        const file = { path: 'file', language, text: commented.join('\n') };
        assert.deepEqual((await readComments(file)).passages.map(show), (await readWhole(file)).passages.map(show));
      }),
      { seed: 5, numRuns: 300 },
    );
  });

  test(`the bodies in a ${language} file are not parsed, and the rest keeps its place`, () => {
    const text = `${program}// Ends the file.\n`;
    const skeleton = skeletonOf(text, lex(text, language), rowOf(language).grammar);
    assert.doesNotMatch(skeleton.text, /total|free|Ends the file/);
    assert.equal([...skeleton.text].map((_, at) => text[skeleton.toFile(at)]).join(''), skeleton.text);
  });
}

for (const sample of samples.filter(({ language }) => /^(?:go|rust|java|csharp|c|cpp)$/.test(language))) {
  test(`${sample.path} gives the same passages with and without its cuts`, async () => {
    assert.deepEqual(await readComments(sample), await readWhole(sample));
  });
}

for (const [language, before, after] of [
  ['go', '// The table of weights.\nvar table = []int{', '}\n// Reads one of them.\nfunc get() {}'],
  ['rust', '// The table of weights.\nstatic table: &[u8] = &[', '];\n// Reads one of them.\nfn get() {}'],
  ['javascript', '// The table of weights.\nconst table = [', '];\n// Reads one of them.\nfunction get() {}'],
  ['python', '# The table of weights.\ntable = [', ']\n# Reads one of them.\ndef get(): pass'],
]) {
  test(`${language} keeps its comments around a body of millions of lines`, async () => {
    const { passages } = await readComments({
      path: 'file',
      language,
      text: `${before}\n${' \n'.repeat(3.9e6)}${after}`,
    });
    assert.deepEqual(
      passages.map(({ text }) => text),
      ['The table of weights.', 'Reads one of them.'],
    );
  });
}
