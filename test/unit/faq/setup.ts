import { PassageIndex } from '../../../src/index/passageIndex';
import { prepareFile } from '../../../src/index/build/prepare';
import { languageOf, readPassages } from '../../../src/passages/read';
import { Searcher } from '../../../src/search/searcher';
import { ROOT, shipped } from '../search/workspace';

export const ENTRIES = {
  'How do I reset a forgotten password?': 'Choose Forgot password on the sign-in page. A link arrives by mail.',
  'Which operating systems are supported?': 'It runs on Linux, macOS and Windows.',
  'Can I export my invoices?': 'Yes. Invoices are exported as spreadsheets from the payments page.',
  'Where are log files stored?': 'They are in the state folder of your home directory.',
  'Is there a free plan for students?': 'Students get the free plan with a university address.',
};

/** The question at index i stands on line 3 + 4i. */
export const documentOf = (entries: Record<string, string>) =>
  `# FAQ\n\n${Object.entries(entries)
    .map(([question, answer]) => `## ${question}\n\n${answer}\n\n`)
    .join('')}`;

export async function workspaceOf(
  files: Record<string, string>,
  { calibration }: { calibration?: Record<string, number[]> } = {},
) {
  const { model: trained, matcher } = await shipped;
  const model = calibration ? { ...trained, calibration } : trained;
  const index = new PassageIndex(model);
  const write = async (path: string, text: string) => {
    const parsed = await readPassages({ path, text, language: languageOf(path)! });
    index.put(ROOT, path, prepareFile(model, path, parsed));
  };
  for (const [path, text] of Object.entries(files)) await write(path, text);
  const searcher = new Searcher(index, model, matcher);
  return { faq: searcher.faq, searcher, write, index };
}

export const placeOf = (hit) => hit && `${hit.path}:${hit.startLine}`;
