import type { Expression, Meaning } from "../../syntax/outline.ts";
import type { Outliner } from "../../syntax/outliner.ts";
import {
  breakReader,
  elementReader,
  instanceOf,
  plainString,
  readSelf,
  readSuper,
  readTyped,
  sameAs,
  skipNode,
} from "../../syntax/readers.ts";
import { type Reader, type Syntax, words } from "../../syntax/syntax.ts";
import { type Node, walk } from "../../syntax/tree.ts";
import { findNeighbours } from "./neighbours.ts";

function hasModifier(node: Node | undefined, word: string): boolean {
  return node?.child("modifiers")?.children.some(({ text }) => text === word) ?? false;
}

function namesIn(node: Node | undefined): Node[] {
  return node ? [...walk(node)].filter(({ type }) => type === "identifier") : [];
}

function typeOf(declaration: Node | undefined, declarator?: Node): Expression {
  const type = declaration?.get("type");
  if (declarator?.get("dimensions"))
    return { is: "builtin", type: `${type?.text}[]`, holds: instanceOf(type) };
  return type?.text === "var" ? undefined : instanceOf(type);
}

const readProgram: Reader = (node, out) => {
  const names = namesIn(node.child("package_declaration"));
  out.joinPackage(names.map(({ text }) => text).join("."));
};

function modulePath(path: string[], at: Node, out: Outliner): Meaning {
  const root: Meaning = { is: "module", path: path.slice(0, 1), at };
  return path.slice(1).reduce<Meaning>((of, name) => out.impliedMember(of, name, at), root);
}

const readImport: Reader = (node, out) => {
  const names = namesIn(node);
  const path = names.map(({ text }) => text);
  const value = out.import(node, path, modulePath(path, node, out));
  if (node.child("asterisk")) out.scope.includes.push(value);
  else out.define(names.at(-1), "import", { values: [value] });
  out.skip(node);
};

const readClass: Reader = (node, out) => {
  const bases = [node.get("superclass"), node.get("interfaces"), node.child("extends_interfaces")];
  out.keepHere(...bases);
  const where = out.scope.kind === "module" ? out.top : out.scope;
  const scope = out.openClass(node, node.get("name"), { scope: where });
  const types = bases.flatMap((each) => (each?.child("type_list") ?? each)?.named ?? []);
  scope.includes.push(...types);
  for (const each of node.get("parameters")?.named ?? []) {
    const [name, type] = [each.get("name"), typeOf(each)];
    out.define(name, "variable", { type });
    out.openFunction(each, name, { hasFixedName: true }).results.push(type);
    out.scope = scope;
  }
};

const readMethod: Reader = (node, out) => {
  const hasFixedName = !node.get("type") || hasModifier(node, "@Override");
  const isStatic = hasModifier(node, "static");
  const scope = out.openFunction(node, node.get("name"), { hasFixedName, isStatic });
  scope.results.push(typeOf(node));
  const list = node.get("parameters");
  for (const each of list?.type === "identifier" ? [list] : (list?.named ?? [])) {
    const spread = each.child("variable_declarator");
    const name = each.type === "identifier" ? each : (spread ?? each).get("name");
    out.parameter(each, name, spread ? "many" : "one", { type: typeOf(each, each) });
    out.skip(spread);
  }
};

const readDeclarator: Reader = (node, out) => {
  const { parent } = node;
  const isField = out.scope.kind === "class";
  const isInInterface = parent?.type === "constant_declaration";
  const isStatic = isInInterface || hasModifier(parent, "static");
  const global = isInInterface || hasModifier(parent, "final") ? "if changed" : "always";
  out.define(node.get("name"), "variable", {
    values: [node.get("value")],
    type: typeOf(parent, node),
    from: isField ? undefined : node.start,
    global: isStatic ? global : undefined,
  });
};

const readLocal: Reader = (node, out) => {
  const isPattern = /^(type_pattern|record_pattern_component)$/.test(node.type);
  const name = isPattern ? node.child("identifier") : node.get("name");
  const type = typeOf(node, node) ?? instanceOf(isPattern ? node.named[0] : node.get("right"));
  out.define(name, "variable", { type, from: node.start, except: node.get("value") });
};

const readCall: Reader = (node, out) => {
  const [object, name, args] = [node.get("object"), node.get("name"), node.get("arguments")?.named];
  if (!name) return;
  const of = object && (node.child("super") ?? object);
  const details = { isMethod: true };
  out.call(node, of ? out.member(undefined, of, name, details) : out.name(name, details), args);
  if (name.text === "toString" || object?.text === "String")
    out.mean(node, { is: "builtin", type: "String" });
  const text = plainString(args?.[0]);
  if (text && name.text === "forName") out.import(node, text.split("."));
  if (text && /^get(Declared)?Method$/.test(name.text))
    out.member(undefined, undefined, args?.[0], { name: text });
};

const readNew: Reader = (node, out) => {
  const [type, body] = [node.get("type"), node.child("class_body")];
  out.call(node, type, node.get("arguments")?.named);
  if (!body) return readTyped(node, out);
  out.keepHere(type, node.get("arguments"));
  const scope = out.open("class", node);
  scope.includes.push(type);
  out.same(node, instanceOf({ is: "scope", scope }));
};

