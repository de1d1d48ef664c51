import type { Node } from '@vscode/tree-sitter-wasm';
import type { DeclaredName } from './outline';

/** The qualified name that a node declares. Its offset counts in the text that was parsed. */
export function declaredName(node: Node, text: string): DeclaredName | undefined {
  const type = node.type;
  if (CALLBACKS.has(type) && !node.childForFieldName('name')) return undefined;
  if (type === 'call') {
    const [call, name] = ATTRIBUTE_CALL.exec(text.slice(node.startIndex, node.startIndex + LONGEST_NAME)) ?? [];
    return call ? { parts: [name], start: node.startIndex + call.length - name.length } : undefined;
  }
  const name = nameNode(node);
  const parts = name ? splitName(text.slice(name.startIndex, name.endIndex), type.includes('namespace')) : [];
  if (!name || !parts.length) return undefined;
  const receiver = type === 'method_declaration' ? node.childForFieldName('receiver') : undefined;
  const receiverType = receiver && RECEIVER_TYPE.exec(text.slice(receiver.startIndex, receiver.endIndex))?.[1];
  return { parts: receiverType ? [receiverType, ...parts] : parts, start: name.startIndex };
}

/** The calls that declare something in Ruby. */
const ATTRIBUTE_CALL =
  /^(?:[cm]?attr(?:_\w+)?|alias_method|define_method|scope|has_many|has_one|belongs_to|task)(?:[ (]:|(?<=task) )(\w+[?!]?)/;
const CALLBACKS = new Set(['arrow_function', 'function_expression', 'func_literal', 'do_block']);
const RECEIVER_TYPE = /([\p{L}\p{N}_]{1,100})(?:\[[^[\]]*\])?\s*\)$/u;

const NAME_FIELDS = ['name', 'declarator', 'left', 'key', 'property', 'operator'];
const NAME_HOLDERS = /declarator$|^(?:variable_declaration|property_element|const_element)$/;

function nameNode(declaration: Node): Node | undefined {
  if (declaration.type === 'impl_item') return declaration.childForFieldName('type') ?? undefined;
  for (let node: Node | undefined = declaration; node;) {
    const inner: Node | undefined = fieldOf(node) ?? unlabelledName(node);
    if (!inner || !NAME_HOLDERS.test(inner.type)) return inner;
    node = inner;
  }
  return undefined;
}

function fieldOf(node: Node): Node | undefined {
  for (const field of NAME_FIELDS) {
    const child = node.childForFieldName(field);
    if (child) return child;
  }
  return undefined;
}

function unlabelledName(node: Node): Node | undefined {
  const children = node.namedChildren as Node[];
  const holder = children.find((child) => NAME_HOLDERS.test(child.type));
  return holder ?? children.find((child) => /^(?:name|(?:package_|field_|qualified_)?identifier)$/.test(child.type));
}

const LONGEST_NAME = 120;
const NOT_A_SCOPE = new Set(['this', 'self', 'prototype', 'module', 'exports']);

export function splitName(written: string, whole = false): string[] {
  const quoted = /^(``|["'`])(.+)\1$/.exec(written);
  if (quoted && written.length <= 2 * LONGEST_NAME) return [quoted[2]];
  if (written.length > LONGEST_NAME) return [];
  if (whole || written.startsWith('operator')) return [written];
  const name = written.replace(/<.*>/s, '').replace(/^\[(.*)\]$/, '$1');
  // A pattern such as `{ a, b }` or `items[0]` declares no one name.
  if (/[\s,[{(]/.test(name)) return [];
  return name.split(/[.:]/).filter((part) => part && !NOT_A_SCOPE.has(part));
}
