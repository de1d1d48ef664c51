// Fits the model of a query's intent on the dev sets' labels, and writes its weights into the source.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fitIntent } from './fitIntent';
import { intentExamples } from './labels';

const examples = intentExamples();
const rows = Object.entries(fitIntent(examples)).map(
  ([feature, row]) => `  ${JSON.stringify(feature)}: [${row.join(', ')}]`,
);
writeFileSync(resolve(__dirname, '../../../search/query/intentWeights.json'), `{\n${rows.join(',\n')}\n}\n`);
console.log(`${rows.length} features, from ${examples.length} queries.`);
