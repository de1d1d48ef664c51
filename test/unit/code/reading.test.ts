import assert from 'node:assert/strict';
import { test } from 'node:test';
import { placeOf } from '../../../src/passages/prose/prose';
import { readComments, show } from './samples';

const read = (language, text) => readComments({ path: 'file', text, language });

function check(name, language, source, expected) {
  test(name, async () => assert.deepEqual((await read(language, source)).passages.map(show), expected));
}

check(
  'a licence goes, and the description below it stays',
  'c',
  `/*
 * Copyright 2020 Example Project
 *
 * Permission is hereby granted, free of charge, to anyone at all.
 *
 * THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY.
 *
 * Decodes frames from the serial port.
 */`,
  ['8-8 [] Decodes frames from the serial port.'],
);
check(
  'a comment that only speaks of licences stays',
  'go',
  '// Adds the copyright line and the license to each file.\nfunc stamp() {}',
  ['1-1 [stamp] Adds the copyright line and the license to each file.'],
);
check(
  'prose that starts like a directive stays',
  'python',
  '# global state is shared between tests\n\n# type: the kind of event to send\n\n# export every table to disk\n\n# region codes follow the standard\n',
  [
    '1-1 [] global state is shared between tests',
    '3-3 [] type: the kind of event to send',
    '5-5 [] export every table to disk',
    '7-7 [] region codes follow the standard',
  ],
);
check(
  'a list of lint rules over several lines goes',
  'javascript',
  '/* eslint-disable\n  no-console,\n  no-alert,\n  no-shadow\n*/\n/* global window, document, fetch */',
  [],
);
check(
  'the reason after a directive stays',
  'typescript',
  '// @ts-ignore the published types are wrong\nrun();\n// biome-ignore lint/style/noVar: hoisting is wanted here\nrun();',
  ['1-1 [] the published types are wrong', '3-3 [] hoisting is wanted here'],
);
check(
  'code that was commented out is kept apart from the remark above it',
  'javascript',
  '// This was too slow for large lists.\n// items.sort(byName);\n// render(items);\n',
  ['1-1 [] This was too slow for large lists.\n    | items.sort(byName);\n    | render(items);'],
);
check(
  'prose with code in it is not taken for code',
  'java',
  '// Call close() when done;\n\n// size = 0 means no limit\n\n// if the list is empty:\n',
  ['1-1 [] Call close() when done;', '3-3 [] size = 0 means no limit', '5-5 [] if the list is empty:'],
);
check('a banner keeps its words', 'cpp', '//===-- pool.h - Reuses memory blocks ----*- C++ -*-===//\n', [
  '1-1 [] pool.h - Reuses memory blocks',
]);
check(
  'a bookkeeping tag costs only its own line',
  'javascript',
  '/**\n * @module retry\n * Tries a request again.\n * @private\n */\nrun();',
  ['3-3 [] Tries a request again.'],
);
check('HTML is markup only in doc comments', 'javascript', '// Wraps the name in <b> tags.', [
  '1-1 [] Wraps the name in <b> tags.',
]);
check('type parameters are not HTML', 'java', '/** Gives a List<P> of <CODE>Map<K, V></CODE> pairs. */', [
  '1-1 [] Gives a List<P> of Map<K, V> pairs.',
]);
check(
  'a doc comment may stand apart from its symbol, but a file header does not',
  'javascript',
  '/**\n * All about this file.\n */\n\nfunction a() {}\n\n/**\n * All about the second.\n */\n\nfunction b() {}',
  ['2-2 [] All about this file.', '8-8 [b] All about the second.'],
);
check(
  'comments at the ends of lines stay apart',
  'go',
  'type T struct {\n\ta int // the first of two\n\tb int // the second of two\n}',
  ['2-2 [T > a] the first of two', '3-3 [T > b] the second of two'],
);
check(
  'a function inside a function has a title, a variable there has none',
  'javascript',
  'function outer() {\n  // Counts the calls made.\n  let calls = 0;\n  // Adds one more call.\n  const bump = () => calls++;\n}',
  ['2-2 [outer] Counts the calls made.', '4-4 [outer > bump] Adds one more call.'],
);
check('scripts without spaces are kept', 'go', '// 连接池已满时等待\nfunc wait() {}', ['1-1 [wait] 连接池已满时等待']);
check(
  'braces in a template do not mislead',
  'javascript',
  'function a() {\n  return `\n}\n// not a comment here\n`;\n}\n// Follows the template text.\nfunction b() {}',
  ['7-7 [b] Follows the template text.'],
);
check(
  'indentation that hides a brace does not mislead',
  'javascript',
  'class A {\n  a() {\n    if (x) {\n  }\n  }\n}\n// Stands outside the class.\nfunction b() {}',
  ['7-7 [b] Stands outside the class.'],
);
check(
  'items inside a macro have their titles',
  'rust',
  'impl Pool {\n    cfg_time! {\n        /// Waits for a free slot.\n        #[inline]\n        pub fn wait(&self) {\n            // Spins a few times first.\n        }\n    }\n}',
  ['3-3 [Pool > wait] Waits for a free slot.', '6-6 [Pool > wait] Spins a few times first.'],
);
check(
  'link targets and images go, and the words of links stay',
  'rust',
  '/// Takes a [`Lock`] from [the pool][crate::pool]. ![](lock.png)\n///\n/// [`Lock`]: Mutex\n/// [docs]: https://example.org\n/// [note]: kept for later\nfn take() {}',
  ['1-5 [take] Takes a Lock from the pool.\n    [note]: kept for later'],
);
check(
  'Epydoc and emphasis are reduced to their words, but not names or arithmetic',
  'python',
  'def f():\n    """Gives C{C} *or* a L{pool <a.Pool>} [1]_, _not_ __init__, _size or a * b * c."""',
  ['2-2 [f] Gives C or a pool, not __init__, _size or a * b * c.'],
);
check(
  "RDoc's markup goes, its labelled lists are prose, and attributes have titles",
  'ruby',
  'class Pool\n  # Holds +size+ <tt>Job</tt> objects, 1+2+3 at most.\n  # wait::\n  #   How long to wait for one.\n  attr_reader :jobs\nend',
  ['2-4 [Pool > jobs] Holds size Job objects, 1+2+3 at most. wait:: How long to wait for one.'],
);
check(
  'prose goes on after an example in a hanging paragraph',
  'python',
  'def f():\n    """Runs it.\n\n    done: A function like this::\n\n            def done(result): ...\n\n        It is called at the very end.\n    """',
  ['2-8 [f] Runs it.\n    done: A function like this:\n    It is called at the very end.\n    | def done(result): ...'],
);
check(
  'credits go',
  'javascript',
  '/*\n  MIT License http://example.org/mit\n  Author Ann Lee @ann\n*/\nrun();\n// Authors: Ann Lee <ann@example.org>\n//          Bo Wu <bo@example.org>\nrun();\n// Author names are sorted first.',
  ['9-9 [] Author names are sorted first.'],
);
check(
  'an exported function gives its name',
  'javascript',
  'run();\n/** Joins both lists together. */\nmodule.exports = function join() {};',
  ['2-2 [join] Joins both lists together.'],
);
check(
  'comments before code on their lines do not run on',
  'java',
  'class A {\n  /* package */ int a;\n  /* package */ int b;\n  /* package */ int c;\n}',
  [],
);
check(
  'a header may be Objective-C',
  'cpp',
  '@interface Camera : NSObject\n/** Stops the preview at once. */\n- (void)stop;\n@end',
  ['2-2 [Camera > stop] Stops the preview at once.'],
);
check(
  "Flow's types have titles",
  'javascript',
  '// @flow\ntype Props = {\n  /** The most letters allowed. */\n  maxLength?: ?number,\n};',
  ['3-3 [Props > maxLength] The most letters allowed.'],
);

