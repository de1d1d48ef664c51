import assert from 'node:assert/strict';
import { test } from 'node:test';
import { filesWith } from '../../../src/tools/data/public/build';
import { detokenized, masked, pythonStrings, quotedRows } from '../../../src/tools/data/public/formats';
import { loadPublicSet } from '../../../src/tools/data/publicSets';
import { folderWith } from '../workspace/folders';

const trecQuestion = (question, ...tags) =>
  `<QApairs id='1'>\n<question>\n${question}\nWP\n</question>\n` +
  tags.map((tag, at) => `<${tag}>\nIt\tis\t${tag}\t${at}\nPRP\n</${tag}>\n`).join('');
const wikiRows = (question, labels) => labels.map((label, at) => `Q\t${question}\tD\tT\tS\tSentence ${at}\t${label}\n`);

/** Made-up files in each source's format, by a part of their paths. */
const FILES = {
  code_idx_map: JSON.stringify({ 'def boil(a="x"):\n    """Boils it.\n\n    Ask a@b.org"""\n    return "y"': 7 }),
  'retrieval-dev': JSON.stringify([{ idx: 'd', doc: 'heat water', retrieval_idx: 7 }]),
  'retrieval-test': JSON.stringify([{ idx: 't', doc: 'boil water', retrieval_idx: 7 }]),
  'FAQ.json': JSON.stringify({
    root: { qapair: [{ question: 'Tea?', answer: ['Steep  it.', 'No.'], rephr: ['Make tea', '*', 'Brew tea'] }] },
  }),
  'answer.csv': `body,truth,id\n"['Use <code>a &lt; b</code>.', 'BIGBLOCK', ""It's done.""]",[0],5\n['Try this: BIGBLOCK'],[],6\n`,
  'question.csv': 'id,type,title,body,tags,posts\n1,1,"Compare, quickly",[],[],"[5, 6, 9]"\n2,1,Unanswered,[],[],[6]\n',
  'Sent-train': 'who trains\tSomeone\t1\n',
  'WikiQA-': ['header\n', ...wikiRows('what is it', [1, 0, 0, 0, 0, 0]), ...wikiRows('no answer', [0])].join(''),
  TrecQA: trecQuestion('Who\t?', 'positive', 'negative') + trecQuestion('All\tright\t?', 'positive'),
  'tgt-': "Boil , WATER ?\nwho trains ?\nwhy does n't it -lrb- ever -rrb- ?\n",
  'src-': 'first\nsecond\nask joe @ example.com .\n',
  pages:
    '# cp\n\n> Copy.\n> More information: <x>.\n\n- Copy [r]ecursively:\n\n`cp {{[-r|--recursive]}} {{path}}`\n\n- Display help:\n\n`cp -h`\n',
  '^docs': `---\nmetaTitle: x\n---\n# Page\n## Reading a \`file\`\n\n**Open** [it](http://x) ${'now '.repeat(14)}\n\n\`\`\`\n## code\n\`\`\`\n#### Remarks\n\nOther.\n## Short\n`,
  annotations: JSON.stringify([
    {
      query: 'Kettle',
      category: 'symbol',
      relevant: [{ path: 'k.py', start_line: 3, end_line: 9 }],
      secondary: ['l.py'],
    },
  ]),
};
const read = (_, wanted) =>
  [wanted].flat().map((path) => Object.entries(FILES).find(([part]) => String(path).includes(part))[1]);
const rowsOf = (path) => filesWith(path, read)[path].trim().split('\n').map(JSON.parse);

function built(name) {
  const { files, queries } = loadPublicSet(folderWith(filesWith(`eval/${name}/qrels/test.tsv`, read)), name);
  const texts = files[0].parsed.passages.map(({ title, text }) => `${title}|${text}`);
  return queries.map(({ text, relevant }) => [text, ...relevant.map(({ start }) => texts[start - 1])]).sort();
}

test('each public set is built into the layout that the benchmark reads', () => {
  assert.deepEqual(built('cosqa'), [['boil water', 'boil|Boils it.\n\nAsk <email>']]);
  assert.deepEqual(built('stackfaq'), [
    ['Brew tea', 'Tea?|Steep it.'],
    ['Make tea', 'Tea?|Steep it.'],
  ]);
  assert.deepEqual(built('sosum'), [['Compare, quickly', "|Use a < b. It's done."]]);
  assert.deepEqual(built('wikiqa'), [['what is it', '|Sentence 0']]);
  assert.deepEqual(built('trecqa'), [['Who ?', '|It is positive 0']]);
});

test("candidates stand in hash order, and not in the source's", () => {
  const texts = new Map(rowsOf('eval/wikiqa/corpus.jsonl').map(({ _id, text }) => [_id, text]));
  const { candidates } = rowsOf('eval/wikiqa/candidates.jsonl').at(-1);
  assert.deepEqual(candidates, candidates.toSorted());
  const listed = candidates.map((id) => texts.get(id));
  assert.equal(listed.length, 6);
  assert.notDeepEqual(listed, listed.toSorted());
});

test('training rows hold no dev or test query, no repeat and no e-mail address', () => {
  assert.deepEqual(rowsOf('train/squad-sentences.jsonl.gz'), [
    { query: 'who trains?', positive: 'second' },
    { query: "why doesn't it (ever)?", positive: 'ask <email>.' },
  ]);
});

test('pages become pairs without their markup', () => {
  assert.deepEqual(rowsOf('train/tldr.jsonl.gz'), [
    { query: 'Copy recursively', positive: 'cp\nCopy.\ncp --recursive path' },
  ]);
  assert.deepEqual(rowsOf('train/so-documentation.jsonl.gz'), [
    { query: 'Reading a file', positive: `Open it${' now'.repeat(14)}` },
  ]);
});

test("semble's annotations become labels", () => {
  const relevant = [{ path: 'k.py', start: 3, end: 9 }];
  assert.deepEqual(rowsOf('semble/cobra.jsonl'), [
    { id: 'cobra-01', kind: 'symbol', query: 'Kettle', relevant, secondary: ['l.py'] },
  ]);
});

test('quoting and tokenizing are undone, and a decorator is no address', () => {
  assert.deepEqual(quotedRows('a,"b,""c""\nd",\n,e\n'), [
    ['a', 'b,"c"\nd', ''],
    ['', 'e'],
  ]);
  assert.deepEqual(pythonStrings(String.raw`['it\'s "a"\n', "b\\"]`), [`it's "a" `, 'b\\']);
  assert.equal(
    detokenized("C # can not use `` .NET '' ( yet ) , I 'm told ."),
    'C# cannot use ".NET" (yet), I\'m told.',
  );
  assert.equal(masked('in /home/joe/bin'), 'in /home/user/bin');
  assert.equal(masked('Thanks to @joe, use @ Html.Raw or @property'), 'Thanks to <user>, use @ Html.Raw or @property');
});
