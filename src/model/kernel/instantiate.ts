import { readFileSync } from 'node:fs';

export type Address = number;
/** A constant that a module exports. */
export type Constant = { readonly value: number };

const compiled = new Map<string, WebAssembly.Module>();

/** The exports of a new instance, with its own memory, of a module that the build made from assembly/. */
export function instantiate<Exports>(name: 'matcher' | 'passageVectors'): Exports {
  let module = compiled.get(name);
  if (!module)
    compiled.set(name, (module = new WebAssembly.Module(readFileSync(require.resolve(`#dist/kernel/${name}.wasm`)))));
  return new WebAssembly.Instance(module).exports as Exports;
}