test('a label goes with the paragraph after it', async () => {
  const long = `It ${'really '.repeat(60)}waits.`;
  const { passages } = await read('rust', `/// ${long}\n///\n/// # Cancel safety\n///\n/// ${long}\nfn wait() {}`);
  assert.deepEqual(
    passages.map(({ text }) => text),
    [long, `Cancel safety\n${long}`],
  );
});

for (const [language, broken, sound] of [
  ['typescript', 'function broken( {\n  const x = ;\n', '// Still found after it.\nexport function sound() {}'],
  ['javascript', 'const text = "unclosed\n', '// Still found after it.\nfunction sound() {}'],
  ['python', 'def broken(:\n    x = (1,\n', 'def sound():\n    """Still found after it."""\n    return 1'],
  ['go', 'package a\nfunc broken( {\n', '// Still found after it.\nfunc sound() {}'],
  ['rust', 'fn broken( {\n', '/// Still found after it.\npub fn sound() {}'],
  ['java', 'class A {\n  void broken( {\n', '  /** Still found after it. */\n  void sound() {}\n}'],
  ['c', 'int broken( {\n', '/* Still found after it. */\nint sound(void) {}'],
  ['csharp', 'class A {\n  void broken( {\n', '  /// Still found after it.\n  void sound() {}\n}'],
  ['ruby', 'def broken(\n  x = [\n', '# Still found after it.\ndef sound\nend'],
  ['php', '<?php\nfunction broken( {\n', '// Still found after it.\nfunction sound() {}'],
  ['shellscript', 'if [ -f a ; then\n', '# Still found after it.\nsound() { :; }'],
]) {
  test(`a syntax error in ${language} costs neither a later comment nor its title`, async () => {
    const { passages } = await read(language, `${broken}\n${sound}\n`);
    assert.deepEqual(
      passages.map(({ title, text }) => [title, text]),
      [['sound', 'Still found after it.']],
    );
  });
}

