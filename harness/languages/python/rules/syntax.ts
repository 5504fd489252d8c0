import type { Outliner } from "../../syntax/outliner.ts";
import {
  argumentsIn,
  instanceOf,
  memberReader,
  plainString,
  readReturn,
  readSuper,
  sameAs,
  skipNode,
} from "../../syntax/readers.ts";
import { type Reader, type Syntax, words } from "../../syntax/syntax.ts";
import { type Node, walk } from "../../syntax/tree.ts";
import { isNotebook } from "../notebook/read-cells.ts";
import { bind, bindTarget, placement, readOuterNames } from "./bindings.ts";
import { withContinuedLinesIndented } from "./continued-lines.ts";
import { findModule, modulePath, originalName, readImport, readImportFrom } from "./imports.ts";
import { notebookCode } from "./notebook.ts";

const readFunction: Reader = (node, out) => {
  const [name, parameters] = [node.get("name"), node.get("parameters")?.named ?? []];
  const decorators = node.parent?.type === "decorated_definition" ? node.parent.named : [];
  const isMarked = (pattern: RegExp): boolean =>
    decorators.some((each) => each.type === "decorator" && pattern.test(each.text));
  const isStatic = isMarked(/^@staticmethod/);
  const takesSelf = out.scope.kind === "class" && !isStatic;
  out.keepHere(...parameters.flatMap((each) => [each.get("value"), each.get("type")]));
  out.keepHere(node.get("return_type"));
  const hasFixedName = /^__\w+__$/.test(name?.text ?? "");
  const scope = out.openFunction(node, name, { ...placement(out, node), isStatic, hasFixedName });
  scope.isGetter = isMarked(/^@[\w.]*property\s*$/);
  scope.results.push(
    node.type === "lambda" ? node.get("body") : instanceOf(node.get("return_type")),
  );
  for (const [at, each] of parameters.entries()) {
    const inner = each.get("name") ?? (each.type === "typed_parameter" ? each.named[0] : each);
    const value = each.get("value");
    if (!inner || inner.type.endsWith("separator")) continue;
    if (inner.type.endsWith("splat_pattern")) out.parameter(each, inner.named[0], "many");
    else if (takesSelf && at === 0)
      out.define(inner, "variable", { values: [{ is: "self", scope }] });
    else {
      const details = { values: [value], type: instanceOf(each.get("type")) };
      out.parameter(each, inner, value ? "optional" : "one", details);
    }
  }
};

const readClass: Reader = (node, out) => {
  const bases = node.get("superclasses");
  out.keepHere(bases);
  out
    .openClass(node, node.get("name"), placement(out, node))
    .includes.push(...(bases?.named ?? []));
};

const readComprehension: Reader = (node, out) => {
  out.keepHere(node.child("for_in_clause")?.get("right"));
  out.open("block", node);
};

const readAssignment: Reader = (node, out) => {
  const [left, right, type] = [node.get("left"), node.get("right"), instanceOf(node.get("type"))];
  out.same(node, right);
  const isPairwise = left?.type === "pattern_list" && right?.type === "expression_list";
  if (!isPairwise) return bindTarget(out, left, node, right, { type });
  const values = right.named;
  for (const [at, part] of left.named.entries()) bindTarget(out, part, node, values[at]);
};

const readAugmented: Reader = (node, out) => {
  const left = node.get("left");
  if (left?.type === "identifier" && out.scope.kind === "function") bind(out, left, node);
  else out.assign(node, left);
};

const readFor: Reader = (node, out) =>
  bindTarget(out, node.get("left"), node, undefined, { except: node.get("right") });

const readForClause: Reader = (node, out) => {
  const details = { scope: out.scope, from: undefined, except: undefined };
  bindTarget(out, node.get("left"), node, undefined, details);
};

const readAs: Reader = (node, out) => {
  const target = node.get("alias") ?? node.named.at(-1);
  bindTarget(out, target, node);
};

// In a pattern, a name alone takes a value. With dots or brackets, it is used.
const readDottedName: Reader = (node, out) => {
  const [first, ...rest] = node.named;
  const isClass = node.parent?.type === "class_pattern";
  if (!first) return;
  if (rest.length === 0 && !isClass) return bind(out, first, node);
  rest.reduce((of, name) => out.name(name, { is: "member", of }), out.name(first));
};

const readSubscript: Reader = (node, out) => {
  const [of, key] = [node.get("value"), node.get("subscript")];
  const name = plainString(key);
  if (name && of?.text === "sys.modules") out.mean(node, out.import(node, modulePath(name)));
  else if (name && of && /^(__builtins__|vars\(builtins\)|builtins\.__dict__)$/.test(of.text))
    out.member(node, { is: "module", path: ["builtins"], at: node }, key, { name });
  else out.mean(node, { is: "element", of });
};

