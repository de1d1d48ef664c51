import { anyOf, sequence } from '../text/patterns';

/** In a file's name, it says that the file shows the form of another and holds no real values. */
export const SAMPLE_WORD = /examples?|sample|template|tmpl|tpl|dist|defaults?|skel|stub|schema|j2/;

const SAMPLE = sequence([/(?:^|[._-])/, SAMPLE_WORD, /(?:[._-]|$)/]);
const DATA_EXTENSION = /\.(?:jsonc?|json5|ya?ml|toml|ini|cfg|cnf|conf|config|properties|xml|plist|txt|tfvars|hcl)$/;
const SECRET_WORD = anyOf([
  /secrets?|credentials?|creds|passwords?|passwd/,
  /(?:api|private|secret|access|signing)[-_.]?(?:keys?|tokens?)|keystore/,
  /service[-_.]?account[-_.]?key|adminsdk/,
]);

const ENVIRONMENT = /^\.env(?:rc)?(?:$|[._-])|\.env(?:\.(?:local|dev\w*|prod\w*|staging|test))?$|^\.dev\.vars/;
const NAMED_FOR_SECRETS = sequence([/(?:^|[._-])/, SECRET_WORD, /(?:[._-].*)?/, DATA_EXTENSION]);
const IN_SECRET_FOLDER = sequence([
  /(?:^|\/)\.?(?:secrets?|credentials)\//,
  anyOf([/[^/.]+$/, sequence([/[^/]+/, DATA_EXTENSION])]),
]);
const TOOL_NAME = sequence([
  /^/,
  anyOf([
    /\.?(?:credentials|secrets?)|[._]netrc|\.(?:npmrc|pypirc|pgpass|htpasswd|s3cfg|boto|git-credentials|vault-token)/,
    /\.my(?:login)?\.cnf|(?:wpa_supplicant|rclone|wg\d+|auth)\.conf|(?:key|local|signing|sentry)\.properties/,
    /(?:auth|token|tokens\.local|key|service[-_]?account|local\.settings|acme|cypress\.env)\.json/,
    /terraform\.tfvars(?:\.json)?|kubeconfig(?:\.\w+)?|vault\.ya?ml/,
  ]),
  /$/,
]);
const TOOL_SUFFIX = /\.(?:private\.env\.json|auto\.tfvars(?:\.json)?|tfstate(?:\.\w+)?|sops\.\w+)$/;
const IN_TOOL_FOLDER = sequence([
  /(?:^|\/)\./,
  /(?:docker\/config\.json|m2\/settings(?:-security)?\.xml|gradle\/gradle\.properties)$|(?:aws|kube|ssh|gnupg)\//,
]);
const BY_NAME = anyOf([ENVIRONMENT, NAMED_FOR_SECRETS, TOOL_NAME, TOOL_SUFFIX]);
const BY_FOLDER = anyOf([IN_SECRET_FOLDER, IN_TOOL_FOLDER]);

/** Whether a file exists to hold credentials, going by its path with forward slashes. Such a file is never opened. */
export function holdsCredentials(slashedPath: string): boolean {
  const path = slashedPath.toLowerCase();
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (!BY_NAME.test(name) && !BY_FOLDER.test(path)) return false;
  return !SAMPLE.test(name) && !/\.(?:md|mdx|rst|adoc|d\.ts)$/.test(name);
}
