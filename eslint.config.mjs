import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

const core = ['text', 'workspace', 'passages', 'model', 'index', 'search'];
const shipped = [...core, 'engine', 'present'];

/** What each folder of src may import, besides itself, `protocol` and `common`. */
const mayImport = {
  protocol: [],
  common: [],
  text: [],
  workspace: ['text'],
  passages: ['text'],
  model: ['text'],
  index: ['text', 'passages', 'model'],
  search: ['text', 'passages', 'model', 'index'],
  engine: core,
  present: [],
  extension: ['engine', 'present'],
  webview: [],
  cli: ['text', 'engine', 'present'],
  'tools/data': shipped,
  'tools/evaluate': [...shipped, 'tools/data'],
  'tools/training': [...shipped, 'tools/data', 'tools/evaluate'],
  'tools/bench': [...shipped, 'tools/data', 'tools/evaluate', 'tools/training'],
};

/** The files at the top of src/index are its API. Those that fill an index also get the way to prepare a file. */
function indexLayout(folder) {
  const open = folder === 'search' ? '' : '(?!build/prepare$)';
  return { regex: `/index/${open}\\w+/`, message: 'The layout of the index is private. Use the files at the top of src/index.' };
}

function importRules(folder, allowed) {
  const barred = Object.keys(mayImport).filter((other) => ![folder, 'protocol', 'common', ...allowed].includes(other));
  // One tool reaches another without naming the folder that holds them both.
  const names = barred.map((other) => other.replace('tools/', '(tools/)?'));
  const patterns = [{ regex: `^(\\.\\./)+(${names.join('|')})(/|$)`, message: `See the code map in docs/architecture.md.` }];
  if (folder !== 'index') patterns.push(indexLayout(folder));
  const paths = folder === 'extension' ? [] : [{ name: 'vscode', message: 'Only src/extension may import vscode.' }];
  return { files: [`src/${folder}/**/*.ts`], rules: { 'no-restricted-imports': ['error', { paths, patterns }] } };
}

export default typescript.config(
  { ignores: ['dist', 'out', '.cache', '.vscode-test', 'test/fixtures'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: 'error', '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
  {
    files: ['src/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/tools/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'MemberExpression[property.name=/^toLocale/]', message: 'Loading locale data takes 15 ms. See common/counted.ts.' },
      ],
    },
  },
  {
    files: ['src/protocol/**/*.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'VariableDeclaration, FunctionDeclaration, ClassDeclaration', message: 'src/protocol holds types only.' },
      ],
    },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['src/search/**/*.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['store', 'slot', 'fileSlots', 'masks', 'rootIndex', 'distinctTraits'].map((property) => ({ property, message: 'It is private to src/index.' })),
      ],
    },
  },
  Object.entries(mayImport).map(([folder, allowed]) => importRules(folder, allowed)),
);
