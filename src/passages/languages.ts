import { anyOf, optional, sequence } from '../text/patterns';
import { Globs } from '../text/globs';
import { CODE_LANGUAGES, type CodeLanguage } from './code/languages';
import { holdsCredentials, SAMPLE_WORD } from './credentialFiles';
import { DOCUMENT_FORMATS } from './documents/formats';

export interface LanguageOptions {
  /** VS Code's `files.associations`: a glob to a language id. */
  associations?: Readonly<Record<string, string>>;
  /** The folder that the path starts from. An association with a slash matches the absolute path. */
  root?: string;
  /** The start of the file. A script without an extension is known only by its `#!` line. */
  firstLine?: string;
}

/** The VS Code language id that Gloss reads a file as, or undefined for a file that it does not read. */
export function languageOf(
  path: string,
  { associations, root = '', firstLine }: LanguageOptions = {},
): string | undefined {
  const slashed = path.includes('\\') ? path.replaceAll('\\', '/') : path;
  const name = slashed.slice(slashed.lastIndexOf('/') + 1);
  if (holdsCredentials(slashed)) return undefined;
  const associated = associations && associationOf(root, path, name, associations);
  const language = associated ?? byName(name) ?? byOriginalName(name, firstLine) ?? byShebang(firstLine ?? '');
  if (firstLine?.startsWith('#!') && !associated && !name.includes('.')) return byShebang(firstLine) ?? language;
  return language && isDocumentLanguage(language) && isLicence(name) ? undefined : language;
}

/** The code language that a notebook's kernel or cell names, such as `python`, `R` or `bash`. */
export function languageOfName(name: string): string | undefined {
  const lower = name.toLowerCase();
  const language =
    BY_ID.get(lower) ??
    byShebang(`#!${lower}`) ??
    { 'c++': 'cpp', 'c#': 'csharp', 'f#': 'fsharp' }[lower.replace(/\d+$/, '')];
  return CODE_LANGUAGES.find(({ id }) => id === language)?.id;
}

/** Whether a file is left out on purpose, and not for want of a reader. */
export function isNeverRead(path: string): boolean {
  return holdsCredentials(path) || isLicence(path.slice(path.lastIndexOf('/') + 1));
}

/** Whether an association may name this language id. */
export function isKnownLanguage(id: string): boolean {
  return BY_ID.has(id);
}

export function isDocumentLanguage(language: string): boolean {
  return DOCUMENT_IDS.has(language);
}

const DOCUMENT_IDS = new Set(DOCUMENT_FORMATS.map(({ id }) => id));
const LANGUAGES = [
  ...DOCUMENT_FORMATS.map((format) => ({ ...format, fileNames: [], shebangs: [] })),
  ...CODE_LANGUAGES,
];
const tableOf = (keysOf: (language: CodeLanguage) => string[]): Map<string, string> =>
  new Map(LANGUAGES.flatMap((language) => keysOf(language).map((key) => [key, language.id] as const)));
const BY_EXTENSION = tableOf(({ extensions }) => extensions);
const BY_FILE_NAME = tableOf(({ fileNames }) => fileNames);
const BY_SHEBANG = tableOf(({ shebangs }) => shebangs);

/** Other ids that editor extensions give to the same syntax. */
const BY_ID = new Map([
  ...tableOf(({ id }) => [id]),
  ...Object.entries({
    rst: 'restructuredtext',
    tex: 'latex',
    env: 'dotenv',
    nginx: 'properties',
    'java-properties': 'properties',
    'systemd-unit-file': 'ini',
    xsl: 'xml',
    'django-html': 'html',
    'jinja-html': 'html',
    aspnetcorerazor: 'razor',
    proto3: 'proto',
    protobuf: 'proto',
    hcl: 'terraform',
    bazel: 'starlark',
    gradle: 'groovy',
    dockercompose: 'yaml',
    'github-actions-workflow': 'yaml',
    ansible: 'yaml',
    'cuda-cpp': 'cpp',
    'objective-cpp': 'objective-c',
    'fortran-modern': 'fortran',
    FortranFreeForm: 'fortran',
    systemverilog: 'verilog',
    racket: 'scheme',
    commonlisp: 'lisp',
    'emacs-lisp': 'lisp',
    objectpascal: 'pascal',
    octave: 'matlab',
    pug: 'jade',
    postcss: 'css',
    tailwindcss: 'css',
  }),
]);

/** Documents that go without an extension. */
const PLAIN_NAME = sequence(
  [
    /^/,
    anyOf([
      /(?:readme|faq|install)(?:[_-][\w-]+)?/,
      /news|changes|changelog|history|notes|todo|bugs/,
      /faqs|contributing|hacking|usage|building|upgrading|troubleshooting|security|support/,
    ]),
    /$/,
  ],
  'i',
);
/** README.Debian and INSTALL.W32 name a system. Letter case tells them from code such as install.jl. */
const PLAIN_NAME_WITH_SUFFIX = /^(?:[Rr]ead[Mm]e|README|FAQ|INSTALL)\.[\w-]+$/;
const NOT_PROSE = /\.(?:pdf|docx?|odt|rtf|png|jpe?g|gif|svg|gz|zip|json|xml|csv|log|exe|bat|cmd|lock|bak|orig)$/;

