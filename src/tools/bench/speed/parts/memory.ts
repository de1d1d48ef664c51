import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { megabytes, memoryFigure, timesAsMuch, whole, type Figure } from '../figures';
import { CLI, residentBytes, SearchProcess } from '../processes';
import { placeOptions, readableFiles, runIndex, type Setting } from '../setting';
import { inTurn } from '../timing';

const QUERIES_AN_EDIT = 10;
/** Long enough for the parse worker that served the edits to end. */
const REST_AFTER_EDITS_MS = 23_000;
/** Two readings of a process that does not grow differ by up to this factor. */
const FLAT = 1.05;

/** The CLI's resident memory on the small workspace: at rest, and over a long run of queries and edits. */
export async function memory(setting: Setting): Promise<Figure[]> {
  const root = await setting.small();
  const cacheDir = setting.emptyFolder();
  const cli = new SearchProcess(placeOptions([root], cacheDir));
  await inTurn(await setting.queries(), (query) => cli.ask(query));
  const restingBytes = await cli.bytesAtRest();
  await cli.close();
  const { passages } = (await runIndex([root], cacheDir)).output;
  const most = 150e6 + 1500 * passages;

  const { soak } = setting.sizes;
  const [early, late] = await soakedBytes(setting, root, cacheDir);
  return [
    memoryFigure('Memory at rest on fastify, after its cold index', restingBytes, most),
    memoryFigure(`MCP server after ${whole(soak)} queries and ${whole(soak / QUERIES_AN_EDIT)} edits`, late, most),
    {
      measure: 'Its growth',
      gloss: megabytes(late),
      beside: `after a tenth of them: ${megabytes(early)}`,
      ...timesAsMuch(late, early, FLAT),
    },
  ];
}

/** At rest after a tenth of the run, and after all of it. No query comes twice, and every edit brings a new word. */
async function soakedBytes(setting: Setting, root: string, cacheDir: string): Promise<number[]> {
  const queries = await setting.queries();
  const words = queries.join(' ').split(' ');
  const paths = (await readableFiles(root)).map(({ path }) => join(root, path)).filter((path) => /\.js$/.test(path));
  const originals = paths.map((path) => readFileSync(path, 'utf8'));
  const args = [CLI, 'mcp', ...placeOptions([root], cacheDir)];
  const transport = new StdioClientTransport({ command: process.execPath, args });
  const client = new Client({ name: 'bench', version: '1' });
  const search = async (query: string): Promise<string> => {
    const { content, isError } = await client.callTool({ name: 'search', arguments: { query, literal: true } });
    if (isError) throw new Error(`"${query}" got no answer: ${JSON.stringify(content)}`);
    return JSON.stringify(content);
  };
  const edit = async (step: number): Promise<void> => {
    const at = (step / QUERIES_AN_EDIT) % paths.length;
    writeFileSync(paths[at], `${originals[at]}\n// This line holds editMarker${step} for a while.\n`);
    if (!(await search(`editMarker${step}`)).includes(`holds editMarker${step}`))
      throw new Error(`The edit to ${paths[at]} was not found.`);
  };

  await client.connect(transport);
  try {
    let step = 0;
    return await inTurn([setting.sizes.soak / 10, setting.sizes.soak], async (end) => {
      for (; step < end; step++) {
        if (step % QUERIES_AN_EDIT === 0) await edit(step);
        else await search(`${queries[step % queries.length]} ${words[step % words.length]}`);
      }
      return residentBytes(transport.pid!, REST_AFTER_EDITS_MS);
    });
  } finally {
    await client.close();
  }
}
