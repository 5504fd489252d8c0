import type { Expression, Scope } from "../../syntax/outline.ts";
import type { Outliner } from "../../syntax/outliner.ts";
import { memberReader, readReturn, readSelf, sameAs } from "../../syntax/readers.ts";
import { type Reader, type Syntax, words } from "../../syntax/syntax.ts";
import type { Node } from "../../syntax/tree.ts";
import { defineAlias, findModule, makesLambda, readCall, useByName } from "./calls.ts";

const ownGlobal = /^\$(?!std(in|out|err)$|(VERBOSE|DEBUG|LOAD_PATH|PROGRAM_NAME|_)$)[a-z_]/i;

// Methods and constants are known to all files. Local variables end at each `def` and `class`.
function sharedScope({ scope, top }: Outliner): Scope {
  return scope.nearest("class") ?? top;
}

function isLocal(name: string, out: Outliner): boolean {
  for (let scope: Scope | undefined = out.scope; scope; scope = scope.parent) {
    if (scope.definitions.get(name)?.some(({ kind }) => kind === "variable")) return true;
    if (/^(method|singleton_method|class|module)$/.test(scope.node.type)) break;
  }
  return false;
}

const readIdentifier: Reader = (node, out) => {
  if (isLocal(node.text, out)) out.mean(node, out.name(node, { isMethod: false }));
  else out.call(node, out.name(node, { isMethod: true }), []);
};

const readMethod: Reader = (node, out) => {
  const name = node.get("name");
  const scope = out.openFunction(node, name, {
    scope: sharedScope(out),
    isStatic: node.type === "singleton_method" || node.above("singleton_class") !== undefined,
    hasFixedName: /^(\W+|initialize|to_s|inspect|hash|eql\?|each)$/.test(name?.text ?? ""),
  });
  const body = node.get("body");
  scope.results.push(body?.type === "body_statement" ? body.named.at(-1) : body);
};

const readBlock: Reader = (node, out) => {
  out.branch();
  if (node.parent?.type !== "call" || !makesLambda(node.parent))
    return void out.open("block", node);
  out.found("lambda", node);
  out.openFunction(node);
};

const readParameters: Reader = (node, out) => {
  for (const each of node.named) {
    const [name, value] = [each.type === "identifier" ? each : each.get("name"), each.get("value")];
    if (each.type === "destructured_parameter") readParameters(each, out);
    else if (each.type === "block_parameter") out.define(name, "variable");
    else {
      const takes = /splat|forward|keyword/.test(each.type) ? "many" : value ? "optional" : "one";
      out.parameter(each, name, takes, { values: [value] });
    }
  }
};

const readClass: Reader = (node, out) => {
  const [name, base] = [node.get("name"), node.get("superclass")];
  out.keepHere(base);
  const scope = out.openClass(node, name?.get("name") ?? name, { scope: out.top });
  scope.includes.push(base?.named[0]);
  const outer = scope.parent?.nearest("class");
  if (outer) out.define(name, "class", { scope: outer, values: [node] });
};

function bindTarget(out: Outliner, target: Node | undefined, value?: Expression): void {
  if (!target) return;
  const { type } = target;
  const values = [value];
  if (type === "identifier" && !isLocal(target.text, out))
    out.define(target, "variable", { values });
  else if (type === "constant")
    out.define(target, "variable", { scope: sharedScope(out), values, global: "if changed" });
  else if (type === "global_variable" && ownGlobal.test(target.text))
    out.define(target, "variable", { scope: out.top, values, global: "always" });
  else if (/^(\w+_assignment|left_assignment_list|exception_variable)$/.test(type))
    for (const part of target.named) bindTarget(out, part);
  else out.assign(target, target, value ?? { is: "either", of: [] });
}

const readAssignment: Reader = (node, out) => {
  const [left, right] = [node.get("left"), node.get("right")];
  out.same(node, right);
  const isPairwise =
    left?.type === "left_assignment_list" && right?.type === "right_assignment_list";
  if (!isPairwise) return bindTarget(out, left, right);
  const values = right.named;
  for (const [at, part] of left.named.entries()) bindTarget(out, part, values[at]);
};

