import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, read, show } from './check';

check(
  "Rails' settings are symbols, and title their comments",
  'config/initializers/devise.rb',
  `Devise.setup do |config|
  # How long a user is remembered.
  config.remember_for = 2.weeks
  config.mailer.retries = ENV.fetch('MAIL_RETRIES', '3') # Each
  # config.lock_strategy = :none
  config.password = 'tulip22!x'
end
`,
  [
    'comment [remember_for] How long a user is remembered.',
    'comment [mailer > retries] Each',
    "symbol [password] config.password = '•••'",
  ],
);

check(
  "the keys of PHP's settings are symbols",
  'config.default.php',
  `<?php
define('DATA_PATH', '/data');
return array(
  'limits' => array(
    # Most feeds for a user.
    'max_feeds' => 131072,
    'timeout' => 20,
  ),
);
`,
  [
    "symbol [DATA_PATH] define('DATA_PATH', '/data')",
    "symbol [limits] 'limits' => array",
    'comment [limits > max_feeds] Most feeds for a user.',
    "symbol [limits > timeout] 'timeout' => 20",
  ],
);

test('a setting or a route is a symbol under its name', async () => {
  for (const [path, text, ...expected] of [
    ['a.go', 'package a\nfunc init() {\n\tviper.SetDefault("port", 5)\n}', '[init > port] viper.SetDefault("port", 5)'],
    ['a.go', 'package a\nfunc add() {\n\tr.GET("/boxes", list)\n}', '[add > /boxes] r.GET("/boxes", list)'],
    ['a.js', "router.get('/boxes', list);", "[/boxes] router.get('/boxes', list)"],
    ['a.py', "app.config['MAX_AGE'] = 5", "[MAX_AGE] app.config['MAX_AGE'] = 5"],
    ['urls.py', 'urlpatterns = [\n  path(\n    "x/", show\n  ),\n]', '[urlpatterns > x/] path( "x/", show )'],
    ['web.php', "<?php\nRoute::get('/x', [Box::class, 'show']);", "[/x] Route::get('/x', [Box::class, 'show'])"],
    [
      'config/routes.rb',
      "draw do\n  resources :hooks\n  get 'x' => 'a#b'\n  post 'x' => 'a#c'\nend",
      '[hooks] resources :hooks',
      "[x] get 'x' => 'a#b'",
      "[x] post 'x' => 'a#c'",
    ],
    ['router.ex', 'live "/settings", Index', '[/settings] live "/settings", Index'],
    ['a.ex', 'schema "a" do\n  field :cost, :decimal\nend', '[cost] field :cost, :decimal'],
    ['a.ex', 'defmodule A do\n  @timeout_min 15\nend', '[A > timeout_min] timeout_min 15'],
    ['config/a.exs', 'import Config\nconfig :app, Repo,\n  pool_size: 10', '[Repo > pool_size] pool_size: 10'],
    ['build.gradle', 'android {\n  minSdk 23\n}', '[android > minSdk] minSdk 23'],
    ['build.gradle.kts', 'minSdk = 23', '[minSdk] minSdk = 23'],
    ['libs.versions.toml', '[versions]\nokhttp = "4.12.0"', '[versions > okhttp] okhttp = "4.12.0"'],
    ['compose.yml', 'db:\n  image: postgres:16', '[db > image] image: postgres:16'],
    ['package.json', '{\n "scripts": {\n  "web:dev": "next"\n }\n}', '[scripts > web:dev] "web:dev": "next"'],
    ['a.rb', 'ALLOWED = %w[\n  author\n  status\n]', '[ALLOWED] ALLOWED = %w[ author status ]'],
  ]) {
    const shown = (await read(path, text)).map(show);
    for (const line of expected) assert.ok(shown.includes(`symbol ${line}`), `${line} in ${shown.join('\n')}`);
  }
});

check("a client's request is no route", 'a.js', "function load() {\n  api.get('/boxes', query);\n}", [
  'symbol [load] load()',
]);

check(
  "each of a Dockerfile's variables is a symbol, and so is what it starts from and runs",
  'Dockerfile',
  'FROM alpine\nENV TZ="UTC" \\\n    PORT="5230"\nRUN a && \\\n    MODE=1 b\nEXPOSE 5230\n',
  ['symbol [FROM] FROM alpine', 'symbol [TZ] ENV TZ="UTC"', 'symbol [PORT] PORT="5230"', 'symbol [EXPOSE] EXPOSE 5230'],
);

test('the route in an attribute finds its handler', async () => {
  for (const [path, text] of [
    ['a.cs', 'class A {\n  /// Estimates it.\n  [HttpGet("time-left")]\n  int Estimate() {}\n}'],
    ['a.java', 'class A {\n  @GetMapping(value = "time-left")\n  int Estimate() {}\n}'],
    ['a.py', '@router.get("time-left", model=B)\ndef Estimate():\n  pass'],
    ['a.ts', "class A {\n  @Get('time-left')\n  Estimate() {}\n}"],
  ]) {
    const found = (await read(path, text)).filter(({ keywords }) => keywords?.includes('time-left'));
    assert.deepEqual(
      found.map(({ title }) => title),
      ['Estimate'],
      path,
    );
  }
});

test("the names in a script's steps find the comment above them, or their stretch", async () => {
  const text = `import sys
from jobs import run_all

# Old rows go first.
purge(keep_days=3)

print(1)
vacuum(full_scan=True, password="tulip_22x")
sys.exit(exit_code)

def stop():
    pass

run_all()
`;
  const passages = await read('a.py', text);
  assert.deepEqual(passages.map(show), [
    'comment [] Old rows go first.',
    'symbol [] vacuum(full_scan=True, password="•••")',
    'symbol [stop] stop()',
  ]);
  assert.equal(passages[0].keywords, 'purge keep_days');
  assert.equal(passages[1].keywords, 'print vacuum full_scan password sys exit exit_code');
});

test('a credential is masked however it is set', async () => {
  for (const [path, text] of [
    ['a.php', "<?php\n// The login of the database.\ndefine('DB_PASSWORD', 'tulip');\ndefine( 'AUTH_KEY',  'tulip' );"],
    ['a.go', 'package a\nfunc init() {\n\tviper.SetDefault("db.password", "tulip")\n}'],
    ['config/deploy.rb', "set :db_password, 'tulip'\nconfig.pepper = 'tulip'"],
    ['build.gradle', `storePassword "tulip"\nbuildConfigField "String", "API_KEY", '"tulip"'`],
    ['config/a.exs', 'import Config\nconfig :app, Web,\n  signing_salt: "tulip"'],
    ['a.ex', '@api_key "tulip"'],
  ]) {
    const all = JSON.stringify(await read(path, text));
    assert.match(all, /•••/, path);
    assert.doesNotMatch(all, /tulip/, path);
  }
});
