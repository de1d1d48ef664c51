import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isManual, Origin, originOfFile } from '../../../src/index/build/origin';

function check(paths, expected) {
  for (const path of paths.split(' ')) assert.equal(originOfFile(path), expected, path);
}

test('a path tells tests, generated and vendored files and changelogs from the rest', () => {
  check('test/a.js a/b_test.go test_a.py a.spec.ts a.test.tsx src/RetryTest.java app/tests.py test.js', Origin.test);
  check('docs/running-tests.md docs/test_plan.rst docs/tests.md', 0);
  check('api/rpc.pb.go rpc_pb2.py dist/a.js a.min.js a.generated.ts', Origin.generated);
  check('vendor/a.go third_party/a.c pip/_vendor/a.py', Origin.vendored);
  check('CHANGELOG.md docs/CHANGELOG-3.4.md HISTORY.rst NEWS', Origin.changelog);
  check('docs/Testing.md src/latest.ts src/testing/clock.py contest.go src/history.ts changelog.ts openapi.spec.md', 0);
  assert.equal(originOfFile('a.go', { generated: true }), Origin.generated);
});

test('fixtures count as tests, and bundled tools as vendored', () => {
  check('src/__fixtures__/a.md test-fixtures/a.md a/test_data/b.txt App.Tests/A.cs src/androidTest/A.kt', Origin.test);
  check('.yarn/releases/yarn-4.1.0.cjs .pnp.cjs gradlew app/mvnw.cmd config.guess', Origin.vendored);
  check('docs/fixtures.md src/contests/a.go docs/yarn.md src/config.go', 0);
});

test('a dated blog post is a changelog, and a dated page elsewhere is none', () => {
  check('blog/2021-03-04-hello.md site/blog/2021/03/hello/index.mdx _posts/hello.markdown', Origin.changelog);
  check('docs/release-notes/3.1.rst docs/releases/v2.0.md .changeset/brave-owls.md', Origin.changelog);
  check('docs/adr/2021-03-04-use-queues.md examples/blog/README.md blog/migrations/2021_03_04_add.py', 0);
  check('docs/releases/process.md src/changes/apply.ts', 0);
  assert.equal(originOfFile('content/blog/hello.md', { dated: true }), Origin.changelog);
  assert.equal(originOfFile('content/docs/hello.md', { dated: true }), 0);
});

test('a page is a manual, and a template or a schema is none', () => {
  assert.ok(isManual('templates/docs/api.md', 'markdown') && isManual('docs/api.html', 'html'));
  assert.ok(
    !isManual('app/templates/login.html', 'html') && !isManual('a.erb', 'erb') && !isManual('api.yaml', 'yaml'),
  );
});

test('frameworks and Composer packages are vendored, and British catalogues are copies', () => {
  check('Sparkle.framework/Headers/S.h a/B.xcframework/ios/B.h Carthage/Checkouts/a.swift', Origin.vendored);
  check('lib/phpmailer/phpmailer/src/SMTP.php', Origin.vendored);
  check('po/en_GB.po lang/en-GB.json res/values-en-rGB/strings.xml proto/gen/openapi.yaml', Origin.generated);
  check('ReleaseNotes-Mac.markdown CHANGELOG.old.md', Origin.changelog);
  check('ai/test-renders.json', Origin.test);
  check('lang/en-US.json docs/en-GB/a.md Acme.Framework/A.cs lib/Minz/Log.php release-notes-process.md', 0);
  check('.github/workflows/test-build.yml', 0);
});
