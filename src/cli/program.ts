import { Command, Option, type ParseOptionsResult } from 'commander';
import { version } from '../../package.json';
import { RANKERS } from '../common/rankers';
import { type AffectedOptions, runAffected } from './affectedCommand';
import type { ExitStatus } from './exitStatus';
import { type FaqOptions, runFaq } from './faqCommand';
import { type IndexOptions, runIndex } from './indexCommand';
import { runMcp } from './mcpCommand';
import { addOptions, jsonOption, limitOption, queryOptions, type WorkspaceOptions, workspaceOptions } from './options';
import { runSearch, type SearchOptions } from './searchCommand';
import { tell } from './streams';

const HELP = {
  gloss: `
Examples:
  gloss search "why do we retry only twice"
  gloss faq "can I run this behind a proxy"
  git diff main | gloss affected
  gloss index --root ../server --root ../client
  gloss search --help

Exit status: 0, or 1 for no hits, no answer, or duplicates or outdated docs found, or 2 for an error.`,
  search: `
Operators: in:docs  in:comments  in:faq  in:code  in:symbols  in:messages
           lang:go  path:src/**  not:word  "exact phrase"

Examples:
  gloss search "why do we retry only twice"
  gloss search 'shutdown order in:comments lang:go not:test'
  gloss search ECONNRESET --root ../server --limit 3 --json
  gloss search --queries questions.txt --json
  gloss search -- --no-verify`,
  faq: `
Examples:
  gloss faq "can I run this behind a proxy"
  gloss faq --queries support-questions.txt
  gloss faq --list --faq-include docs/help.md
  gloss faq --duplicates`,
  affected: `
It exits 1 if a passage still names something that the diff removed.

Examples:
  git diff HEAD | gloss affected
  git diff --merge-base main | gloss affected --json`,
  index: `
Examples:
  gloss index
  gloss index --exclude vendor --exclude '*.min.js' --json`,
  mcp: `
Example, in the configuration of an MCP client:
  { "command": "gloss", "args": ["mcp", "--root", "/path/to/project"] }`,
};

/** The commands and their options. It throws a `CommanderError` where commander would exit. */
export function createProgram(finish: (status: ExitStatus) => void): Command {
  const program = new GlossCommand('gloss')
    .description('Ask in plain words, and find the docs, comments, names and messages that answer.')
    .version(version)
    .addHelpText('after', HELP.gloss)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (message) => tell(message.trimEnd()) })
    .showHelpAfterError('A command comes first, as in: gloss search "why do we retry" --json. See gloss --help.');

  const command = (name: keyof typeof HELP, description: string, options: Option[]): Command =>
    addOptions(program.command(name), [...options, ...workspaceOptions()])
      .description(description)
      .addHelpText('after', HELP[name])
      .showHelpAfterError(`See gloss ${name} --help.`);

  command('search', 'find the docs, comments, names and messages that answer a query', [
    ...queryOptions(),
    new Option('--literal', 'read no operators in the query'),
    new Option('--ranker <name>', 'what orders the hits').choices(RANKERS).default(RANKERS[0]),
    new Option('--explain', 'say which words met, and what each score is made of'),
  ])
    .argument('[query...]', 'plain words; put -- before one that begins with a dash')
    .showHelpAfterError('See gloss search --help. To search for a word that begins with a dash, put -- before it.')
    .action(async (words: string[], options: SearchOptions) => finish(await runSearch(words, options)));

  command('faq', "answer a question from the project's FAQ, or say that it has no answer", [
    ...queryOptions(),
    new Option('--list', 'print every entry').conflicts(['queries', 'duplicates']),
    new Option('--duplicates', 'print the pairs of entries that ask the same thing').conflicts('queries'),
    // Both say what always holds for a FAQ, so that a script can give `search` and `faq` the same options.
    new Option('--literal').hideHelp(),
    new Option('--ranker <name>').choices([RANKERS[0]]).hideHelp(),
  ])
    .argument('[question...]', 'plain words, never read for operators')
    .action(async (words: string[], options: FaqOptions) => finish(await runFaq(words, options)));

  command('affected', 'list the comments and docs that the diff on stdin may have made wrong', [
    limitOption('passages to print that are only close to a change'),
    jsonOption(),
  ]).action(async (options: AffectedOptions) => finish(await runAffected(options)));

  command('index', 'bring the index up to date, and list the files that were skipped or have no reader', [
    jsonOption(),
    new Option('--rebuild', 'parse every file anew'),
  ]).action(async (options: IndexOptions) => finish(await runIndex(options)));

  command('mcp', 'serve the tools search, faq and affected to an agent, on stdio', []).action(
    async (options: WorkspaceOptions) => finish(await runMcp(options)),
  );

  return program;
}

class GlossCommand extends Command {
  override createCommand(name?: string): Command {
    return new GlossCommand(name);
  }

  /** No option has a space in its name, so "--force does what" is a query. A lone unknown option may be a typo. */
  override parseOptions(argv: string[]): ParseOptionsResult {
    const { operands, unknown } = super.parseOptions(argv);
    const end = unknown.includes('--') ? unknown.indexOf('--') : unknown.length;
    const stray = unknown.slice(0, end).filter((word) => /^-\S+$/.test(word));
    if (this.registeredArguments.length === 0) return { operands, unknown };
    return { operands: stray.length > 0 ? operands : [...operands, ...unknown.toSpliced(end, 1)], unknown: stray };
  }
}
