import { oneOf, oneWordOf, raw } from '../patterns';

/** Of an application's texts in many languages, only those in its source language are read, which is taken to be English. */
export type CatalogueRole = 'source' | 'translation';

const FOLDER_NAME = oneWordOf(
  '_?locales? i18n l10n intl nls po translations? locali[sz]ations? lang langs languages messages strings',
);
const FOLDER = new RegExp(`(?:^|/)${FOLDER_NAME}/`, 'i');
/** Such a file is a catalogue wherever it lies. */
const CATALOGUE_NAME = new RegExp(
  oneOf(
    raw`\.(?:pot?|arb|strings|res[xw]|xlf|xliff)$`,
    raw`/values(?:-[\w+-]+)?/(?:\w+_)?(?:strings|plurals)\w*\.xml$`,
    raw`(?:messages|bundle|labels|localstrings|translations?)(?:_\w+)?\.properties$`,
    raw`\.nls(?:\.[\w-]+)?\.json$`,
  ),
  'i',
);
const HOLDS_TEXTS = /\.(?:json[c5]?|ya?ml|toml|ini|properties|ftl|xml|a?xaml|[cm]?[jt]s|php|lua)$/i;

/** Undefined for a file that is no message catalogue. */
export function catalogueRoleOf(path: string): CatalogueRole | undefined {
  const folder = FOLDER.exec(path);
  const isNamedSo = CATALOGUE_NAME.test(`/${path}`);
  if (!isNamedSo && !(folder && HOLDS_TEXTS.test(path))) return undefined;
  const places = (folder ? path.slice(folder.index + folder[0].length) : path).split('/').slice(-3);
  const locales = places.flatMap((place, at) => localeIn(place, at === places.length - 1) ?? []);
  if (locales.length) return ENGLISH.test(locales.at(-1)!) ? 'source' : 'translation';
  // `lang` and `messages` are also common names for folders of code and of test data.
  return isNamedSo || /locale|i18n|l10n|translation|locali/i.test(folder![0]) ? 'source' : undefined;
}

/** British English is mostly a copy of the source language, with a few words respelled. */
export function isRegionalCatalogue(path: string): boolean {
  return /(?<![a-z])en[_-]r?GB\b/i.test(path) && catalogueRoleOf(path) === 'source';
}

const ENGLISH = /^en(?:[_-]r?(?:US|GB))?$/i;
const LOCALE = raw`([a-z]{2,3}(?:[_-](?:r?[A-Z]{2}|[A-Z][a-z]{3}|[a-z]{2}|\d{3})){0,2})(?:@\w+)?`;
const LOCALE_FOLDER = new RegExp(raw`^(?:values-(?:b\+)?)?${LOCALE}(?:\.lproj|\+.*)?$`);
const LOCALE_FILE = new RegExp(raw`(?:^|[._-])${LOCALE}\.\w+$`);
/** Languages too, but far more often something else. */
const LOOKALIKES = /^(?:ts|io|os|min|new|map|bin|run|mod|doc|den|man)\b/;

let languageNames: Intl.DisplayNames | undefined;

function localeIn(place: string, isFile: boolean): string | undefined {
  const locale = (isFile ? LOCALE_FILE : LOCALE_FOLDER).exec(place)?.[1];
  if (!locale || LOOKALIKES.test(locale)) return undefined;
  languageNames ??= new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  if (languageNames.of(locale.split(/[_-]/)[0])) return locale;
  // In `app_de.arb`, the first word only looks like a language.
  return isFile && /[_-]/.test(locale) ? localeIn(`${locale.replace(/^[a-z]+[_-]/, '')}.x`, true) : undefined;
}
