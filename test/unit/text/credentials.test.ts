import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { languageOf, readPassages } from '../../../src/passages/read';
import { blankCredentials, maskCredentials } from '../../../src/text/credentials';
import { checkParsedFile } from '../../fuzz/invariants';

// Put together here, so that no scanner takes this file for a leak.
const RANDOM = ['q7Lm2', 'Xv9Rt', '4bZk8', 'WnP3c', 'Yd6Hs', '1JfG5', 'aUe0T'].join('');
const KEY_LINES = [`MIIE${RANDOM}abcdefghijklmnopqrstuvwxy`, 'c2hvcnQ='];
const pem = (joint) =>
  ['-----BEGIN RSA PRIVATE' + ' KEY-----', ...KEY_LINES, '-----END RSA PRIVATE' + ' KEY-----'].join(joint);

/** The credential stands between ⟦ and ⟧. */
function check(lines, options?) {
  for (const line of lines) {
    assert.equal(maskCredentials(line.replace(/[⟦⟧]/g, ''), options), line.replace(/⟦.*?⟧/g, '•••'));
  }
}

test('a value is masked by its name', () => {
  check([
    'password = "⟦tulip⟧"',
    'DB_PASSWORD=⟦tulip⟧',
    'DB_PASSWORD=⟦48151623⟧',
    '  password: ⟦tulip⟧ # staging',
    'password = ⟦tulip22⟧ for now',
    `{"clientSecret": "⟦tulip⟧", 'api_key' => '⟦tulip⟧'}`,
    'const apiKey: string = "⟦tulip⟧";',
    'send("{\\"password\\": \\"⟦tulip⟧\\"}")',
    'passphrase = "⟦tulip barn owl staple⟧"',
    'os.getenv("SECRET_KEY", "⟦tulip⟧")',
    'process.env.JWT_SECRET || "⟦tulip⟧"',
    'user.setPassword("⟦tulip⟧")',
    'PGPASS_X=${DB_PASSWORD:-⟦tulip⟧}',
    '<password>⟦tulip⟧</password>',
    '<add key="SmtpPassword" value="⟦tulip⟧"/>',
    '- name: DB_PASSWORD\n  value: ⟦tulip⟧',
    'login --password ⟦tulip22⟧ --user me',
    'Server=db;Password=⟦tulip⟧;User Id=me',
    '/feed?access_token=⟦tulip⟧&page=2',
    '**Password:** ⟦tulip22⟧',
    'token = "⟦9f86d081884c7d659a2f⟧"',
  ]);
});

test('a value is masked by its shape', () => {
  check([
    'postgres://app:⟦tu@lip⟧@db:5432/shop',
    'redis://:⟦tulip⟧@cache',
    'root:⟦tulip⟧@tcp(db:3306)/shop',
    `Use ⟦ghp_${RANDOM}⟧, or ⟦AKIA${'Q7LM2XV9RT4BZK8W'}⟧.`,
    `⟦eyJ${'hbGciOiJIUzI1NiJ9'}.eyJzdWIiOiIxIn0.${RANDOM}⟧`,
    'Authorization: Bearer ⟦tulip22tulip⟧',
    'curl -u me:⟦tulip⟧ localhost',
    "CREATE USER app WITH PASSWORD '⟦tulip⟧';",
    `connect("⟦${RANDOM}⟧")`,
  ]);
  for (const joint of ['\n', '\r\n', '\\n', '\\n" +\n  "', '\n# ', ' ']) {
    assert.equal(
      maskCredentials(pem(joint)),
      KEY_LINES.reduce((text, line) => text.replace(line, '•••'), pem(joint)),
    );
  }
});

test('numbers, placeholders, labels and other names stay', () => {
  check([
    'max_tokens = 4096',
    'max_token = 128000',
    'min_password = 8',
    'password: ${DB_PASSWORD}',
    'secret: "{{ vault_secret }}"',
    'API_KEY="$S3_ACCESS_KEY"',
    'API_KEY=<your key>',
    'api_key = "your-api-key"',
    'password: string',
    'password: the one that the user chose',
    'password = os.environ["DB"]',
    'wrongPassword: "That password is wrong"',
    'KEY_PASSWORD = "password"',
    'token_url = "https://id.test/token"',
    'private_key: ./certs/server.key',
    'token = "identifier"',
    'key = "user:42"',
    'fields = ["password", "email"]',
    'rpassword = "7.5.4"',
    'postgres://user:password@host and https://host:8080/a@b',
    'Fixed in 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b.',
    'TestV3AuthWithLeaseRevokeWithRootJWT2 and getStreamDeviceIdChannelLiveM3u8',
    `https://docs.test/d/${RANDOM}/edit`,
  ]);
});

test('in a language that quotes its strings, a bare word is a variable, except in a comment or a string', () => {
  check(
    [
      'password = given2',
      'connect(password=given)',
      'fn hash(secret: &[u8])',
      'const hasApiToken = !!key2',
      'run() // password: ⟦tulip22⟧',
      'open("host=db password=⟦tulip⟧")',
    ],
    { quotesStrings: true },
  );
});

test('blanking keeps every offset, and masking keeps every line', () => {
  const pieces = [
    'password',
    'API_KEY',
    ' = ',
    ': ',
    '=',
    '"',
    "'",
    'tulip22',
    '\n',
    ' ',
    '://a:',
    '@b',
    RANDOM,
    pem('\n'),
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 20 }), (parts) => {
      const text = parts.join('');
      const blanked = blankCredentials(text);
      assert.equal([...blanked].map((sign, at) => (sign === '•' ? text[at] : sign)).join(''), text);
      assert.equal(maskCredentials(text).split('\n').length, text.split('\n').length);
    }),
    { seed: 13, numRuns: 500 },
  );
});

const FILES = {
  'db.py': `# Staging has password = tulip22 until Friday.\nDB_PASSWORD = "tulip22"\ndef connect():\n    dial("postgres://app:tulip22@db", secret="tulip22")\n    log("Could not log in with password=tulip22 at the depot")\nKEY = """${pem('\n')}"""`,
  'run.sh': 'start() {\n  export API_TOKEN=tulip22\n  serve --password tulip22 now\n}',
  'config.yml': 'db:\n  # Changed each spring.\n  password: tulip22\n  secret: tulip22',
  'locales/en.json': '{ "hint": "Log in with password=tulip22 for now" }',
  'FAQ.md': `# FAQ\n\n## Is password=tulip22 still right?\n\nYes. **Password:** \`tulip22\` opens [the shop](https://app:tulip22@shop.test) today.\n\n\`\`\`\nAPI_KEY=tulip22\n${pem('\n')}\n\`\`\`\n\n## Why is it slow?\n\nIt is old and tired.`,
  'a.rst': 'Use ``password = tulip22`` to get in::\n\n   secret: tulip22\n',
  'a.html': '<h1>Set up</h1><p>Set <code>DB_PASSWORD=tulip22</code> before you start.</p>',
};

for (const [path, text] of Object.entries(FILES)) {
  test(`nothing that is read from ${path} holds its credentials, and the words after them keep their places`, async () => {
    const parsed = await readPassages({ path, text, language: languageOf(path) ?? 'jsonc' });
    assert.ok(parsed.passages.length);
    assert.doesNotMatch(JSON.stringify(parsed), /tulip|MIIE|c2hvcnQ|••••/);
    checkParsedFile(text, parsed);
  });
}
