// What the nodes of the nine grammars are, as far as comparing goes. The grammars mostly agree on
// their names, so one table serves all. A type that is not listed is compared under its own name.

const typesByRole = {
  /** With all that it holds. Changing these takes no understanding of the program. */
  ignored: `preproc_include preproc_call preproc_arg using_declaration import_statement
    import_from_statement future_import_statement import_declaration package_declaration
    package_clause use_declaration extern_crate_declaration export_clause attribute_item
    inner_attribute_item decorator modifiers access_specifier
    visibility_modifier accessibility_modifier throws dimensions type
    type_annotation type_arguments type_parameters type_descriptor template_type
    template_argument_list template_parameter_list sized_type_specifier placeholder_type_specifier
    namespace_identifier type_alias_declaration interface_declaration superclass super_interfaces
    base_class_clause lambda_capture_specifier block_parameters pass_statement empty_statement
    global_statement nonlocal_statement line_continuation hash_bang_line heredoc_body ellipsis`,
  name: `identifier field_identifier constant statement_identifier package_identifier label_name
    global_variable`,
  /** The name of a member. It has nothing to do with a variable of the same name. */
  field: `property_identifier private_property_identifier instance_variable class_variable
    hash_key_symbol`,
  /** `key=value`, whose key is such a name too. */
  keyed: "keyword_argument field_initializer",
  /** `{ size }`, which is `{ size: size }`. */
  shorthand: `shorthand_property_identifier shorthand_property_identifier_pattern
    shorthand_field_initializer`,
  /** Ruby's `:size`, which may define a method. */
  symbol: "simple_symbol",
  self: "this self",
  number: `number_literal integer float number int_literal float_literal integer_literal
    decimal_integer_literal hex_integer_literal decimal_floating_point_literal`,
  truth: "true false boolean_literal",
  text: `string string_literal raw_string_literal interpreted_string_literal template_string
    concatenated_string char_literal character_literal rune_literal regex heredoc_beginning`,
  /** Around one thing, it is that thing. */
  group: `parenthesized_statements condition_clause expression_list
    pattern_list tuple tuple_pattern left_assignment_list right_assignment_list`,
  /** Stands for what it holds. */
  wrapper: `function_declarator pointer_declarator reference_declarator parameter_list parameters
    formal_parameters method_parameters lambda_parameters parameter_declaration formal_parameter
    parameter typed_parameter required_parameter for_clause else_clause interpolation
    template_substitution qualified_identifier literal_element`,
  arguments: "argument_list arguments token_tree",
  call: "call call_expression method_invocation macro_invocation",
  member: `attribute field_expression field_access member_expression selector_expression
    scoped_identifier`,
  operation: "binary_expression binary_operator boolean_operator comparison_operator binary",
  cast: "cast_expression",
  lambda:
    "lambda lambda_expression arrow_function function_expression func_literal closure_expression",
  assignment: `assignment assignment_expression assignment_statement augmented_assignment
    augmented_assignment_expression operator_assignment compound_assignment_expr update_expression
    inc_statement dec_statement init_declarator variable_declarator short_var_declaration var_spec
    const_spec let_declaration const_item static_item field_definition public_field_definition`,
  declaration: `declaration field_declaration local_variable_declaration lexical_declaration
    variable_declaration var_declaration var_spec_list const_declaration`,
  /** Holds statements, and adds nothing to them. */
  block: `translation_unit module program source_file compound_statement block statement_block
    statement_list body_statement block_body do_block then do else class_body constructor_body
    declaration_list field_declaration_list enum_body enum_body_declarations switch_block switch_body
    switch_block_statement_group match_block export_statement decorated_definition preproc_ifdef
    preproc_else template_declaration namespace_definition type_definition mod_item impl_item ERROR`,
  /** A block that also defines a name. */
  class: `class class_definition class_declaration class_specifier struct_specifier record_declaration
    enum_declaration trait_item struct_item preproc_def preproc_function_def`,
  function: `function_definition function_declaration method_declaration method_definition method
    constructor_declaration function_item singleton_method generator_function_declaration`,
  expressionStatement: "expression_statement",
  if: "if_statement if_expression if preproc_if",
  elseIf: "elif_clause elsif",
  /** Ruby's `x if y`. */
  trailingIf: "if_modifier",
  loop: `for_statement while_statement for_in_statement enhanced_for_statement for_range_loop
    for_expression while_expression loop_expression for while`,
  jump: `return_statement break_statement continue_statement return_expression break_expression
    continue_expression return break next`,
  /** Can be reached although a jump comes before it. */
  label: `case_statement switch_label switch_rule switch_case switch_default expression_case
    default_case case_clause when match_arm labeled_statement catch_clause except_clause
    finally_clause rescue ensure`,
  statement: "switch_expression match_expression unless until case begin",
};

export type Role =
  | keyof typeof typesByRole
  | "expression"
  | "operator"
  /** The keyword, which every grammar has, whatever its tree makes of it. */
  | "else";

const roles = new Map(
  Object.entries(typesByRole).flatMap(([role, types]) =>
    types.split(/\s+/).map((type) => [type, role as Role]),
  ),
);

// Fetching a node takes time. These say nothing, and what they hold can stand in their place.
const unread = [
  /comment|^string_(start|end|content|fragment)$|_content$|^escape_sequence$/,
  /^(primitive|integral|floating_point|void)_type$|^type_(identifier|qualifier)$/,
  /^(storage_class|mutable)_specifier$|^parenthesized_expression$/,
];
const operators =
  /^([-+*/%&|^]=?|(\*\*|\/\/|<<|>>)=?|[<>]=?|[=!]==?|&&|\|\||\+\+|--|[!~]|and|or|is|is not|not in)$/;

/** The role of a node of this type, or nothing if such nodes are not looked at. */
export function roleOf(type: string, isNamed: boolean): Role | undefined {
  if (!isNamed) {
    if (type === "else") return "else";
    return operators.test(type) ? "operator" : undefined;
  }
  if (unread.some((pattern) => pattern.test(type))) return undefined;
  if (type.endsWith("_type")) return "ignored";
  return roles.get(type) ?? (type.endsWith("_statement") ? "statement" : "expression");
}
