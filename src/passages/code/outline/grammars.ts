import { oneOf, oneWordOf, raw } from '../patterns';
import { PYTHON_STATEMENTS, SCRIPT_STATEMENTS, type StatementRules } from './statementRules';

/** Which nodes of a tree-sitter grammar matter. Node types are separated by spaces. */
export interface Grammar {
  /** The name of its file in dist/grammars. */
  name: string;
  /**
   * With these the parser finds the comments, since the lexer can be misled or functions nest. Without, the lexer
   * finds them, and the parser gets no bodies.
   */
  comments?: string;
  /** A text without any of these has no comments. */
  commentSigns?: RegExp;
  /** Which statements a parser that gets the bodies can do without. */
  statements?: StatementRules;
  /** Global. The parser need not see these lines. */
  imports?: RegExp;
  /** Gives a text of the same length in which the parser finds more. */
  rewrite?(text: string): string;
  /** Macros that only annotate a declaration. The parser does not see them. */
  annotations?: RegExp;
  /** Macros make syntax errors usual, so an error is no reason to parse again without the cuts. */
  hasMacros?: boolean;
  /** Statements that are docstrings when they hold nothing but a string. */
  docstrings?: string;
  attributes?: string;
  markupTexts?: string;
  /** The parser does not look into these, so what they declare is told by its lines. */
  macroCalls?: string;
  namespaces?: string;
  functions: string;
  types: string;
  values: string;
}

export const javascript: Grammar = {
  name: 'javascript',
  comments: 'comment',
  commentSigns: /\/[/*]|<!--/,
  statements: SCRIPT_STATEMENTS,
  imports: /^import [\w\s$,{}*]{1,2000} from (["'])[^"'\n]{1,200}\1;?$/gm,
  attributes: 'decorator',
  markupTexts: 'jsx_text',
  namespaces: 'internal_module module',
  functions: `function_declaration generator_function_declaration method_definition function_expression arrow_function
    generator_function function_signature method_signature abstract_method_signature class_static_block`,
  types:
    'class_declaration class abstract_class_declaration interface_declaration enum_declaration type_alias_declaration',
  values: `variable_declarator assignment_expression pair field_definition public_field_definition property_signature
    enum_assignment`,
};

const ARGUMENTS = raw`\((?:[^();]|\((?:[^();]|\([^();]{0,200}\)){0,200}\)){0,600}\)`;
/** Such a macro is a declaration itself, and a comment above it is not about the next line. */
const NOT_DECLARING = raw`(?!Q_PROPERTY|\w{0,40}(?:DECLARE|DEFINE))`;
const MACRO_CALL = raw`${NOT_DECLARING}(?:[A-Z][A-Z\d_]{2,60}|__attribute__) ?${ARGUMENTS}`;
const QUALIFIER = oneOf(
  raw`[A-Z][A-Z\d_]{0,40}_${oneWordOf('API EXPORT EXTERN PUBLIC DEPRECATED INLINE NODISCARD CONSTEXPR NORETURN')}\b`,
  raw`Q_${oneWordOf('OBJECT GADGET INVOKABLE SLOT SIGNAL REQUIRED_RESULT')}\b`,
);
const STARTS_STATEMENT = raw`(?<=^[ \t]{0,40})(?<![,(=\\&|]\s{1,60})`;
const ANNOTATION_MACRO = new RegExp(
  raw`\b(?=[A-Z_]{2})` +
    oneOf(
      raw`${STARTS_STATEMENT}${MACRO_CALL}(?=[ \t]{0,40}\n\s{0,200}[\w~[/])`,
      raw`${oneOf(STARTS_STATEMENT, '(?<=class |struct )')}${QUALIFIER}(?=\s{1,200}[\w~[/])`,
    ),
  'gm',
);

export const c: Grammar = {
  name: 'c',
  hasMacros: true,
  annotations: ANNOTATION_MACRO,
  attributes: 'template_parameter_list',
  namespaces: 'namespace_definition',
  functions: 'function_definition lambda_expression preproc_function_def',
  types:
    'struct_specifier union_specifier enum_specifier class_specifier type_definition alias_declaration concept_definition',
  values: 'declaration field_declaration enumerator preproc_def',
};

export const python: Grammar = {
  name: 'python',
  comments: 'comment',
  statements: PYTHON_STATEMENTS,
  docstrings: 'expression_statement',
  attributes: 'decorator',
  functions: 'function_definition',
  types: 'class_definition',
  values: 'assignment',
};

export const go: Grammar = {
  name: 'go',
  imports: /^import \(\n[^()]{1,8000}\n\)$/gm,
  namespaces: 'package_clause',
  functions: 'function_declaration method_declaration func_literal method_elem',
  types: 'type_spec type_alias',
  values: 'const_spec var_spec field_declaration',
};

const PLAIN_COMMENTS = raw`(?:\/\/(?!\/).*\n\s*){0,20}`;
const ITEM_START = raw`(?:\/\/\/|#!?\[|${oneWordOf('pub fn impl struct enum trait mod use type const unsafe async')}\b)`;
/**
 * The name of a macro that wraps Rust items, as in `cfg_net! { … }`. The parser would read its content as bare tokens,
 * so the name is replaced with `extern`, whose block holds items.
 */
const MACRO_AROUND_ITEMS = new RegExp(
  raw`(?<=^[ \t]{0,32})(?!quote)[\w:]{5,60}!(?= ?\{\s+${PLAIN_COMMENTS}${ITEM_START})`,
  'gm',
);

export const rust: Grammar = {
  name: 'rust',
  rewrite: (text) => text.replace(MACRO_AROUND_ITEMS, (name) => 'extern'.padEnd(name.length)),
  attributes: 'attribute_item',
  macroCalls: 'macro_invocation',
  namespaces: 'impl_item mod_item',
  functions: 'function_item function_signature_item macro_definition',
  types: 'struct_item enum_item union_item trait_item type_item associated_type',
  values: 'const_item static_item field_declaration enum_variant',
};

export const java: Grammar = {
  name: 'java',
  imports: /^import [\w .*]{1,300};$/gm,
  namespaces: 'module_declaration',
  functions: `method_declaration constructor_declaration compact_constructor_declaration static_initializer
    annotation_type_element_declaration`,
  types: 'class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration',
  values: 'field_declaration constant_declaration enum_constant',
};

export const csharp: Grammar = {
  name: 'c-sharp',
  namespaces: 'namespace_declaration',
  functions: `method_declaration constructor_declaration destructor_declaration local_function_statement
    event_declaration delegate_declaration operator_declaration indexer_declaration`,
  types: 'class_declaration struct_declaration interface_declaration enum_declaration record_declaration',
  values: 'field_declaration property_declaration event_field_declaration enum_member_declaration',
};

export const ruby: Grammar = {
  name: 'ruby',
  comments: 'comment',
  functions: 'method singleton_method do_block',
  types: 'class module',
  values: 'assignment alias call',
};

export const php: Grammar = {
  name: 'php',
  comments: 'comment',
  functions: 'function_definition method_declaration anonymous_function',
  types: 'class_declaration interface_declaration trait_declaration enum_declaration',
  values: 'property_declaration const_declaration enum_case property_promotion_parameter',
};
