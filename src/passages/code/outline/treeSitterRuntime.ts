import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';

export type Runtime = typeof TreeSitter;

/**
 * The runtime's own stack is 64 KB, with no guard. A few thousand open brackets run over it into other data, after
 * which any later file may crash or hang. With this size V8's own stack runs out first, which throws an error.
 */
const STACK_BYTES = 16 * 2 ** 20;

/** `_emscripten_stack_restore` is internal to the library, which is why package.json pins its exact version. */
interface Exports {
  malloc(bytes: number): number;
  _emscripten_stack_restore(top: number): void;
}

/** A new instance of tree-sitter. The library keeps its one instance for good, so this loads a new copy of it. */
export async function startRuntime(): Promise<Runtime> {
  const path = require.resolve('#dist/grammars/tree-sitter.js');
  const requireAnew = createRequire(path);
  delete requireAnew.cache[path];
  const runtime: Runtime = requireAnew(path);

  const module = await WebAssembly.compile(await readFile(require.resolve('#dist/grammars/tree-sitter.wasm')));
  let exports!: Exports;
  const emscriptenOptions = {
    locateFile: (name: string) => name,
    instantiateWasm(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance, from: unknown) => unknown) {
      const instance = new WebAssembly.Instance(module, imports);
      exports = instance.exports as unknown as Exports;
      return receive(instance, module);
    },
  };
  await runtime.Parser.init(emscriptenOptions);
  useQuickAccessors(emscriptenOptions as unknown as Memory);
  // It grows downwards, from a multiple of 16.
  exports._emscripten_stack_restore((exports.malloc(STACK_BYTES) + STACK_BYTES) & ~15);
  return runtime;
}

/** What Emscripten adds to its options. The library reaches the memory through these. */
interface Memory {
  HEAP_DATA_VIEW: DataView;
  getValue(address: number, type: string): number;
  setValue(address: number, value: number, type: string): void;
}

/** Each question to a node moves five to ten integers, and Emscripten's own accessors parse the type's name for each. */
function useQuickAccessors(memory: Memory): void {
  const { getValue, setValue } = memory;
  memory.getValue = (address, type) =>
    type === 'i32' ? memory.HEAP_DATA_VIEW.getInt32(address, true) : getValue(address, type);
  memory.setValue = (address, value, type) =>
    type === 'i32' ? memory.HEAP_DATA_VIEW.setInt32(address, value, true) : setValue(address, value, type);
}
