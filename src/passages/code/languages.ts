/** A language whose comments Gloss reads. */
export interface CodeLanguage {
  /** VS Code's id for it. */
  id: string;
  /** Lower case, with the dot. */
  extensions: string[];
  /** Whole names, in lower case. */
  fileNames: string[];
  /** The programs that a `#!` line may name, without a version. */
  shebangs: string[];
}

export const CODE_LANGUAGES: CodeLanguage[] = [
  language('typescript', '.ts .mts .cts', '', 'ts-node tsx deno bun'),
  language('typescriptreact', '.tsx'),
  language('javascript', '.js .mjs .cjs .es6', 'jakefile', 'node nodejs zx'),
  language('javascriptreact', '.jsx'),
  language('python', '.py .pyi .pyw .pyx .pxd .gyp .gypi', 'sconstruct sconscript snakefile', 'python pypy uv'),
  language('go', '.go'),
  language('rust', '.rs'),
  language('java', '.java'),
  language('c', '.c'),
  language('cpp', '.cpp .cc .cxx .c++ .h .hpp .hh .hxx .h++ .inl .ipp .tcc .tpp .cppm .ixx .ino .cu .cuh'),
  language('csharp', '.cs .csx .cake'),
  language(
    'ruby',
    '.rb .rake .gemspec .ru .rbi .podspec',
    'rakefile gemfile guardfile podfile vagrantfile brewfile fastfile capfile',
    'ruby jruby',
  ),
  language('php', '.php .phtml', '', 'php'),
  language(
    'shellscript',
    '.sh .bash .zsh .ksh .bats',
    '.bashrc .bash_profile .bash_aliases .zshrc .zprofile .profile pkgbuild',
    'sh bash zsh ksh dash ash bats',
  ),
  language('proto', '.proto'),
  language('kotlin', '.kt .kts', '', 'kotlin'),
  language('swift', '.swift', '', 'swift'),
  language('scala', '.scala .sc .sbt', '', 'scala scala-cli'),
  language('dart', '.dart', '', 'dart'),
  language('groovy', '.gradle .groovy .gvy', 'jenkinsfile', 'groovy'),
  language('objective-c', '.m .mm'),
  language('lua', '.lua .luau .rockspec', '', 'lua luajit'),
  language('r', '.r', '.rprofile', 'Rscript'),
  language('perl', '.pl .pm .pod .t .psgi', '', 'perl'),
  language('haskell', '.hs', '', 'runhaskell runghc stack'),
  language('elixir', '.ex .exs', '', 'elixir'),
  language('sql', '.sql .psql .pgsql .ddl'),
  language('css', '.css'),
  language('scss', '.scss'),
  language('less', '.less'),
  language('vue', '.vue'),
  language('svelte', '.svelte'),
  language('yaml', '.yaml .yml'),
  language('toml', '.toml', 'pipfile'),
  language('jsonc', '.jsonc .json5', 'tsconfig.json jsconfig.json devcontainer.json'),
  language('graphql', '.graphql .graphqls .gql'),
  language('terraform', '.tf .tfvars .hcl'),
  language('starlark', '.bzl .star .bazel', 'build workspace tiltfile'),
  language('cmake', '.cmake', 'cmakelists.txt'),
  language('dockerfile', '.dockerfile .containerfile', 'dockerfile containerfile'),
  language('makefile', '.mk .mak', 'makefile gnumakefile makefile.am makefile.in', 'make'),
  language('powershell', '.ps1 .psm1 .psd1', '', 'pwsh powershell'),
];

function language(id: string, extensions: string, fileNames = '', shebangs = ''): CodeLanguage {
  const list = (names: string): string[] => names.split(' ').filter(Boolean);
  return { id, extensions: list(extensions), fileNames: list(fileNames), shebangs: list(shebangs) };
}
