// Runs the bundle that lies beside it, from the bytecode that the build saved if that is of this bundle and this Node.
const { readFileSync } = require('node:fs');
const { Script } = require('node:vm');

const stem = __filename.slice(0, -'.js'.length);
const filename = `${stem}.bundle.js`;
const source = readFileSync(filename);
new Script(source.toString(), { filename, cachedData: bytecode() }).runInThisContext()(require, module);

/** It follows a copy of the source, since V8 itself compares only the source's length. */
function bytecode() {
  try {
    const saved = readFileSync(`${stem}.${process.version}-${process.arch}.bytecode`);
    return saved.subarray(0, source.length).equals(source) ? saved.subarray(source.length) : undefined;
  } catch {
    return undefined;
  }
}