const readPattern: Reader = (node, out) => {
  const isBareKey = node.type === "keyword_pattern" && !node.get("value");
  if (isBareKey) out.define(node.get("key"), "variable");
  for (const part of node.named) {
    const isBound =
      part.type === "identifier" &&
      (part.field !== "value" || (/pattern$/.test(node.type) && !/^(match|test)_/.test(node.type)));
    if (isBound || part.type.endsWith("splat_parameter"))
      out.define(part.get("name") ?? part, "variable");
  }
};

const readBinary: Reader = (node, out) => {
  const [left, operator] = [node.get("left"), node.get("operator")];
  if (operator?.type === "<<")
    out.call(node, out.impliedMember(left, "<<", node), node.all("right"));
  else if (operator?.type === "||") sameAs("left", "right")(node, out);
  else if (operator?.type === "=~" && left?.type === "regex")
    for (const [, name] of left.text.matchAll(/\(\?<(\w+)>/g))
      out.define(operator, "variable", { name });
};

export const rubySyntax: Syntax = {
  readers: {
    program: (_, out) => out.joinPackage(""),
    identifier: readIdentifier,
    "method singleton_method": readMethod,
    lambda: (node, out) => out.openFunction(node),
    "block do_block": readBlock,
    "method_parameters block_parameters lambda_parameters": readParameters,
    "class module": readClass,
    "assignment operator_assignment": readAssignment,
    exception_variable: (node, out) => bindTarget(out, node),
    for: (node, out) => bindTarget(out, node.get("pattern")),
    [`in_clause array_pattern find_pattern hash_pattern keyword_pattern as_pattern match_pattern
      test_pattern`]: readPattern,
    call: readCall,
    block_argument(node, out) {
      out.branch();
      useByName(node.child("simple_symbol"), undefined, out);
    },
    alias: (node, out) => defineAlias(node.get("name"), node.get("alias"), out),
    scope_resolution(node, out) {
      if (node.get("scope")) memberReader("scope", "name")(node, out);
      else sameAs("name")(node, out);
    },
    "instance_variable class_variable": (node, out) =>
      out.mean(node, out.impliedMember({ is: "self", scope: out.scope }, node.text, node)),
    element_reference(node, out) {
      // A lambda can be called as `f[1]`.
      out.call(node, node.get("object"), undefined);
      out.mean(node, { is: "element", of: node.get("object") });
    },
    binary: readBinary,
    self: readSelf,
    return: readReturn,
    conditional: sameAs("consequence", "alternative"),
    "rescue rescue_modifier": (node, out) => out.found("try", node.child("rescue") ?? node),
  },
  names: ["constant", "global_variable"],
  blocks: [],
  wrappers: ["parenthesized_statements", "argument_list"],
  literals: {
    array: "Array",
    string_array: "Array",
    symbol_array: "Array",
    hash: "Hash",
    string: "String",
    range: "Range",
    integer: "Integer",
    float: "Float",
  },
  strings: [
    ...["string", "heredoc_body", "regex", "subshell", "string_array", "symbol_array"],
    ...["delimited_symbol", "uninterpreted"],
  ],
  interpolations: ["interpolation"],
  membersSeen: "in methods",
  constructorName: "initialize",
  prelude: ["Kernel"],
  findModule,
  library: {
    types: words("Array Hash String Range Integer Float Enumerable"),
    mixins: words("Enumerable"),
    methods: words(`each map select reject find reduce inject sum min max sort sort! sort_by reverse
      push pop shift unshift insert delete clear size length count first last empty? include? index
      keys values fetch merge add join split to_s to_a to_i to_h inspect hash dup call next succ read
      write close puts print flatten any? all? eql?`),
    mutators: words(
      "<< push append pop shift unshift insert delete clear concat store add merge! sort!",
    ),
    keepers: words("load"),
    makers: words("split chars lines to_a to_s map select reject sort sort_by keys values flatten"),
  },
};
