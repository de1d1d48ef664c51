import type { OutlinedFile } from './outlinedFile';
import { oneOf, raw } from './patterns';
import type { SourceText } from './sourceText';

/** Whether a file's name or shape shows that a tool wrote it, though it does not say so. */
export function looksGenerated(file: OutlinedFile): boolean {
  const { path, source, language } = file;
  return isGeneratedPath(path) || isMinified(source) || isBuiltJavaScript(source.text, language) || isMacroTable(file);
}

const OUTPUT_FOLDER = raw`(?:^|/)(?:dist|generated|__generated__|_build|_site|protos?/gen|gen/protos?)/`;
const OUTPUT_SUFFIX = raw`(?:\.pb(?:\.gw)?|_pb2?(?:_grpc)?|[._]generated|\.(?:gen|g|min|bundle|designer|freezed))(?:\.d)?\.\w+$`;
const GENERATED_PATH = new RegExp(oneOf(OUTPUT_FOLDER, OUTPUT_SUFFIX), 'i');

export function isGeneratedPath(path: string): boolean {
  return GENERATED_PATH.test(path);
}

const LONGEST_WRITTEN_LINE = 400;
/** A few long lines are a message or a picture. */
const LEAST_MINIFIED = 2000;

/** Most of its text is in lines that no person wrote. */
function isMinified(source: SourceText): boolean {
  let inLongLines = 0;
  for (let line = 1; line <= source.lineCount; line++) {
    const length = source.startOf(line + 1) - source.startOf(line);
    if (length > LONGEST_WRITTEN_LINE) inLongLines += length;
  }
  return inLongLines > Math.max(LEAST_MINIFIED, source.text.length / 2);
}

/** A library's release, with its version in a banner, or a bundler's output. */
const BUILD = /^\s*\/\*[*!][^]{0,200}?\bv?\d+\.\d+\.\d+\b|\b(?:__webpack_require__|__commonJS|parcelRequire)\b/;
/** A project's own file may give its version too, but is seldom this long. */
const LEAST_BUILD = 40_000;

function isBuiltJavaScript(text: string, language: string): boolean {
  return language === 'javascript' && text.length > LEAST_BUILD && BUILD.test(text.slice(0, LEAST_BUILD));
}

/** A list that people write and read, such as a kernel's PCI ids, is about half as long. */
const LEAST_TABLE = 5000;
const MACRO = /^#define /gm;

/** A chip's register map: thousands of macros and little else. */
function isMacroTable({ source }: OutlinedFile): boolean {
  if (source.lineCount < LEAST_TABLE) return false;
  return (source.text.match(MACRO)?.length ?? 0) >= Math.max(LEAST_TABLE, source.lineCount / 2);
}
