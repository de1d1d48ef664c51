import { blankCredentials } from '../../../text/credentials';
import { oneOf, raw } from '../patterns';

const LANGUAGES = /^(?:elixir|go|groovy|kotlin|php|ruby)$/;
const LEAD = oneOf(
  raw`(?:define|ini_set|[\w.]{1,60}\.SetDefault) ?\( ?["']`,
  raw`(?:buildConfigField|resValue)[ (]["']\w{1,20}["'], ["']`,
  'set :',
  '@?',
);
const SETTING = new RegExp(
  raw`^([ \t]{0,40}${LEAD}([\w.-]{1,100})["']?(?:[,:]| =)? {1,40}["']{1,2})(?!["'])([^"'\n]{1,400})`,
  'gm',
);
const MAY_BE_SECRET = /(?:password|passwd|secret|key|token|salt|pepper)["']?(?:[,:]| =)? {1,40}["']/i;

/** Blanks the credential in `define('DB_PASSWORD', '…')` or `storePassword "…"` as if a sign had assigned it. */
export function blankSecretSettings(text: string, language: string): string {
  if (!LANGUAGES.test(language) || !MAY_BE_SECRET.test(text)) return text;
  return text.replace(SETTING, (_, head: string, name: string, value: string) => {
    const assignment = `${name.replace(/(?:salt|pepper)$/i, 'secret')} = "`;
    return head + blankCredentials(`${assignment}${value}"`, { quotesStrings: true }).slice(assignment.length, -1);
  });
}
