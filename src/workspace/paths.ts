import { realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import type { FileRef } from '../protocol/engine';

/** Joins root-relative paths, where the root itself is `''`. */
export function childPath(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

export function parentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A path that ends in `/` names a folder. */
export function pathAndKind(path: string): [path: string, isFolder: boolean] {
  return path.endsWith('/') ? [path.slice(0, -1), true] : [path, false];
}

export function isAtOrUnder(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** Whether the path, or a folder above it, is one of the places. */
export function isCovered(path: string, places: ReadonlySet<string>): boolean {
  return places.has(path) || (path !== '' && isCovered(parentPath(path), places));
}

/** Those of the places that lie in no other. */
export function outermost(places: ReadonlySet<string>): string[] {
  return [...places].filter((path) => path === '' || !isCovered(parentPath(path), places));
}

/** Equal for equal files, for use in a set or a map. */
export function fileKey({ root, path }: FileRef): string {
  return `${root}\0${path}`;
}

/** The path from a folder down to a target, with `/`. Undefined when the target lies outside. */
export function pathWithin(folder: string, target: string): string | undefined {
  const path = relative(folder, target).replaceAll(sep, '/');
  return isAbsolute(path) || isAtOrUnder(path, '..') ? undefined : path;
}

/** Without links, and in the letter case of the disk. Undefined when the path leads nowhere. */
export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** A root that is not on disk. One letter before the colon is a Windows drive. */
export function isUri(root: string): boolean {
  return /^[a-z][a-z\d+.-]+:/i.test(root);
}
