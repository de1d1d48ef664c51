/** A kind of file whose text is prose. A new one is a reader and a row of `DOCUMENT_FORMATS`. */
export interface DocumentFormat {
  /** VS Code's language id for it. */
  id: string;
  /** Lower case, with the dot. */
  extensions: string[];
  /**
   * The file of this folder whose default export is its `DocumentReader`. It is a name and no import, so that the
   * engine can know the formats without loading their parsers, which are half a megabyte.
   */
  reader: string;
}

export const DOCUMENT_FORMATS: DocumentFormat[] = [
  format('markdown', 'markdown/markdown', '.md .markdown .mdown .mdwn .mkd .mkdn .rmd .qmd .mdc .md.txt'),
  format('mdx', 'markdown/mdx', '.mdx'),
  format('restructuredtext', 'rst/rst', '.rst .rest .rst.txt'),
  format('asciidoc', 'asciidoc/asciidoc', '.adoc .asciidoc .adoc.txt'),
  format('html', 'html/html', '.html .htm .xhtml'),
  format('jupyter', 'notebook', '.ipynb'),
  format('plaintext', 'plainText', '.txt .text'),
];

function format(id: string, reader: string, extensions: string): DocumentFormat {
  return { id, reader, extensions: extensions.split(' ') };
}
