import type { FileRef, UnsavedText } from '../protocol/engine';
import { fileKey } from './paths';

/** The texts of editors with unsaved edits, under the names that the editors have for their files. */
export class UnsavedTexts {
  private readonly byName = new Map<string, FileRef & { text: string }>();

  set({ root, path, text }: UnsavedText): void {
    const key = fileKey({ root, path });
    this.byName.delete(key);
    if (text !== null) this.byName.set(key, { root, path, text });
  }

  /** The most recently edited comes last. */
  all(): (FileRef & { text: string })[] {
    return [...this.byName.values()];
  }
}
