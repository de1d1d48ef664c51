import { readFile } from 'node:fs/promises';
import type { Node, Parser } from '@vscode/tree-sitter-wasm';
import type { Grammar } from './grammars';
import { declaredName } from './names';
import { emptyOutline, type CodeOutline, type Declaration, type DeclaredName, type Span } from './outline';
import type { Skeleton } from './skeleton';
import { type Runtime, startRuntime } from './treeSitterRuntime';

export interface ParsedOutline {
  outline: CodeOutline;
  hasErrors: boolean;
  /** Something was cut from within a top-level statement that has an error. */
  errsAtCut(): boolean;
  /** Those with braces, which may hold declarations. */
  macroCalls: Span[];
  /** Frees the syntax tree, after which the outline's names cannot be read. */
  free(): void;
}

/** Recovering from errors in text that is not code at all can take minutes. */
const MOST_MILLISECONDS = 4000;

/** Undefined when the parser takes too long, or crashes. */
export async function parseOutline(grammar: Grammar, skeleton: Skeleton): Promise<ParsedOutline | undefined> {
  try {
    return outlineOf(await load(grammar), skeleton);
  } catch (error) {
    // All grammars share one memory, which a crash leaves in any state.
    runtime = undefined;
    loaded.clear();
    if (error instanceof RangeError || (error as Error).name === 'RuntimeError') return undefined;
    throw error;
  }
}

function outlineOf({ parser, types, roles }: LoadedGrammar, { text, toFile }: Skeleton): ParsedOutline | undefined {
  const deadline = performance.now() + MOST_MILLISECONDS;
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) {
    parser.reset();
    return undefined;
  }
  const outline = emptyOutline();
  const macroCalls: Span[] = [];
  const nameOf = (node: Node): DeclaredName | undefined => {
    const name = declaredName(node, text);
    return name && { parts: name.parts, start: toFile(name.start) };
  };
  // One walk inside WebAssembly: a call from JavaScript for each node would cost more than the parse.
  for (const node of tree.rootNode.descendantsOfType(types) as Node[]) {
    const role = roles[node.typeId];
    if (!role || (role === 'docstring' && !isLoneString(node, text))) continue;
    const start = toFile(node.startIndex);
    const end = toFile(node.endIndex - 1) + 1;
    if (role === 'comment') outline.comments.push({ start, end });
    else if (role === 'docstring') outline.comments.push({ start, end, isDocstring: true });
    else if (role === 'attribute') outline.attributes.push({ start, end });
    else if (role === 'macroCall') {
      if (text[node.endIndex - 1] === '}') macroCalls.push({ start, end });
    } else if (role === 'markupText') outline.markupTexts.push({ start, end });
    else outline.declarations.push({ start, end, kind: role, name: () => nameOf(node) });
  }
  const root = tree.rootNode;
  const hasErrors = root.hasError;
  const errsAtCut = (): boolean =>
    root.isError ||
    (root.children as Node[]).some(
      (node) => node.hasError && toFile(node.endIndex) - node.endIndex !== toFile(node.startIndex) - node.startIndex,
    );
  return { outline, macroCalls, hasErrors, errsAtCut, free: () => tree.delete() };
}

function isLoneString(statement: Node, text: string): boolean {
  const opening = text.slice(statement.startIndex, statement.startIndex + 2);
  return /^[ru]?["']/i.test(opening) && statement.childCount === 1 && statement.firstChild?.type === 'string';
}

type Role = Declaration['kind'] | 'comment' | 'docstring' | 'attribute' | 'markupText' | 'macroCall';

interface LoadedGrammar {
  parser: Parser;
  types: string[];
  /** By a node's type id. */
  roles: (Role | undefined)[];
}

let runtime: Promise<Runtime> | undefined;
const loaded = new Map<string, Promise<LoadedGrammar>>();

function load(grammar: Grammar): Promise<LoadedGrammar> {
  if (!loaded.has(grammar.name)) loaded.set(grammar.name, loadOnce(grammar));
  return loaded.get(grammar.name)!;
}

async function loadOnce(grammar: Grammar): Promise<LoadedGrammar> {
  const { Language, Parser } = await (runtime ??= startRuntime());
  const language = await Language.load(await readFile(require.resolve(`#dist/grammars/${grammar.name}.wasm`)));
  const typesByRole: [Role, string | undefined][] = [
    ['comment', grammar.comments],
    ['docstring', grammar.docstrings],
    ['attribute', grammar.attributes],
    ['markupText', grammar.markupTexts],
    ['macroCall', grammar.macroCalls],
    ['namespace', grammar.namespaces],
    ['function', grammar.functions],
    ['type', grammar.types],
    ['value', grammar.values],
  ];
  const roleOf = new Map(typesByRole.flatMap(([role, types]) => (types?.match(/\w+/g) ?? []).map((t) => [t, role])));
  // Keywords such as `class` share their name with a node.
  const roles = Array.from(language.types, (type, id) => (language.nodeTypeIsNamed(id) ? roleOf.get(type) : undefined));
  return { parser: new Parser().setLanguage(language), types: [...roleOf.keys()], roles };
}
