import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Origin, originOfFile } from '../../../src/index/build/origin';

function check(paths, expected) {
  for (const path of paths.split(' ')) assert.equal(originOfFile(path, false), expected, path);
}

test('a path tells tests, generated and vendored files and changelogs from the rest', () => {
  check('test/a.js a/b_test.go test_a.py a.spec.ts a.test.tsx src/RetryTest.java app/tests.py test.js', Origin.test);
  check('docs/running-tests.md docs/test_plan.rst docs/tests.md', 0);
  check('api/rpc.pb.go rpc_pb2.py dist/a.js a.min.js a.generated.ts', Origin.generated);
  check('vendor/a.go third_party/a.c pip/_vendor/a.py', Origin.vendored);
  check('CHANGELOG.md docs/CHANGELOG-3.4.md HISTORY.rst NEWS', Origin.changelog);
  check('docs/Testing.md src/latest.ts src/testing/clock.py contest.go src/history.ts changelog.ts openapi.spec.md', 0);
  assert.equal(originOfFile('a.go', true), Origin.generated);
});