const readMethodReference: Reader = (node, out) => {
  const [of, name] = node.named;
  out.member(node, of, node.child("new") ? undefined : (node.named.at(-1) ?? name), {
    isMethod: true,
  });
};

const readEnumConstant: Reader = (node, out) => {
  const self: Meaning = { is: "self", scope: out.scope };
  out.define(node.get("name"), "variable", { values: [self] });
  if (node.get("body")) out.open("class", node).includes.push(self);
};

// Overloads are told apart by the types of their arguments.
const readBinary: Reader = (node, out) => {
  const sides = [node.get("left"), node.get("right")];
  const text = sides.find((side) => side?.type === "string_literal");
  if (node.child("+", "-", "*", "/", "%")) out.same(node, ...(text ? [text] : sides));
  else if (node.child("==", "!=", "<", ">", "<=", ">=", "&&", "||"))
    out.mean(node, { is: "builtin", type: "boolean" });
};

// Java reads \u0073ort as sort.
function withPlainLetters(text: string): string {
  return text.replace(/\\\\|\\u+(00[\da-f]{2})/gi, (whole, code?: string) => {
    const letter = String.fromCharCode(Number.parseInt(code ?? "0", 16));
    return /\w/.test(letter) ? letter : whole;
  });
}

export const javaSyntax: Syntax = {
  prepare: (source) => ({ ...source, text: withPlainLetters(source.text) }),
  readers: {
    program: readProgram,
    "package_declaration module_declaration continue_statement": skipNode,
    import_declaration: readImport,
    [`class_declaration interface_declaration enum_declaration record_declaration
      annotation_type_declaration`]: readClass,
    [`method_declaration constructor_declaration compact_constructor_declaration lambda_expression
      annotation_type_element_declaration`]: readMethod,
    variable_declarator: readDeclarator,
    [`enhanced_for_statement catch_formal_parameter resource instanceof_expression type_pattern
      record_pattern_component`]: readLocal,
    enum_constant: readEnumConstant,
    type_parameter: (node, out) => out.define(node.child("type_identifier"), "variable"),
    "labeled_statement element_value_pair switch_label": (node, out) =>
      out.skip(node.children.find(({ type }) => type === "identifier")),
    "identifier type_identifier": (node, out) =>
      out.mean(node, out.name(node, { isMethod: false })),
    method_invocation: readCall,
    object_creation_expression: readNew,
    method_reference: readMethodReference,
    field_access(node, out) {
      const [object, field] = [node.get("object"), node.get("field")];
      if (field?.type === "this") out.same(node, instanceOf(object));
      else out.member(node, object, field, { isMethod: false });
    },
    "scoped_type_identifier scoped_identifier": (node, out) =>
      out.member(node, node.named[0], node.named.at(-1)),
    "integral_type floating_point_type boolean_type array_type": (node, out) =>
      out.mean(node, {
        is: "builtin",
        type: node.text.replace(/\s/g, ""),
        holds: instanceOf(node.get("element")),
      }),
    array_access: elementReader("array"),
    assignment_expression: (node, out) => out.assign(node, node.get("left"), node.get("right")),
    update_expression: (node, out) => out.assign(node, node.named[0]),
    cast_expression: readTyped,
    binary_expression: readBinary,
    ternary_expression: sameAs("consequence", "alternative"),
    this: readSelf,
    super: readSuper,
    break_statement: breakReader(
      ["for_statement", "enhanced_for_statement", "while_statement", "do_statement"],
      ["switch_expression"],
    ),
  },
  names: [],
  blocks: [
    ...["block", "for_statement", "enhanced_for_statement", "catch_clause", "switch_block"],
    "try_with_resources_statement",
  ],
  wrappers: ["parenthesized_expression", "generic_type"],
  literals: {
    string_literal: "String",
    character_literal: "char",
    decimal_integer_literal: "int",
    decimal_floating_point_literal: "double",
    true: "boolean",
    false: "boolean",
  },
  strings: ["string_literal", "character_literal"],
  interpolations: [],
  membersSeen: "in methods",
  hasOverloads: true,
  hasFullNames: true,
  hasShortModuleNames: true,
  prelude: ["java", "lang"],
  findNeighbours,
  hasTypes: true,
  library: {
    types: words("String StringBuilder"),
    methods: words(`add addAll get set put remove clear contains containsKey size isEmpty length
      indexOf sort reverse push pop peek poll offer iterator next hasNext equals hashCode toString
      compareTo compare clone append insert charAt substring close read write print println apply
      accept test run forEach map filter getName getKey getValue`),
    mutators: words(`add addAll set put putIfAbsent computeIfAbsent merge remove clear push pop poll
      offer append`),
    keepers: words("requireNonNull min max"),
    makers: words("stream toList subList keySet values entrySet toString split substring"),
    deferrers: words(
      "addActionListener setOnAction invokeLater runLater schedule submit execute Thread Timer",
    ),
  },
};
