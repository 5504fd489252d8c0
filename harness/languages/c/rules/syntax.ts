// C and C++, after the preprocessor. The compiler checks the names that are used, so this only has
// to find constructs, and to follow calls.
import {
  breakReader,
  elementReader,
  instanceOf,
  memberReader,
  readSelf,
  readTyped,
  sameAs,
} from "../../syntax/readers.ts";
import { type Reader, type Syntax, words } from "../../syntax/syntax.ts";
import type { Node } from "../../syntax/tree.ts";
import {
  declaringScope,
  readDeclaration,
  readFunction,
  readLambda,
  readTypedef,
} from "./declarations.ts";
import { withFunctionTypes } from "./function-types.ts";

const readClass: Reader = (node, out) => {
  const name = node.get("name");
  const body = node.get("body");
  if (!body) return out.same(node, name);
  const bases = node.child("base_class_clause");
  out.keepHere(bases);
  const scope = out.openClass(node, name?.get("name") ?? name, {
    scope: declaringScope(out, node),
  });
  scope.includes.push(...(bases?.named ?? []));
  if (node.type === "class_specifier" || body.child("function_definition"))
    out.found("class", node);
};

const readNamespace: Reader = (node, out) => {
  const name = node.get("name");
  if (!name) return;
  const scope = out.packageScope(name.text, out.scope);
  out.define(name, "class", { scope: out.top, values: [{ is: "scope", scope }] });
  out.scope = scope;
};

// `do { … } while (0)` is how a macro makes one statement of several.
const readDo: Reader = (node, out) => {
  if (!/^\(\s*(0|false)\s*\)$/.test(node.get("condition")?.text ?? "")) out.found("while", node);
};

const readQualified: Reader = (node, out) => {
  const names: Node[] = [];
  for (let part = node; ; ) {
    const [scope, name] = [part.get("scope"), part.get("name")];
    if (scope) names.push(scope.get("name") ?? scope);
    if (name?.type !== "qualified_identifier") {
      names.push(name?.get("name") ?? name ?? part);
      break;
    }
    part = name;
  }
  const [first = node, ...rest] = names;
  const root = out.name(
    first,
    node.get("scope") ? {} : { scope: out.scope.nearest("module") ?? out.top },
  );
  const pointee = smartPointee(names.at(-1)?.parent);
  if (pointee) return out.same(node, pointee);
  out.mean(
    node,
    rest.reduce((of, name) => out.name(name, { is: "member", of }), root),
  );
};

function smartPointee(template: Node | undefined): Node | undefined {
  const isPointer = /^(unique|shared)_ptr$/.test(template?.get("name")?.text ?? "");
  return isPointer ? template?.get("arguments")?.named[0] : undefined;
}

export const cSyntax: Syntax = {
  prepare: (source) => ({ ...source, text: withFunctionTypes(source.text) }),
  readers: {
    translation_unit: (_, out) => out.joinPackage(""),
    function_definition: readFunction,
    lambda_expression: readLambda,
    "declaration field_declaration for_range_loop": readDeclaration,
    "type_definition alias_declaration": readTypedef,
    "class_specifier struct_specifier union_specifier": readClass,
    namespace_definition: readNamespace,
    using_declaration(node, out) {
      if (node.child("namespace")) out.scope.includes.push(node.named[0]);
    },
    type_parameter_declaration: (node, out) => out.define(node.named[0], "variable"),
    do_statement: readDo,
    break_statement: breakReader(
      ["for_statement", "for_range_loop", "while_statement", "do_statement"],
      ["switch_statement"],
    ),
    call_expression: (node, out) =>
      out.call(node, node.get("function"), node.get("arguments")?.named),
    new_expression(node, out) {
      if (!node.get("declarator"))
        out.call(node, node.get("type"), node.get("arguments")?.named ?? []);
      out.same(node, instanceOf(node.get("type")));
    },
    field_expression: memberReader("argument", "field"),
    qualified_identifier: readQualified,
    "template_function template_type": (node, out) =>
      out.same(node, smartPointee(node) ?? node.get("name")),
    subscript_expression: elementReader("argument"),
    assignment_expression: (node, out) => out.assign(node, node.get("left"), node.get("right")),
    update_expression: (node, out) => out.assign(node, node.get("argument")),
    binary_expression(node, out) {
      if (node.child("+", "-", "*", "/", "%")) sameAs("left", "right")(node, out);
    },
    pointer_expression: sameAs("argument"),
    type_descriptor: sameAs("type"),
    cast_expression: readTyped,
    "primitive_type sized_type_specifier": (node, out) =>
      out.mean(node, { is: "builtin", type: node.text }),
    number_literal: (node, out) =>
      out.mean(node, { is: "builtin", type: node.text.includes(".") ? "double" : "int" }),
    this: readSelf,
  },
  names: ["identifier", "type_identifier"],
  blocks: [
    "compound_statement",
    "for_statement",
    "for_range_loop",
    "if_statement",
    "while_statement",
    "template_declaration",
  ],
  wrappers: ["parenthesized_expression"],
  literals: { string_literal: "string", char_literal: "char", true: "bool", false: "bool" },
  strings: ["string_literal", "raw_string_literal", "char_literal"],
  interpolations: [],
  membersSeen: "in methods",
  hasTypes: true,
  library: {
    methods:
      words(`size length empty clear begin end front back top push pop push_back pop_back insert
      erase find count at get reset swap sort reverse remove append substr open close read write`),
    keepers: words("move forward make_unique make_shared min max malloc calloc realloc"),
    deferrers: words("thread async signal atexit"),
  },
};

export const cppSyntax: Syntax = { ...cSyntax, hasOverloads: true };
