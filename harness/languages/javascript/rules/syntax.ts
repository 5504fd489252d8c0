// JavaScript and TypeScript, whose grammar only adds to JavaScript's.
import type { Outliner } from "../../syntax/outliner.ts";
import {
  argumentsIn,
  breakReader,
  instanceOf,
  memberReader,
  plainString,
  readReturn,
  readSelf,
  readSuper,
  sameAs,
  skipNode,
} from "../../syntax/readers.ts";
import { type Reader, type Syntax, words } from "../../syntax/syntax.ts";
import type { Node } from "../../syntax/tree.ts";
import { bindPattern, placement, readDeclarator, readParameter } from "./bindings.ts";
import { findModule, importOf, readExport, readImport, readsAsExport } from "./modules.ts";

const readFunction: Reader = (node, out) => {
  const name = node.get("name");
  const isExpression = /^(function_expression|generator_function)$/.test(node.type);
  const isDeclaration = node.type.endsWith("declaration");
  // Only the function itself knows the name in `const f = function g() {}`.
  if (isExpression && name) out.open("block", node);
  const isComputed = name?.type === "computed_property_name";
  const scope = out.openFunction(node, isComputed ? undefined : name, {
    ...(isDeclaration && { scope: out.scope.nearest("function", "module") }),
    isStatic: isStaticMember(node),
    hasFixedName: /^(constructor|toString|toJSON|valueOf)$/.test(name?.text ?? ""),
  });
  scope.isGetter = node.child("get") !== undefined;
  scope.results.push(instanceOf(node.get("return_type")), node.get("body"));
  const single = node.get("parameter");
  for (const each of single ? [single] : (node.get("parameters")?.named ?? []))
    readParameter(each, out);
};

// Nothing else holds the object of `module.exports = { sort }`, so no `x.sort()` can mean it.
function isStaticMember(member: Node): boolean {
  const target = member.parent?.type === "object" && member.parent.parent?.get("left");
  return (
    member.child("static") !== undefined || (target && target.text === "module.exports") === true
  );
}

const readClass: Reader = (node, out) => {
  const heritage = node.child("class_heritage", "extends_type_clause")?.named ?? [];
  const bases = heritage.flatMap((each) => (each.type.endsWith("_clause") ? each.named : each));
  out.openClass(node, node.get("name")).includes.push(...bases);
};

const readObject: Reader = (node, out) => {
  out.same(node, instanceOf({ is: "scope", scope: out.open("class", node) }));
};

const readField: Reader = (node, out) => {
  const name = node.get("key") ?? node.get("property") ?? node.get("name");
  if (!name || name.type === "computed_property_name") return;
  out.define(name, "variable", {
    name: plainString(name) ?? name.text,
    values: [node.get("value")],
    type: instanceOf(node.get("type")),
    isStatic: isStaticMember(node),
  });
};

const readShorthand: Reader = (node, out) => {
  out.define(node, "variable", { values: [out.name(node)], isStatic: isStaticMember(node) });
};

const readAssignment: Reader = (node, out) => {
  const [left, right] = [node.get("left"), node.get("right")];
  out.same(node, right);
  if (!left || readsAsExport(left, right, out)) return;
  const [, owner] = /^([\w$]+)\.prototype\.[\w$]+$/.exec(left.text) ?? [];
  if (owner) {
    const scope = out.open("class", node, owner);
    out.define(left.get("property"), "function", { scope, values: [right] });
    return out.skip(left);
  }
  if (/^(globalThis|global|window)\.[\w$]+$/.test(left.text))
    out.found("global", left.get("property") ?? left);
  if (left.type !== "array_pattern") return out.assign(node, left, right);
  for (const part of left.named) out.assign(node, part);
};

const readForIn: Reader = (node, out) => {
  const [kind, left] = [node.get("kind"), node.get("left")];
  if (kind) bindPattern(out, left, undefined, placement(out, kind.type === "var"));
  else out.assign(node, left, { is: "either", of: [] });
};

const readMember: Reader = (node, out) => {
  const object = node.get("object");
  const isExports = object?.text === "exports" || object?.text === "module.exports";
  out.member(node, isExports ? { is: "scope", scope: out.top } : object, node.get("property"));
};

const readSubscript: Reader = (node, out) => {
  const [of, index] = [node.get("object"), node.get("index")];
  const name = plainString(index);
  // `counts["sort"]` is data, and `items["sort"]()` is not.
  if (name && node.field === "function") out.member(node, of, index, { name });
  else out.mean(node, { is: "element", of });
};

