import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { fetchRepository, type PinnedRepository } from '../repositories';

/** docs/training.md names the authors and licences. */
export const SOURCES = {
  cosqa: { repo: 'Jun-jie-Huang/CoCLR', commit: '14ebcacf9e9bc3e7109102632bc63047876f27d2' },
  stackfaq: { repo: 'ML-Recipes/BERT-FAQ', commit: '3c184030c1819b462e29f665465ab4968657440e' },
  sosum: {
    repo: 'BonanKou/SOSum-A-Dataset-of-Extractive-Summaries-of-Stack-Overflow-Posts-and-labeling-tools',
    commit: '4587714b1efabc75725751ee5f1fde64c6480734',
  },
  wikiqa: { repo: 'tjurczyk/WikiQA', commit: '8b2f16d8c51b67bbb9865311d101e2712d592dc1' },
  trecqa: { repo: 'castorini/data', commit: '056cbbcbf997cc0b35032430110c5e5e5525700a' },
  soTitle: { repo: 'NTDXYG/SOTitle', commit: '3c5d8b6f80d7ac9b384228e39364e92cb8d58095' },
  soTitlePlus: { repo: 'shaoyuyoung/SOTitlePlus', commit: '4339b08cf0a6f9991259550b5a8b968b2166be72' },
  cqaDupStack: { repo: 'castorini/anserini-tools', commit: '5b819c1a45c8a0a3ec9426f476694f44a29dfaf3' },
  taggedTitles: { repo: 'luiscruz/remla-baseline-project', commit: '9fd52d36564bd84114c049ba1bf9c80f51e28db3' },
  clusteredTitles: { repo: 'jacoxu/StackOverflow', commit: '7c207f51e649fff9e4736610b9d44431bb7ccf00' },
  tldr: { repo: 'tldr-pages/tldr', commit: '08e345f42639f67d99282813247ac670dc6e87cb' },
  soDocumentation: { repo: 'devtut/generate', commit: '1a3bf9d316ed9d3195012cc633d67ad2fb1b14ff' },
  til: { repo: 'jbranchaud/til', commit: '453e9edbdf2be4165b65cbcce7342ac7bb9c4859' },
  squad: { repo: 'xinyadu/nqg', commit: '8211129a3e97d29f3e4563e35f65e4a892f70ef0' },
  selqa: { repo: 'emorynlp/selqa', commit: 'fef3d6ac6944e2d4237165d90e5f859c71676bdd' },
} satisfies Record<string, PinnedRepository>;

/** The texts of a commit's files: those of a list, in its order, or those that match a pattern, by path. */
export type ReadSource = (source: PinnedRepository, wanted: string[] | RegExp) => string[];

export const readSource: ReadSource = (source, wanted) => {
  const folder = fetchRepository({ ...source, only: wanted });
  const paths = Array.isArray(wanted)
    ? wanted
    : readdirSync(folder, { recursive: true, encoding: 'utf8' })
        .map((path) => path.replaceAll('\\', '/'))
        .filter((path) => wanted.test(path))
        .sort();
  return paths.map((path) => {
    const bytes = readFileSync(join(folder, path));
    return (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().replaceAll('\r\n', '\n');
  });
};