function byName(written: string): string | undefined {
  const name = written.toLowerCase();
  return (
    BY_FILE_NAME.get(name) ??
    byExtension(name) ??
    (/^(?:docker|container|make)file\./.test(name) ? BY_FILE_NAME.get(name.split('.')[0]) : undefined) ??
    (isPlainName(written) ? 'plaintext' : undefined)
  );
}

/** The longest wins, as `.blade.php` does over `.php`. */
function byExtension(name: string): string | undefined {
  for (let dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
    const language = BY_EXTENSION.get(name.slice(dot));
    if (language) return language;
  }
  return undefined;
}

const SAMPLE_SUFFIX = sequence([/[._-]/, anyOf([SAMPLE_WORD, /(?<=\.)in/]), /$/], 'i');
const ENV_NAME = /(?:^|[._-])(?:dot)?env(?:rc)?(?:[._-]|$)/i;
/** A number after a dot is more often part of a version, or of the name of a library or an old log. */
const MAN_NAME = /(?<!\d|\.so|log)\.[1-9](?:[a-z]{1,3})?$/;
const ROFF_START = /^\ufeff?\s*(?:[.']|\\")/;

/** A sample is read as the file that it is a sample of: `redis.conf.example`, `env.sample`, `gloss.1.in`. */
function byOriginalName(name: string, firstLine: string | undefined): string | undefined {
  const original = name.replace(SAMPLE_SUFFIX, '');
  if (MAN_NAME.test(original) && !/\.(?:7z|3g[p2]|3ds)$/.test(name)) {
    return firstLine === undefined || ROFF_START.test(firstLine) ? 'man' : undefined;
  }
  if (original === name)
    return /^\.env[._-]/i.test(name) ? 'dotenv' : /^\w+_config$/.test(name) ? 'properties' : undefined;
  const isSettings = /(?:^|[._-])(?:config|conf|settings)$|^\.\w+rc$/i.test(original);
  return byName(original) ?? (ENV_NAME.test(original) ? 'dotenv' : isSettings ? 'properties' : undefined);
}

function isPlainName(name: string): boolean {
  return PLAIN_NAME.test(name) || (PLAIN_NAME_WITH_SUFFIX.test(name) && !NOT_PROSE.test(name.toLowerCase()));
}

function byShebang(firstLine: string): string | undefined {
  const [, command = ''] = /^\ufeff?#!(.{0,200})/.exec(firstLine) ?? [];
  const programs = command.split(/\s+/).map((word) => word.slice(word.lastIndexOf('/') + 1));
  const program = programs.find((word) => word && word !== 'env' && !/^-|=/.test(word)) ?? '';
  return BY_SHEBANG.get(program) ?? BY_SHEBANG.get(program.replace(/[\d.]+$/, ''));
}

const matchers = new Map<string, Globs>();

/** As in VS Code: case does not count, a glob with a slash matches the absolute path, and the longest glob wins. */
function associationOf(
  root: string,
  path: string,
  name: string,
  associations: Readonly<Record<string, string>>,
): string | undefined {
  const absolute = (): string =>
    `${root}/${path}`
      .split(/[\\/]+/)
      .filter(Boolean)
      .join('/');
  const globs = Object.keys(associations).filter((glob) => {
    if (!matchers.has(glob)) matchers.set(glob, new Globs(glob ? [glob] : [], { ignoreCase: true }));
    return matchers.get(glob)!.matches(glob.includes('/') ? absolute() : name);
  });
  if (globs.length === 0) return undefined;
  return BY_ID.get(associations[globs.sort((a, b) => b.length - a.length)[0]]);
}

const LICENCE_PREFIX = /(?:mit|apache|bsd|third[-_]?party)[-_.]?/;
const LICENCE_WORD = /(?:un)?licen[cs]es?|copying|copyright|notices?|patents/;
const LICENCE_SUFFIX = /[-_.](?:mit|apache|bsd|[al]?gpl|mpl|isc|cc|lesser|lib|third|3rd)[\w.-]*/;
const LICENCE_NAME = anyOf(
  [
    sequence([/^/, optional(LICENCE_PREFIX), LICENCE_WORD, optional(LICENCE_SUFFIX), /(?:\.\w+)?$/]),
    /\.licen[cs]e\.txt$/,
  ],
  'i',
);

function isLicence(name: string): boolean {
  return LICENCE_NAME.test(name) || /^(?:LICEN[CS]E|COPYING)[-_.]/.test(name);
}
