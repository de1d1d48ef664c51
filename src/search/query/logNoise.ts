const { raw } = String;

const DATE = raw`(?:\d{4}[-/.])?\d\d[-/.]\d\d(?:[-/.]\d{4})?`;
const TIME = raw`\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z| ?[+-]\d\d:?\d\d)?`;
const TIMESTAMP = raw`(?:(?:${DATE}|[A-Z][a-z]{2} {1,2}\d\d?)[T ]{1,2})?${TIME}`;
/** Not the last four parts of a longer number, and no version, which has three. */
const ADDRESS = raw`(?<![\d.])(?:\d{1,3}\.){3}\d{1,3}(?::\d{1,5})?(?!\.?\d)`;
const UUID = raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`;
const LEVEL = raw`(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|CRITICAL|ERR|WRN|FTL)`;
/** A class such as TimeoutError says what went wrong, and stays. */
const PLAIN_LABEL = raw`(?:Uncaught |java\.lang\.|System\.)?(?:[Ee]rror|Exception|RuntimeError|RuntimeException|[Ww]arning|[Ff]atal|panic)`;
/** Only where a line or a field starts, and with a message after it: "log level ERROR" asks about the word. */
const PREFIX = raw`(?<=^|[\]\dZ:] {0,3})(?:\[${LEVEL}\]|(?:${LEVEL}|${PLAIN_LABEL}):|(?<!^)${LEVEL})(?= +\S+ \S)`;

const NOISE = new RegExp(raw`\b(?:${TIMESTAMP}|${ADDRESS}|${UUID})\b|${PREFIX}`, 'gm');
/** With fewer words left, the address or id may be the very thing that is sought. */
const FEWEST_WORDS_LEFT = 3;

/** A pasted line without what a logger puts around its message, and without values that no source file has. */
export function withoutLogNoise(text: string): string {
  const left = text.replace(NOISE, ' ');
  return (left.match(/\p{L}{2,}/gu)?.length ?? 0) < FEWEST_WORDS_LEFT ? text : left;
}
