/** Flags for the files that are less likely to be what a reader is after. */
export const Origin = { test: 1, generated: 2, vendored: 4, changelog: 8 } as const;

const PATHS: [flag: number, pattern: RegExp][] = [
  [Origin.test, /(^|\/)(tests?|__tests__|_tests|testdata|fixtures|__mocks__|e2e)\//i],
  // A document such as running-tests.md is about tests, and is none.
  [Origin.test, /((^|\/)(test_[^/]*|conftest)|[._-]tests?(-d)?)\.(?!(mdx?|rst|txt|adoc|html)$)\w+$/i],
  [Origin.test, /(^|\/)tests?\.([cm]?[jt]s|py|rs)$|[._]spec\.([cm]?[jt]sx?|rb)$/i],
  [Origin.test, /[a-z0-9](Tests?|Spec)\.(java|kt|scala|cs|swift|php)$/],
  [Origin.generated, /(^|\/)(dist|generated|__generated__|_build|_site)\//i],
  [Origin.generated, /(\.pb(\.gw)?|_pb2?(_grpc)?|[._]generated|\.gen|\.g|\.min|\.designer)(\.d)?\.\w+$/i],
  [Origin.vendored, /(^|\/)(_?vendor(ed)?|third[_-]?party|node_modules|bower_components|site-packages|Pods)\//i],
  [
    Origin.changelog,
    /(^|\/)(change[_-]?log([_-][\d.]+)?|changes|history|news|release[_-]?notes)(\.(md|rst|txt|adoc))?$/i,
  ],
];

/** `saysGenerated` is whether the file's own text says that a tool wrote it. */
export function originOfFile(path: string, saysGenerated: boolean): number {
  const said: number = saysGenerated ? Origin.generated : 0;
  return PATHS.reduce((flags, [flag, pattern]) => (pattern.test(path) ? flags | flag : flags), said);
}
