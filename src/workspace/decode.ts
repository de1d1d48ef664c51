import { GlossError } from '../common/errors';

const BYTE_ORDER_MARKS = [
  { encoding: 'utf8', mark: [0xef, 0xbb, 0xbf] },
  { encoding: 'utf16le', mark: [0xff, 0xfe] },
  { encoding: 'utf16be', mark: [0xfe, 0xff] },
];

/** Decodes by the BOM, which is dropped, or else by the named encoding. An invalid byte becomes U+FFFD. */
export function decode(bytes: Uint8Array, encoding = 'utf8'): string {
  const name = BYTE_ORDER_MARKS.find(({ mark }) => mark.every((byte, i) => bytes[i] === byte))?.encoding ?? encoding;
  return isUtf8(name) ? new TextDecoder().decode(bytes) : iconv().decode(bytes, name);
}

export function isKnownEncoding(encoding: string): boolean {
  return isUtf8(encoding) || iconv().encodingExists(encoding);
}

export function checkEncoding(encoding = 'utf8'): void {
  if (isKnownEncoding(encoding)) return;
  throw new GlossError(
    'bad-setting',
    `The encoding "${encoding}" is unknown. Use a name from VS Code's files.encoding, such as utf8, utf16le, windows1252 or shiftjis.`,
  );
}

function isUtf8(encoding: string): boolean {
  return /^utf-?8(-?bom)?$/i.test(encoding);
}

/** Loaded on first use: most workspaces are all UTF-8, and every worker would pay for the tables. */
function iconv(): typeof import('@vscode/iconv-lite-umd') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('@vscode/iconv-lite-umd');
}
