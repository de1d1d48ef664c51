import { bracedBodies, PYTHON_SUITES, statements } from './cuts';
import type { Cuts } from './skeleton';
import { anyWord, raw } from '../patterns';

/** Which nodes of a tree-sitter grammar matter. Node types are separated by spaces. */
export interface Grammar {
  /** The name of its file in dist/grammars. */
  name: string;
  /** A file without one of these has no comment, and is not parsed. */
  markers: RegExp;
  cuts?: Cuts;
  /** Gives a text of the same length in which the parser finds more. */
  rewrite?(text: string): string;
  /** Macros make syntax errors usual, so an error is no reason to parse again without the cuts. */
  hasMacros?: boolean;
  /** If absent, the lexer finds the comments. That is faster, and C's parser misses those in a `#define`. */
  comments?: string;
  /** Statements that are docstrings when they hold nothing but a string. */
  docstrings?: string;
  attributes?: string;
  functions: string;
  types: string;
  values: string;
}

const SLASHES = /\/[/*]/;

const PLAIN_COMMENTS = raw`(?:\/\/(?!\/).*\n\s*){0,20}`;
const ITEM_START = raw`(?:\/\/\/|#!?\[|${anyWord('pub fn impl struct enum trait mod use type const unsafe async')}\b)`;
/**
 * The name of a macro that wraps Rust items, as in `cfg_net! { … }`. The parser would read its content as bare tokens,
 * so the name is replaced with `extern`, whose block holds items.
 */
const MACRO_AROUND_ITEMS = new RegExp(
  raw`(?<=^[ \t]{0,32})(?!quote)[\w:]{5,60}!(?= ?\{\s+${PLAIN_COMMENTS}${ITEM_START})`,
  'gm',
);

const javascript: Grammar = {
  name: 'javascript',
  markers: SLASHES,
  cuts: bracedBodies('`'),
  comments: 'comment',
  attributes: 'decorator',
  functions: `function_declaration generator_function_declaration method_definition function_expression arrow_function
    generator_function function_signature method_signature abstract_method_signature class_static_block`,
  types: `class_declaration class abstract_class_declaration interface_declaration enum_declaration
    type_alias_declaration internal_module module`,
  values: `variable_declarator assignment_expression pair field_definition public_field_definition property_signature
    enum_assignment`,
};

const c: Grammar = {
  name: 'c',
  hasMacros: true,
  markers: SLASHES,
  cuts: bracedBodies(),
  functions: 'function_definition lambda_expression preproc_function_def',
  types: `struct_specifier union_specifier enum_specifier class_specifier namespace_definition type_definition
    alias_declaration concept_definition`,
  attributes: 'template_parameter_list',
  values: 'declaration field_declaration enumerator preproc_def',
};

const python: Grammar = {
  name: 'python',
  markers: /[#"']/,
  cuts: PYTHON_SUITES,
  comments: 'comment',
  docstrings: 'expression_statement',
  attributes: 'decorator',
  functions: 'function_definition',
  types: 'class_definition',
  values: 'assignment',
};

/** By language id. Shell is left to the lexer: compiling its parser takes Node 20 two seconds. */
export const GRAMMARS: Record<string, Grammar | undefined> = {
  javascript,
  javascriptreact: javascript,
  typescript: { ...javascript, name: 'typescript' },
  typescriptreact: { ...javascript, name: 'tsx' },
  c,
  cpp: { ...c, name: 'cpp' },
  python,
  starlark: python,
  go: {
    name: 'go',
    markers: SLASHES,
    cuts: statements(raw`[\w)\]}"'\x60]`, '`'),
    functions: 'function_declaration method_declaration func_literal method_elem',
    types: 'package_clause type_spec type_alias',
    values: 'const_spec var_spec field_declaration',
  },
  rust: {
    name: 'rust',
    markers: SLASHES,
    cuts: statements('[;}]', '"'),
    rewrite: (text) => text.replace(MACRO_AROUND_ITEMS, (name) => 'extern'.padEnd(name.length)),
    attributes: 'attribute_item',
    functions: 'function_item function_signature_item macro_definition',
    types: 'struct_item enum_item union_item trait_item impl_item mod_item type_item associated_type',
    values: 'const_item static_item field_declaration enum_variant',
  },
  java: {
    name: 'java',
    markers: SLASHES,
    cuts: bracedBodies('"""'),
    comments: 'line_comment block_comment',
    functions: `method_declaration constructor_declaration compact_constructor_declaration static_initializer
      annotation_type_element_declaration`,
    types: `class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration
      module_declaration`,
    values: 'field_declaration constant_declaration enum_constant',
  },
  csharp: {
    name: 'c-sharp',
    markers: SLASHES,
    cuts: bracedBodies('"'),
    comments: 'comment',
    functions: `method_declaration constructor_declaration destructor_declaration local_function_statement
      property_declaration event_declaration delegate_declaration operator_declaration indexer_declaration`,
    types: `namespace_declaration class_declaration struct_declaration interface_declaration enum_declaration
      record_declaration`,
    values: 'field_declaration event_field_declaration enum_member_declaration',
  },
  ruby: {
    name: 'ruby',
    markers: /#|=begin/,
    comments: 'comment',
    functions: 'method singleton_method do_block',
    types: 'class module',
    values: 'assignment alias call',
  },
  php: {
    name: 'php',
    markers: /\/[/*]|#/,
    comments: 'comment',
    functions: 'function_definition method_declaration anonymous_function',
    types: 'class_declaration interface_declaration trait_declaration enum_declaration',
    values: 'property_declaration const_declaration enum_case property_promotion_parameter',
  },
};
