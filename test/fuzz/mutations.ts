import fc from 'fast-check';

/** What opens, closes or escapes something in a language that Gloss reads, and characters that readers trip on. */
const FRAGMENTS = [
  ...'/* */ /** // /// //! # #! -- --[[ ]] {- -} <!-- --> <# #> """ \'\'\' " \' ` ``` ~~~ \\ ${ { } [ ] ( ) < > <<END'.split(
    ' ',
  ),
  ...'=begin =end =pod =cut @param @example {@link >>> :: .. <pre> </pre> <script> </script> <p> </p> <h2> <li>'.split(
    ' ',
  ),
  ...'<details> <summary> &amp; &#0; &eacute; | |--| * ** _ ]( ![ === --- ---- Q: A: ? noqa Copyright'.split(' '),
  ...'{{ }} {% %} {# #} {{< >}} {{/* <% %> @* *@ @if( ::: ```{note} [[ {: \\begin{ \\item @end @code{ \\fB'.split(' '),
  ...['\n.SH ', '\n.It Fl ', '\n#+begin_src', '\n---\n', '\n+++\n', 'description: '],
  ...['\n', '\n\n', '\r\n', '\r', '\t', '    ', '\n# ', '\n> ', '\n- ', '\n1. ', '\n.. note:: ', '\n== '],
  ...['\0', '\ufeff', '\u00a0', '\u2028', '\ud83d', '😀', 'e\u0301', 'İ', '连接池', '한글', ' plain words here '],
];

const place = fc.noBias(fc.nat(1_000_000));

/** The text after a few edits of the kinds that a slip, a bad merge or a cut-off save makes. */
export function mutatedText(text: string, fragments = FRAGMENTS): fc.Arbitrary<string> {
  const edit = fc.record({
    kind: fc.constantFrom('insert', 'insert', 'insert', 'delete', 'copy', 'repeat', 'truncate'),
    at: place,
    from: place,
    length: fc.nat(120),
    fragment: fc.constantFrom(...fragments),
  });
  return fc.array(edit, { minLength: 1, maxLength: 12 }).map((edits) =>
    edits.reduce((edited, { kind, at, from, length, fragment }) => {
      const [start, source] = [at % (edited.length + 1), from % (edited.length + 1)];
      const [before, after] = [edited.slice(0, start), edited.slice(start)];
      if (kind === 'insert') return before + fragment + after;
      if (kind === 'delete') return before + after.slice(length);
      if (kind === 'copy') return before + edited.slice(source, source + length) + after;
      if (kind === 'repeat') return before + fragment.repeat(length % 10 ? length : length * 40) + after;
      return before + after.slice(0, after.length >> 1);
    }, text),
  );
}

/** A copy with bytes changed, zeroed, added or lost. Half of the edits fall near the start, where headers are. */
export function mutatedBytes(bytes: Uint8Array): fc.Arbitrary<Buffer> {
  const edit = fc.record({
    kind: fc.constantFrom('flip', 'zero', 'insert', 'delete', 'truncate'),
    where: fc.oneof(fc.noBias(fc.nat(2 ** 30)), fc.nat(200)),
    value: fc.integer({ min: 1, max: 255 }),
  });
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) =>
    edits.reduce((edited, { kind, where, value }) => {
      const at = where % (edited.length || 1);
      if (kind === 'flip') edited[at] ^= value;
      if (kind === 'zero') edited.fill(0, at, Math.min(edited.length, at + value));
      if (kind === 'insert') return Buffer.concat([edited.subarray(0, at), Buffer.of(value), edited.subarray(at)]);
      if (kind === 'delete') return Buffer.concat([edited.subarray(0, at), edited.subarray(at + value)]);
      return kind === 'truncate' ? edited.subarray(0, at) : edited;
    }, Buffer.from(bytes)),
  );
}