const readCall: Reader = (node, out) => {
  const callee = node.get("function") ?? node.get("constructor");
  const args = argumentsIn(node.get("arguments"), "spread_element");
  const call = out.call(node, callee, args);
  if (node.type === "new_expression") return out.same(node, instanceOf(callee), call);
  const module = callee && loadsModule(callee, out) && importOf(args?.[0], out);
  if (module) out.mean(node, module);
};

function loadsModule(callee: Node, out: Outliner): boolean {
  if (callee.end - callee.start > 100) return false;
  const [value] = out.top.definitions.get(callee.text)?.[0]?.values ?? [];
  const text = value && !("is" in value) ? value.text : callee.text;
  return /^(import|((module|require\.main)\.)?require|process\.getBuiltinModule)$|^[\w.]*createRequire\(/.test(
    text,
  );
}

const readEnum: Reader = (node, out) => {
  out.openClass(node, node.get("name"));
  for (const each of node.get("body")?.named ?? [])
    out.define(each.get("name") ?? each, "variable");
};

const readNamespace: Reader = (node, out) => {
  const outer = out.scope;
  const scope = out.open("module", node);
  out.define(node.get("name"), "class", { scope: outer, values: [{ is: "scope", scope }] });
  out.keepHere(...(node.get("body")?.named ?? []));
};

export const javascriptSyntax: Syntax = {
  readers: {
    [`function_declaration generator_function_declaration function_expression generator_function
      arrow_function method_definition method_signature abstract_method_signature function_type
      call_signature construct_signature constructor_type`]: readFunction,
    "class_declaration class abstract_class_declaration interface_declaration": readClass,
    "object object_type": readObject,
    "pair field_definition public_field_definition property_signature": readField,
    shorthand_property_identifier: readShorthand,
    variable_declarator: readDeclarator,
    assignment_expression: readAssignment,
    augmented_assignment_expression: (node, out) => out.assign(node, node.get("left")),
    update_expression: (node, out) => out.assign(node, node.get("argument")),
    for_in_statement: readForIn,
    catch_clause: (node, out) => bindPattern(out, node.get("parameter"), undefined),
    import_statement: readImport,
    export_statement: readExport,
    member_expression: readMember,
    nested_type_identifier: memberReader("module", "name"),
    subscript_expression: readSubscript,
    "call_expression new_expression": readCall,
    this: readSelf,
    super: readSuper,
    return_statement: readReturn,
    break_statement: breakReader(
      ["for_statement", "for_in_statement", "while_statement", "do_statement"],
      ["switch_statement"],
    ),
    ternary_expression: sameAs("consequence", "alternative"),
    binary_expression(node, out) {
      if (node.child("||", "??")) sameAs("left", "right")(node, out);
    },
    generic_type: sameAs("name"),
    union_type: (node, out) => out.same(node, ...node.named),
    enum_declaration: readEnum,
    type_parameter: (node, out) => out.define(node.get("name"), "variable"),
    type_alias_declaration: (node, out) =>
      out.define(node.get("name"), "class", { values: [node.get("value")] }),
    internal_module: readNamespace,
    "function_signature ambient_declaration index_signature": skipNode,
  },
  names: ["identifier", "type_identifier"],
  blocks: ["statement_block", "for_statement", "for_in_statement", "catch_clause", "switch_body"],
  wrappers: [
    ...["parenthesized_expression", "await_expression", "non_null_expression"],
    ...["as_expression", "satisfies_expression", "type_annotation"],
  ],
  literals: {
    array: "Array",
    array_type: "Array",
    string: "String",
    template_string: "String",
    number: "Number",
    regex: "RegExp",
    true: "Boolean",
    false: "Boolean",
  },
  strings: ["string", "template_string", "regex", "jsx_text", "hash_bang_line"],
  interpolations: ["template_substitution"],
  membersSeen: "nowhere",
  constructorName: "constructor",
  hasImplicitGlobals: true,
  prelude: ["globalThis"],
  findModule,
  library: {
    types: words("Array String Number Map Set RegExp"),
    methods:
      words(`push pop shift unshift slice splice concat join reverse sort map filter reduce find
      findIndex forEach some every includes indexOf flat fill at add get set has delete clear keys
      values entries split trim replace match search test toString valueOf length size write read close
      on emit log then next`),
    mutators: words("push pop shift unshift splice reverse sort fill add set delete clear"),
    keepers: words("assign create freeze structuredClone cloneDeep resolve parse"),
    makers: words(
      "split slice splice concat map filter flat flatMap fill trim toSorted toReversed",
    ),
    fieldNames: words("sort reverse filter map find search min max keys values entries fill next"),
    deferrers:
      words(`setTimeout setInterval setImmediate requestAnimationFrame nextTick queueMicrotask
      addEventListener on once then catch finally question`),
  },
};
