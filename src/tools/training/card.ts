import { MODEL_FORMAT } from '../../model/manifest';
import { MAX_PASSAGE_PIECES, MAX_QUERY_PIECES } from '../../model/matcher';
import type { Model } from '../../model/model';
import { grouped } from '../../common/counted';
import { ALL_SOURCES } from '../data/corpusSources';
import type { Recipe } from './recipe';
import { TEACHER } from './teacher/teacher';

const PUBLIC_DATA = [
  ['Stack Exchange titles and question bodies', 'their authors; collected for SOTitle and others', 'CC BY-SA'],
  ['Stack Overflow Documentation', 'its authors', 'CC BY-SA'],
  ['tldr pages', 'the tldr-pages contributors', 'CC BY 4.0'],
  ['Today I Learned notes', 'jbranchaud/til', 'MIT'],
  ['SQuAD questions and sentences', 'Rajpurkar et al. 2016; split by Du et al. 2017', 'CC BY-SA 4.0'],
  ['SelQA', 'Jurczyk et al. 2016', 'Apache-2.0'],
];

/** The model card of a folder that the whole recipe made. */
export function shippedCardOf({ positions, ranking }: Recipe, model: Model): string {
  const { config } = model;
  const packagesOf = (registry: string): string =>
    ALL_SOURCES.filter((source) => source.registry === registry)
      .map(({ name }) => `\`${name}\``)
      .join(', ');
  const encoder = config.lstm ? `a Bi-LSTM of ${config.lstm.units} units a direction` : 'no LSTM';
  return `# Model card

This model scores how well a comment, paragraph, name or message answers a question. Gloss uses it to order search results and to
match FAQ entries. It writes no text.

| | |
|---|---|
| Format | ${MODEL_FORMAT} |
| Checksum | \`${model.id.slice(0, 12)}\` |
| Shape | MV-LSTM: ${grouped(model.pieces.vocabulary.length)} word pieces of ${config.embeddingSize} dimensions as int8, ${encoder}, cosine interactions, k-max pooling and an MLP |
| Teacher | \`${TEACHER.repository}\` (Apache-2.0), which is not shipped. Most of the vocabulary is its own |
| Training | \`npm run train\`: ${grouped(positions.steps)} steps on the teacher's positions, ${grouped(ranking.steps)} on its ranking, then known answers, then word order |

## Data

| Text | By | Licence |
|---|---|---|
${PUBLIC_DATA.map((row) => `| ${row.join(' | ')} |`).join('\n')}

The rest is comments, docs, names and messages of open-source packages, each under its own licence.

- Debian: ${packagesOf('debian')}.
- npm: ${packagesOf('npm')}.

The known answers are those of model-labelled queries, which a language model wrote for these passages and titles.
A language model also wrote the FAQ entries and the sentences on word order that it learned from.

The folder holds weights and a word list, and none of these texts. No workspace, FAQ or query of the benchmark was trained
on. The FAQ's confidence is fitted afterwards, on other questions.

## Limits

- It reads English. Gloss finds words of other scripts by keyword alone.
- It reads the first ${MAX_PASSAGE_PIECES} word pieces of a passage, and at most ${MAX_QUERY_PIECES} of a query.
- It matches subjects better than logic: word order and negation mostly decide between passages that are otherwise alike.
- It does not know a project's own jargon, unless it is fine-tuned on it.
- It carries the biases of its teacher and of programmers' forums.
`;
}
