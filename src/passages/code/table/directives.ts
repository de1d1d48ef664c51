// The statements that set a setting or add a route, by language.
import { catalogueRoleOf } from '../catalogues/paths';
import { oneWordOf, raw } from '../patterns';
import { isSettingsPath } from '../symbols/values';
import type { DirectiveRule } from './row';

const KEY = raw`["']([\w.:/-]{1,100})["']`;
const ROUTE = raw`["']([^"'\n]{1,200})["']`;
const ABSOLUTE_ROUTE = raw`["']((?:[A-Z]{3,7} )?/[^"'\n]{0,200})["']`;
const VERB = oneWordOf('get post put patch delete options head match');
/** `['db']['host'] =` is named by its last key. */
const INDEXED = raw`(?:\[["'][\w.-]{1,100}["']\]){0,4}\[${KEY}\] {0,40}=(?!=)`;

export const RUBY_DIRECTIVES: DirectiveRule[] = [
  {
    when: (_, text) => text.includes('config.'),
    names: [raw`(?:Rails\.application\.)?config\.((?:\w{1,60}\.){0,4}\w{1,100}) {1,40}(?:\|\||\+)?=(?![=~])`],
    isDotted: true,
  },
  { when: (path) => isSettingsPath(path) || path.includes('deploy'), names: [raw`set :(\w{1,100}),`] },
  {
    when: (path) => path.includes('routes'),
    names: [raw`(?:${VERB}|resources?|namespace|devise_for)[ (](?::(\w{1,100})|${ROUTE})`, raw`(root|mount) `],
  },
];

export const PHP_DIRECTIVES: DirectiveRule[] = [
  {
    when: (_, text) => /define ?\(|ini_set|Route::|\$(?:conf|cfg|settings)/.test(text),
    names: [
      raw`(?:defined\(.{1,100}\) (?:or|\|\|) )?(?:define|ini_set) ?\( ?${KEY}`,
      raw`Route::(?:${VERB}|any|view|redirect|resource|apiResource)\(\s{0,80}${ROUTE}`,
      raw`(?<=^)\$(?:conf|config|cfg|settings)${INDEXED}`,
    ],
  },
  {
    when: (path, text) => isSettingsPath(path) && !catalogueRoleOf(path) && !/^(?:\w+ )?class /m.test(text),
    names: [`${KEY} {0,40}=>`],
  },
];

export const PYTHON_DIRECTIVES: DirectiveRule[] = [
  { when: (_, text) => text.includes('urlpatterns'), names: [raw`(?:re_path|path|url)\(\s{0,80}r?${ROUTE}`] },
  { when: (_, text) => text.includes('app.config['), names: [raw`app\.config${INDEXED}`] },
];

/** A client's `api.get('/x', query)` looks the same, so the receiver's name must tell. */
export const SCRIPT_DIRECTIVES: DirectiveRule[] = [
  {
    when: (_, text) => text.includes("('/") || text.includes('("/'),
    names: [raw`(?:app|server|fastify|routes|\w{0,40}[rR]outer)\.(?:${VERB}|all|use)\(${ABSOLUTE_ROUTE},`],
  },
];

const GO_VERB = oneWordOf('GET POST PUT PATCH DELETE Any Get Post Put Patch Delete Mount Handle HandleFunc');

export const GO_DIRECTIVES: DirectiveRule[] = [
  { when: (_, text) => text.includes('.SetDefault("'), names: [raw`[\w.]{1,60}\.SetDefault\(${KEY},`] },
  { when: (_, text) => /\("(?:[A-Z]{3,7} )?\//.test(text), names: [raw`[\w.]{1,60}\.${GO_VERB}\(${ABSOLUTE_ROUTE},`] },
];

export const ELIXIR_DIRECTIVES: DirectiveRule[] = [
  {
    when: (_, text) => text.includes('schema'),
    names: [raw`(?:field|belongs_to|has_one|has_many|many_to_many|embeds_one|embeds_many)[ (]:(\w{1,100})`],
  },
  {
    when: (path) => path.includes('router'),
    names: [raw`(?:${VERB}|live|forward|resources)[ (]${ABSOLUTE_ROUTE},`],
  },
  {
    when: (_, text) => /^(?:import|use Mix\.) ?Config$/m.test(text),
    names: [raw`config[ (]:\w{1,100}, :?([\w.]{1,100})`, raw`config[ (]:(\w{1,100})`, raw`(?!do:|else:)(\w{1,100}):\s`],
  },
];

const GRADLE_COMMAND = oneWordOf(raw`\w{0,40}(?:[iI]mplementation|[aA]pi|Only|Processor) classpath kapt ksp id include
  exclude from into println return throw case assert dependsOn`);

export const GRADLE_DIRECTIVES: DirectiveRule[] = [
  {
    when: (path) => /\.gradle(?:\.kts)?$/.test(path),
    names: [
      raw`(?:buildConfigField|resValue)[ (]["']\w{1,20}["'], ${KEY}`,
      raw`(?!${GRADLE_COMMAND}\b)([\w.]{1,100})(?: = | (?=[\d"']|true\b|false\b|[A-Z]\w{1,60}\.))`,
    ],
    isDotted: true,
  },
];

export const DOCKER_DIRECTIVES: DirectiveRule[] = [
  { when: () => true, names: [raw`(?<=^)(FROM|EXPOSE|HEALTHCHECK|ENTRYPOINT|CMD|USER|VOLUME) `] },
  {
    when: (_, text) => text.includes('\\\n'),
    names: [raw`ENV (\w{1,100})=(?=.{0,300}\\$)`, raw`(?=\w{1,100}=)(?<=^ENV (?:.{0,300}\\\n){1,60}[ \t]{0,40})(\w+)`],
    isOneLine: true,
  },
];
