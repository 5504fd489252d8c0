import { posix } from "node:path";
import type { Expression, Scope } from "../../syntax/outline.ts";
import type { Outliner } from "../../syntax/outliner.ts";
import {
  breakReader,
  elementReader,
  instanceOf,
  memberReader,
  plainString,
  readTyped,
  sameAs,
} from "../../syntax/readers.ts";
import { type Reader, type Syntax, words } from "../../syntax/syntax.ts";
import { walk } from "../../syntax/tree.ts";
import { findModule, findNeighbours } from "./packages.ts";

const switches = ["expression_switch_statement", "type_switch_statement", "select_statement"];

function declaringScope({ scope, top }: Outliner): Scope {
  return scope.kind === "module" ? top : scope;
}

const readFile: Reader = (node, out) => {
  const name = node.child("package_clause");
  out.joinPackage(`${posix.dirname(node.source.path)} ${name?.named[0]?.text}`);
  out.skip(name);
};

const readImport: Reader = (node, out) => {
  const path = plainString(node.get("path"))?.split("/") ?? [];
  const [module, alias] = [out.import(node, path), node.get("name")];
  const name = alias?.text ?? path.findLast((part) => !/^v\d+$/.test(part));
  if (name === ".") out.scope.includes.push(module);
  else out.define(node, "import", { name, values: [module] });
  out.skip(node);
};

const readFunction: Reader = (node, out) => {
  const [name, receiver] = [node.get("name"), node.get("receiver")];
  const owner = receiver && [...walk(receiver)].find(({ type }) => type === "type_identifier");
  if (owner) out.open("class", node, owner.text);
  const hasFixedName = /^(init|String|Error|Len|Less|Swap)$/.test(name?.text ?? "");
  const scope = out.openFunction(node, name, { scope: declaringScope(out), hasFixedName });
  const result = node.get("result");
  scope.results.push(
    instanceOf(result?.type === "parameter_list" ? result.named[0]?.get("type") : result),
  );
};

const readParameter: Reader = (node, out) => {
  const [names, type] = [node.all("name"), instanceOf(node.get("type"))];
  // The type in `sort sort.Interface` is still the package's.
  const details = { type, from: node.parent?.end };
  const takes = node.type.startsWith("variadic") ? "many" : "one";
  if (node.parent?.field !== "parameters")
    for (const name of names) out.define(name, "variable", details);
  else
    for (const name of names.length > 0 ? names : [undefined])
      out.parameter(node, name, takes, details);
};

const readType: Reader = (node, out) => {
  const [name, type] = [node.get("name"), node.get("type")];
  const scope = declaringScope(out);
  if (node.type === "type_alias") out.define(name, "class", { scope, values: [type] });
  else out.openClass(node, name, { scope });
};

const readField: Reader = (node, out) => {
  const [names, type] = [node.all("name"), node.get("type")];
  if (out.scope.kind !== "class") out.open("class", node);
  if (names.length === 0) out.scope.includes.push(type);
  for (const name of names) out.define(name, "variable", { type: instanceOf(type) });
};

const readVariables: Reader = (node, out) => {
  const scope = declaringScope(out);
  const values = node.get("value")?.named ?? [];
  for (const [at, name] of node.all("name").entries()) {
    // Go has no constant tables or errors, so a `var` that is never changed stands in for one.
    const couldBeConstant = !/composite|call|func|unary|selector/.test(values[at]?.type ?? "");
    const isGlobal = scope === out.top && node.type === "var_spec" && name.text !== "_";
    out.define(name, "variable", {
      scope,
      values: [values[at]],
      type: instanceOf(node.get("type")),
      from: scope === out.top ? undefined : node.end,
      global: isGlobal ? (couldBeConstant ? "always" : "if changed") : undefined,
    });
  }
};

const readAssignment: Reader = (node, out) => {
  const right = node.get("right");
  const listed = right?.type === "expression_list" ? right.named : [];
  const values: Expression[] =
    node.type === "range_clause" ? [undefined, { is: "element", of: right }] : listed;
  for (const [at, target] of (node.get("left")?.named ?? []).entries()) {
    if (!node.child(":=")) out.assign(node, target, values[at]);
    else out.define(target, "variable", { values: [values[at]], from: node.end });
  }
};

const readCall: Reader = (node, out) => {
  const [callee, args] = [node.get("function"), node.get("arguments")?.named];
  out.call(node, callee, args);
  if (callee?.text === "new" || callee?.text === "make") out.same(node, instanceOf(args?.[0]));
  if (callee?.text === "delete") out.assign(node, { is: "element", of: args?.[0] });
};

export const goSyntax: Syntax = {
  readers: {
    source_file: readFile,
    import_spec: readImport,
    "function_declaration method_declaration func_literal method_elem function_type": readFunction,
    "parameter_declaration variadic_parameter_declaration type_parameter_declaration":
      readParameter,
    "type_spec type_alias": readType,
    field_declaration: readField,
    "var_spec const_spec": readVariables,
    "short_var_declaration assignment_statement range_clause receive_statement": readAssignment,
    "inc_statement dec_statement": (node, out) => out.assign(node, node.named[0]),
    type_switch_statement: (node, out) =>
      out.define(node.get("alias")?.named[0], "variable", { from: node.get("value")?.end }),
    keyed_element: (node, out) => out.skip(node.get("key")?.child("identifier")),
    selector_expression: memberReader("operand", "field"),
    qualified_type: memberReader("package", "name"),
    index_expression: elementReader("operand"),
    "slice_type array_type map_type"(node, out) {
      const holds = instanceOf(node.get("element") ?? node.get("value"));
      out.mean(node, { is: "builtin", type: node.type.replace("_type", ""), holds });
    },
    call_expression: readCall,
    // The grammar cannot tell `f[int](x)` from a conversion.
    type_conversion_expression: (node, out) =>
      out.call(node, node.get("type"), node.all("operand")),
    "composite_literal type_assertion_expression": readTyped,
    "unary_expression slice_expression": sameAs("operand"),
    break_statement: breakReader(["for_statement"], switches),
  },
  names: ["identifier", "type_identifier", "package_identifier"],
  blocks: [
    ...["block", "for_statement", "if_statement", ...switches],
    ...["expression_case", "type_case", "default_case", "communication_case"],
  ],
  wrappers: ["parenthesized_expression", "pointer_type", "generic_type"],
  literals: {},
  strings: ["interpreted_string_literal", "raw_string_literal", "rune_literal"],
  interpolations: [],
  membersSeen: "nowhere",
  hasShortModuleNames: true,
  findModule,
  findNeighbours,
  hasTypes: true,
  library: {
    methods:
      words(`String Error Len Less Swap Push Pop Read Write Close Lock Unlock Add Done Wait Next
      Get Set Reset Remove Scan Text`),
    fieldNames: words("len cap min max new copy"),
    deferrers: words("AfterFunc HandleFunc"),
  },
};
