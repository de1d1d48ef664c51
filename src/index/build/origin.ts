import { isRegionalCatalogue } from '../../passages/code/catalogues/paths';
import { isGeneratedPath } from '../../passages/code/generated';
import type { ParsedFile } from '../../protocol/passage';

/** Flags for the files that are less likely to be what a reader is after. */
export const Origin = { test: 1, generated: 2, vendored: 4, changelog: 8 } as const;

/** These take patterns that are parted by white space, and match whole names in any case. */
const anyOf = (names: string): string => `(?:${names.trim().split(/\s+/).join('|')})`;
const folder = (names: string, rest = ''): RegExp => new RegExp(`(?:^|/)${anyOf(names)}/${rest}`, 'i');
const file = (names: string): RegExp => new RegExp(`(?:^|/)${anyOf(names)}$`, 'i');
const ending = (endings: string): RegExp => new RegExp(`${anyOf(endings)}$`, 'i');
const { raw } = String;

const DOCUMENT = raw`\.(?:mdx?|markdown|rst|txt|adoc|html|org)`;
/** A document such as running-tests.md is about tests, and is none. */
const NO_DOCUMENT = raw`(?!${DOCUMENT}$)\.\w+`;
const CHANGES = raw`change[_-]?logs? changes release[_-]?notes what-?s[_-]?new`;
const PLATFORMS = anyOf('mac(?:os)? ios android windows linux web desktop mobile server cli old archive beta');
const VERSION = raw`v?\d+(?:[._-][\dx]+)*`;
/** As in 2024-05-17-title.md and 2024/05/title.md. */
const DATE = raw`(?:.*[/_-])?(?:19|20)\d\d[/_-]`;
const BLOGS = 'blogs? _?posts news announcements articles';

const PATHS: [flag: number, pattern: RegExp][] = [
  [
    Origin.test,
    folder(raw`_*tests?_* e2e cypress testsuite [\w.-]+[._-]tests (?:android|common|jvm|unit|integration)Test`),
  ],
  [
    Origin.test,
    folder(raw`test[_-]?(?:data|cases|files|resources) (?:tests?[_-]?)?_*fixtures?_* __mocks__ __snapshots__`),
  ],
  [Origin.test, file(raw`(?:test_[^/]*|conftest)${NO_DOCUMENT} tests?\.(?:[cm]?[jt]s|py|rs) test-[^/]*\.(?:json|xml)`)],
  [Origin.test, ending(raw`[._-]tests?(?:-d)?${NO_DOCUMENT} [._](?:spec|cy)\.(?:[cm]?[jt]sx?|rb) \.fixtures?\.\w+`)],
  [Origin.test, /[a-z0-9](Tests?|Spec)\.(java|kt|scala|cs|swift|php)$/],
  [
    Origin.vendored,
    folder(raw`_?vendor(?:ed|s)? (?:third|3rd)[_-]?party node_modules bower_components site-packages Pods`),
  ],
  [Origin.vendored, folder(raw`[^/]+\.framework/(?:Headers|Versions|Modules) [^/]+\.xcframework Carthage`)],
  // Composer's `maker/package/src`, where the maker is named after its one package.
  [Origin.vendored, /(?:^|\/)lib(?:s|rary|raries)?\/([\w-]+)\/\1\/(?:src|library)\/.*\.php$/],
  // Tools that a project checks in, so that it builds without them being installed.
  [Origin.vendored, folder(raw`\.yarn \.mvn/wrapper gradle/wrapper build-aux`)],
  [
    Origin.vendored,
    file(raw`(?:gradlew|mvnw)(?:\.bat|\.cmd)? \.pnp\.[\w.]+ (?:yarn|pnpm)-[\d.]+\.c?js dotnet-install\.\w+`),
  ],
  [Origin.vendored, file(raw`config\.(?:guess|sub) ltmain\.sh install-sh depcomp aclocal\.m4`)],
  [Origin.changelog, file(raw`${anyOf(`${CHANGES} history news`)}(?:[_-]${VERSION})?(?:${DOCUMENT})?`)],
  // As in ReleaseNotes-Mac.md, but not release-notes-process.md.
  [Origin.changelog, file(raw`(?:change[_-]?log|release[_-]?notes)[._-]${PLATFORMS}${DOCUMENT}`)],
  [Origin.changelog, folder(raw`${CHANGES} changelog[._]\w+ \.changeset _posts`, `.*${DOCUMENT}$`)],
  [Origin.changelog, folder('releases?', `${VERSION}${DOCUMENT}$`)],
  [Origin.changelog, folder(BLOGS, `${DATE}.*${DOCUMENT}$`)],
];

/** A date alone makes no blog post: decision records and many manuals have one. */
const IN_BLOG = folder(BLOGS);

/** By its path, and by what its own text says. */
export function originOfFile(
  path: string,
  { generated, dated }: Partial<Pick<ParsedFile, 'generated' | 'dated'>> = {},
): number {
  const isDerived = generated || isGeneratedPath(path) || isRegionalCatalogue(path);
  const said = (isDerived ? Origin.generated : 0) | (dated && IN_BLOG.test(path) ? Origin.changelog : 0);
  return PATHS.reduce((flags, [flag, pattern]) => (pattern.test(path) ? flags | flag : flags), said);
}

const MANUAL_LANGUAGES = new Set(
  'markdown mdx restructuredtext asciidoc jupyter plaintext org latex man texinfo'.split(' '),
);
const IN_TEMPLATES = folder('templates? views layouts');

/** A template's text is mostly an application's labels, and a schema's describes one key. */
export function isManual(path: string, language: string): boolean {
  return language === 'html' ? !IN_TEMPLATES.test(path) : MANUAL_LANGUAGES.has(language);
}
