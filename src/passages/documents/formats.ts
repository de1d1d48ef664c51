/** A kind of file that is no program: a page, a template or a configuration. A new one is a reader and a row of `DOCUMENT_FORMATS`. */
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
  format('html', 'templates/template', '.html .htm .xhtml'),
  format('jupyter', 'notebook', '.ipynb'),
  format('plaintext', 'text/plainText', '.txt .text'),
  format('org', 'text/org', '.org'),
  format('latex', 'typesetting/latex', '.tex .ltx'),
  format('man', 'typesetting/man', '.man .mdoc .roff'),
  format('texinfo', 'typesetting/texinfo', '.texi .texinfo .txi'),
  format('jinja', 'templates/template', '.jinja .jinja2 .j2 .njk .djhtml'),
  format('twig', 'templates/template', '.twig'),
  format('liquid', 'templates/template', '.liquid'),
  format('gotemplate', 'templates/template', '.gohtml .gotmpl .tmpl .tpl'),
  format('handlebars', 'templates/template', '.hbs .handlebars .mustache'),
  format('erb', 'templates/template', '.erb .rhtml'),
  format('ejs', 'templates/template', '.ejs'),
  format('eex', 'templates/template', '.eex .heex .leex'),
  format('jsp', 'templates/template', '.jsp .jspf'),
  format('ftl', 'templates/template', '.ftlh'),
  format('blade', 'templates/template', '.blade.php'),
  format('razor', 'templates/template', '.cshtml .razor'),
  format('dotenv', 'config/settings', '.env .flaskenv'),
  format(
    'ini',
    'config/settings',
    '.ini .service .socket .timer .mount .automount .target .slice .container .network .netdev .desktop .editorconfig .gitconfig .flake8 .pylintrc .coveragerc',
  ),
  format('properties', 'config/settings', '.properties .conf .cfg .cnf .cf .htaccess'),
  format(
    'xml',
    'config/xml',
    '.xml .xsd .xsl .xslt .wsdl .config .csproj .vbproj .fsproj .vcxproj .props .targets .nuspec .ruleset .runsettings .manifest .xaml .axaml .plist .wxs .pom .dbk .dita .xib .storyboard .ui .glade',
  ),
];

function format(id: string, reader: string, extensions: string): DocumentFormat {
  return { id, reader, extensions: extensions.split(' ') };
}