const readCall: Reader = (node, out) => {
  const [callee, list] = [node.get("function"), node.get("arguments")];
  const isGenerator = list?.type === "generator_expression";
  const args = isGenerator ? [list] : argumentsIn(list, "list_splat", "dictionary_splat");
  const call = out.call(node, callee, args);
  const [first, second] = args ?? [];
  const [name, text] = [originalName(callee, out), plainString(first?.get("value") ?? first)];
  if (/^(len|str|repr)$/.test(name) && first)
    out.call(node, out.impliedMember(first, `__${name}__`, node), []);
  out.mean(node, call);
  if (name === "super") readSuper(node, out);
  else if (/^(__import__|import_module)$/.test(name) && text)
    out.mean(node, out.import(node, modulePath(text)));
  else if (name === "getattr" && plainString(second))
    out.member(node, first, second, { name: plainString(second) });
  else if (name === "methodcaller" && text) out.member(undefined, undefined, first, { name: text });
  else if (/^(add_argument|add_option|namedtuple|setattr|SimpleNamespace|Namespace)$/.test(name))
    addFieldsNamedIn(list, out);
};

function addFieldsNamedIn(list: Node | undefined, { outline }: Outliner): void {
  for (const node of list ? walk(list, (each) => each.get("name")?.text !== "help") : []) {
    if (node.type !== "string_content" && node.field !== "name") continue;
    for (const word of node.text.match(/\w+/g) ?? []) outline.looseFields.add(word);
  }
}

// Only a plain name is sure to be the class: Optional[Node] and "Node" leave it open.
const readType: Reader = (node, out) => {
  const inner = node.named[0];
  const plain = inner?.type === "generic_type" ? inner.named[0] : inner;
  const isOpen = /^(Optional|Union|Any|Self|object|[A-Z])$/.test(plain?.text ?? "");
  if (plain?.type === "identifier" && !isOpen)
    out.mean(node, { is: "name", name: plain.text, at: plain, scope: out.scope });
  // The `set` of `seen: set[int]` is no use of it.
  if (node.parent?.type !== "type_alias_statement") out.skip(node);
};

export const pythonSyntax: Syntax = {
  prepare: (source) => (isNotebook(source.path) ? notebookCode(source) : source),
  repair: withContinuedLinesIndented,
  readers: {
    "function_definition lambda": readFunction,
    class_definition: readClass,
    "list_comprehension set_comprehension dictionary_comprehension generator_expression":
      readComprehension,
    import_statement: readImport,
    import_from_statement: readImportFrom,
    future_import_statement: skipNode,
    "global_statement nonlocal_statement": readOuterNames,
    assignment: readAssignment,
    augmented_assignment: readAugmented,
    named_expression: (node, out) => bindTarget(out, node.get("name"), node, node.get("value")),
    delete_statement: (node, out) => out.assign(node, node.named[0]),
    for_statement: readFor,
    for_in_clause: readForClause,
    as_pattern: readAs,
    dotted_name: readDottedName,
    splat_pattern: (node, out) => bind(out, node.named[0], node),
    keyword_argument(node, out) {
      out.skip(node.get("name"));
      out.same(node, node.get("value"));
      out.outline.keywords.set(node, node.get("name")?.text ?? "");
    },
    keyword_pattern: (node, out) => out.skip(node.named[0]),
    attribute: memberReader("object", "attribute"),
    subscript: readSubscript,
    call: readCall,
    // The grammar reads `print >> f, x` as Python 2, although it is also Python 3.
    print_statement: (node, out) => out.name(node.children[0] ?? node),
    // And `type(a).b = c` as the definition of a type.
    type_alias_statement(node, out) {
      if (node.get("left")?.text.startsWith("(")) out.name(node.children[0] ?? node);
    },
    type: readType,
    return_statement: readReturn,
    boolean_operator: sameAs("left", "right"),
    conditional_expression: (node, out) => out.same(node, node.named[0], node.named[2]),
  },
  names: ["identifier"],
  blocks: [],
  wrappers: ["parenthesized_expression", "await"],
  literals: {
    list: "list",
    list_comprehension: "list",
    dictionary: "dict",
    dictionary_comprehension: "dict",
    set: "set",
    set_comprehension: "set",
    tuple: "tuple",
    string: "str",
    integer: "int",
    float: "float",
    true: "bool",
    false: "bool",
  },
  strings: ["string"],
  interpolations: ["interpolation"],
  spelling: (name) => name.normalize("NFKC"),
  membersSeen: "in the body",
  constructorName: "__init__",
  prelude: ["builtins"],
  findModule,
  library: {
    types: words("list dict set tuple str int float bytes"),
    methods:
      words(`append appendleft extend insert remove pop popleft popitem clear index count sort
      reverse copy add discard update get setdefault keys values items union intersection difference
      join split strip replace find format lower upper startswith endswith encode decode read readline
      readlines write close flush seek put send start run search match __len__ __str__ __repr__`),
    mutators:
      words(`append appendleft extend insert remove pop popleft popitem clear sort reverse add
      discard update setdefault`),
    keepers: words("copy deepcopy choice heappop heappushpop next min max reduce cast load loads"),
    makers: words("split splitlines readlines tolist keys values items strip lower upper"),
    deferrers:
      words(`after after_idle bind connect call_later call_soon ontimer onkey onclick Thread
      Timer Button config configure add_command add_done_callback`),
    fieldNames: words(`abs all any bin dict dir filter hash id input int iter len list map max min
      next open ord pow print range reversed round set slice sorted str sum tuple type vars zip`),
  },
};
