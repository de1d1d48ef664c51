import type { LineRange, Passage } from '../../../protocol/passage';
import { anyOf, sequence } from '../../../text/patterns';
import { readPlainMarkdown } from '../markdown/markdown';
import { LinedText, Rewrite } from '../markup/rewrite';
import { bodiesOf } from '../sections';
import { panelTitlesOf } from './dashboards';
import parseHcl from './hcl';
import parseJson from './json';
import { nameOf, pathTo, type KeyPath } from './titles';
import parseToml from './toml';
import { childOf, textOf, writeScalar, type DataNode } from './tree';
import parseYaml from './yaml';

const PARSERS = { yaml: parseYaml, json: parseJson, toml: parseToml, hcl: parseHcl };
export type DataSyntax = keyof typeof PARSERS;

/** What a file says of one key, operation or item. */
export interface Description {
  passages: Passage[];
  /** The line that names it, and those of its texts. */
  keyLine: number;
  lines: LineRange[];
}

const TEXT_KEY =
  /^(?:summary|\$comment|(?:markdown|long_?|short_?)?(?:description|deprecationMessage|enumDescriptions))$/i;
/** What lies under these is a sample of data, whatever its keys are. */
const SAMPLE_KEY = /^(?:example|x-examples?|default|const|enum|value)$/;
const API_KEY = /^(?:openapi|swagger|asyncapi)$/;
const SCHEMA_KEY = /^(?:\$schema|\$defs|\$id|definitions|properties|components|paths|contributes|inputs|apiVersion)$/;
/** With more descriptions than this, a file that is no schema is a table of records, such as a list of products. */
const MOST_IN_RECORDS = 200;
/** It only repeats what the status code says. */
const STOCK_RESPONSE = sequence(
  [
    /^/,
    anyOf([
      /ok|done|created|accepted|no content|success(?:ful (?:operation|response))?|(?:default )?response/,
      /bad request|unauthori[sz]ed|forbidden|not found|conflict|(?:internal |unexpected )?(?:server )?error/,
    ]),
    /\.?$/,
  ],
  'i',
);
const DEEPEST = 100;

export function readDescriptions(text: string, syntax: DataSyntax, language: string): Description[] {
  const file = new LinedText(text);
  return PARSERS[syntax](file.text).flatMap((top) => {
    const described: { node: DataNode; path: KeyPath; texts: DataNode[] }[] = [];
    const visit = (node: DataNode, path: KeyPath, depth: number): void => {
      const texts = node.children.filter((child) => isText(child, file)).flatMap(scalarsOf);
      if (texts.length && !path.holdsNames) described.push({ node, path, texts });
      for (const child of depth < DEEPEST ? node.children : []) {
        const isSample =
          !path.holdsNames && (SAMPLE_KEY.test(child.key ?? '') || (node.key === 'examples' && !child.key));
        if (child.children.length && !isSample) visit(child, pathTo(child, node, path, file), depth + 1);
      }
    };
    visit(top, { names: [], holdsNames: false }, 0);
    const hasKey = (pattern: RegExp): boolean => top.children.some(({ key = '' }) => pattern.test(key));
    const isApi = hasKey(API_KEY);
    if (described.length > MOST_IN_RECORDS && !isApi && !hasKey(SCHEMA_KEY) && syntax !== 'hcl') return [];
    return described
      .map(({ node, path, texts }) => describe(node, path, texts, { file, language, isApi }))
      .concat(
        panelTitlesOf(top, file, language).map((title) => ({
          passages: [title],
          keyLine: title.startLine,
          lines: [title],
        })),
      );
  });
}

/** `desc` also stands for "descending", and then has no words. */
function isText(node: DataNode, file: LinedText): boolean {
  return node.key === 'desc' ? textOf(node, file).includes(' ') : TEXT_KEY.test(node.key ?? '');
}

function scalarsOf(node: DataNode): DataNode[] {
  return node.scalar ? [node] : node.children.filter(({ key, scalar }) => key === undefined && scalar);
}

function describe(
  node: DataNode,
  { names }: KeyPath,
  texts: readonly DataNode[],
  { file, language, isApi }: { file: LinedText; language: string; isApi: boolean },
): Description {
  const markdown = new Rewrite(file);
  const seen = new Set<string>();
  for (const text of texts) {
    // A summary is often repeated as the description.
    if (seen.size === seen.add(textOf(text, file)).size) continue;
    writeScalar(text.scalar!, markdown);
    markdown.put('\n\n', text.scalar!.end - 1);
  }
  const { blocks } = markdown.restore(readPlainMarkdown(markdown.text));
  const title = names.at(-1) ?? nameOf(node, file);
  const lines = texts.map((text) => linesOf([text], file));
  const isOperation = / \//.test(title);
  const subject = {
    title,
    trail: names.slice(0, -1),
    // An API's description is its manual. Elsewhere a description documents a key, as a comment would.
    ...(isApi || isOperation || !names.length
      ? { kind: 'doc' as const }
      : { kind: 'comment' as const, declares: title }),
  };
  const operationId = textOf(childOf(node, 'operationId'), file);
  const passages = bodiesOf(blocks, true)
    .filter(({ text }) => text !== title && !(isOperation && STOCK_RESPONSE.test(text)))
    .map(({ context, keywords, ...body }): Passage => {
      const ownContext = context && context.startLine > body.anchors[1] ? context : valuesOf(node, lines, file);
      const words = [operationId, keywords].filter(Boolean).join('\n');
      return {
        language,
        ...subject,
        ...body,
        ...(words && { keywords: words }),
        ...(ownContext && { context: ownContext }),
      };
    });
  return { passages, keyLine: file.lineAt(node.start), lines };
}

function linesOf(nodes: readonly DataNode[], file: LinedText): LineRange {
  const [start, end] = [nodes[0].start, nodes[nodes.length - 1].end];
  return { startLine: file.lineAt(start), endLine: file.lineAt(Math.max(start, end - 1)) };
}

const MOST_CONTEXT_LINES = 6;

/** The lines beside a description that give the default or the type of what it describes. */
function valuesOf(node: DataNode, texts: readonly LineRange[], file: LinedText): LineRange | undefined {
  const value = childOf(node, 'default') ?? childOf(node, 'type') ?? childOf(node, 'schema');
  if (!value) return undefined;
  const isEdge = (child: DataNode | undefined): boolean => !child || isText(child, file);
  let [first, last] = [node.children.indexOf(value), node.children.indexOf(value)];
  while (!isEdge(node.children[first - 1])) first--;
  while (!isEdge(node.children[last + 1])) last++;
  const all = linesOf(node.children.slice(first, last + 1), file);
  const startLine = Math.max(all.startLine, file.lineAt(value.start) - MOST_CONTEXT_LINES / 2);
  if (texts.some((text) => text.startLine <= startLine && startLine <= text.endLine)) return undefined;
  return { startLine, endLine: Math.min(all.endLine, startLine + MOST_CONTEXT_LINES - 1) };
}