test('a file that overflows the parser keeps its comments, and costs no later file its titles', async () => {
  for (const depth of [3000, 6000, 150_000]) {
    const { passages } = await read(
      'typescript',
      `a ${`${'<b>'.repeat(100)}\n`.repeat(depth / 100)}\n// Follows the brackets.\n`,
    );
    assert.deepEqual(passages.map(show), [`${depth / 100 + 2}-${depth / 100 + 2} [] Follows the brackets.`]);
    const next = await read('go', 'package a\ntype T struct {\n\ta int // only a parser names this\n}');
    assert.deepEqual(next.passages.map(show), ['3-3 [T > a] only a parser names this']);
  }
});

test('columns count UTF-16 units', async () => {
  const [passage] = (await read('python', 'x = "😀"\t# cafe\u0301 😀 opens at nine')).passages;
  assert.deepEqual(placeOf(passage, passage.text.indexOf('opens')), { line: 1, column: 21 });
});

test('a long comment is split, and loses no word', async () => {
  const sentences = Array.from({ length: 40 }, (_, at) => `Step ${at} waits for the one before.`);
  const { passages } = await read('go', `${sentences.map((text) => `// ${text}\n`).join('')}func run() {}`);
  assert.equal(passages.map(({ text }) => text).join(' '), sentences.join(' '));
  assert.ok(passages.every(({ text, title }) => text.split(' ').length <= 70 && title === 'run'));
});

test('comments are found around megabytes of data', async () => {
  for (const data of ['12,'.repeat(1_700_000), `\n${'  1, 2, 3, 4,\n'.repeat(350_000)}`]) {
    const text = `// The table of weights.\nconst table = ["//", ${data}];\n// Reads one of them.\nfunction get() {}`;
    const { passages } = await read('javascript', text);
    assert.deepEqual(
      passages.map(({ title }) => title),
      ['table', 'get'],
    );
  }
});

for (const [header, expected] of [
  ['// Code generated by protoc-gen-go. DO NOT EDIT.', true],
  ['// Generated by the protocol buffer compiler.', true],
  ['// Generated with protoc-gen-openapi', true],
  ['/* @generated */', true],
  ['// <auto-generated>', true],
  ['// This file was automatically generated.', true],
  ['// this is an autogenerated file - do not edit', true],
  ['// Ids are generated by the server.', false],
  ['// Auto-generated ids start at one.', false],
  [`${'\n'.repeat(60)}// Code generated by hand, for a test.`, false],
]) {
  test(`${header.trim()} is ${expected ? 'a' : 'no'} mark of a generated file`, async () => {
    assert.equal((await read('go', `${header}\npackage a`)).generated, expected);
  });
}
