export interface NotebookCell {
  cell_type?: string;
  source?: string | string[];
  metadata?: { vscode?: { languageId?: string } };
}

export function sourceOf(cell: NotebookCell | null | undefined): string {
  return [cell?.source ?? ''].flat().join('');
}

/** For a notebook that is known to be valid. */
export function cellText(json: string, cell: number): string {
  return sourceOf(JSON.parse(json).cells[cell]);
}
