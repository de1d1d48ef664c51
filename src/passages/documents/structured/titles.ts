import { wordSet } from '../../../text/patterns';
import type { LinedText } from '../markup/rewrite';
import { childOf, textOf, type DataNode } from './tree';

/** The keys that lead to a node, as far as they mean something to a reader. */
export interface KeyPath {
  names: string[];
  /** The node's keys are names that an author chose, as under `properties`, and no keywords of a format. */
  holdsNames: boolean;
}

const HOLDING_NAMES = wordSet('properties patternProperties definitions $defs schemas inputs outputs parameters');
const STRUCTURAL = wordSet(`paths components items allOf anyOf oneOf not then else content schema additionalProperties
  requestBody responses contributes configuration spec versions openAPIV3Schema info on workflow_dispatch workflow_call
  externalDocs package project tool.poetry`);
const METHODS = wordSet('get put post delete options head patch trace');
const NAMING_KEYS = ['name', 'id', 'key', 'command', 'title', 'const'];
const DEEPEST = 8;
const LONGEST_NAME = 200;

export function pathTo(node: DataNode, parent: DataNode, { names, holdsNames }: KeyPath, file: LinedText): KeyPath {
  const { key } = node;
  const last = names.at(-1) ?? '';
  const named = (name: string, above = names): KeyPath => ({
    names: name ? [...above.slice(-DEEPEST), name.slice(0, LONGEST_NAME)] : above,
    holdsNames: false,
  });
  if (key === undefined) return named(nameOf(node, file));
  if (holdsNames) return named(key);
  if (METHODS.has(key) && last.startsWith('/')) return named(`${key.toUpperCase()} ${last}`, names.slice(0, -1));
  if (parent.key === 'responses' && / \//.test(last)) return named(`${last} ${key}`, names.slice(0, -1));
  if (HOLDING_NAMES.has(key)) return { names, holdsNames: true };
  return named(STRUCTURAL.has(key) || parent.key === 'content' ? '' : key);
}

/** What an item of a list, or a whole file, calls itself. */
export function nameOf(node: DataNode, file: LinedText): string {
  return (
    NAMING_KEYS.map((key) => textOf(childOf(node, key), file))
      .find(Boolean)
      ?.slice(0, LONGEST_NAME) ?? ''
  );
}
