import type { Definition } from "../../syntax/outline.ts";
import type { Outliner } from "../../syntax/outliner.ts";
import { instanceOf, readSelf, sameAs, skipNode } from "../../syntax/readers.ts";
import { type Reader, type Syntax, words } from "../../syntax/syntax.ts";
import { type Node, walk } from "../../syntax/tree.ts";
import { readMacroCall, readTokens } from "./macros.ts";
import { findModule, ownRoot, readExternCrate, readMod, readUse, rootOf } from "./modules.ts";

const testsOnly = /^#\[\s*(test|cfg\(\s*test\s*\))\s*\]$/;

// A build leaves the student's own tests out, and so do the rules.
const dropTests: Reader = (node) => {
  let isTest = false;
  node.children = node.children.filter((child) => {
    const isAttribute = child.type === "attribute_item";
    const isDropped = isTest || (isAttribute && testsOnly.test(child.text));
    isTest = isDropped && isAttribute;
    return !isDropped;
  });
};

function bindPattern(out: Outliner, pattern: Node | undefined, details: Partial<Definition>): void {
  if (!pattern) return;
  const isUse = ({ field, type }: Node): boolean =>
    field === "type" || field === "condition" || type === "scoped_identifier";
  for (const node of walk(pattern, (each) => !isUse(each))) {
    // A capital starts the name of a constant or a variant, such as None.
    const isName = /^(shorthand_field_)?identifier$/.test(node.type) && !/^[A-Z]/.test(node.text);
    const whole = node === pattern ? details : { from: details.from };
    if (isName && !isUse(node)) out.define(node, "variable", { ...whole, hidesEarlier: true });
  }
}

const readFunction: Reader = (node, out) => {
  const parameters = node.get("parameters")?.named ?? [];
  const isMember = out.scope.kind === "class";
  const scope = out.openFunction(node, node.get("name"), {
    isStatic: isMember && !parameters.some(isSelf),
    hasFixedName: isMember && out.scope.node.get("trait") !== undefined,
  });
  scope.results.push(instanceOf(node.get("return_type")));
  for (const each of parameters.filter((parameter) => !isSelf(parameter))) {
    const pattern = each.get("pattern") ?? each;
    const name = pattern.type === "identifier" ? pattern : undefined;
    out.parameter(each, name, "one", { type: instanceOf(each.get("type")) });
    if (!name) bindPattern(out, pattern, {});
  }
};

function isSelf(parameter: Node): boolean {
  return parameter.child("self") !== undefined;
}

const readLet: Reader = (node, out) => {
  const value = node.get("value");
  const isWhole = node.type === "let_declaration";
  const details = isWhole ? { values: [value], type: instanceOf(node.get("type")) } : {};
  const from = node.type === "match_arm" ? node.start : (value ?? node).end;
  bindPattern(out, node.get("pattern"), { ...details, from });
};

const readImpl: Reader = (node, out) => {
  const type = node.get("type");
  const name =
    type && [...walk(type)].find((each) => /^(type_identifier|primitive_type)$/.test(each.type));
  out.keepHere(node.get("type_parameters"), node.get("trait"), type);
  out.open("class", node, name?.text).includes.push(node.get("trait"));
};

const readStatic: Reader = (node, out) => {
  const type = node.get("type");
  const canChange =
    node.child("mutable_specifier") ??
    /\b(Mutex|RwLock|RefCell|Cell|Atomic\w+)\b/.test(type?.text ?? "");
  const isGlobal = node.type === "static_item" && canChange;
  out.define(node.get("name"), "variable", {
    type: instanceOf(type),
    global: isGlobal ? "always" : undefined,
    // The block of `thread_local!` is no scope.
    scope: node.parent?.parent?.type === "token_tree" ? out.scope.parent : out.scope,
  });
};

const readPath: Reader = (node, out) => {
  const [path, name] = [node.get("path"), node.get("name")];
  if (!path) return out.same(node, name);
  if (!/^(crate|super|self)$/.test(path.type)) return void out.member(node, path, name);
  const value = out.member(node, rootOf(path, out), name);
  if (name) out.import(node, [ownRoot, name.text], value);
};

const readName: Reader = (node, out) => {
  if (node.text === "Self") readSelf(node, out);
  else out.mean(node, out.name(node));
};

const readGenericType: Reader = (node, out) => {
  const [type, inner] = [node.get("type"), node.get("type_arguments")?.named[0]];
  out.same(node, /^(Box|Rc|Arc)$/.test(type?.text ?? "") ? inner : type);
};

export const rustSyntax: Syntax = {
  readers: {
    "source_file declaration_list": dropTests,
    "attribute_item inner_attribute_item label lifetime token_tree_pattern": skipNode,
    use_declaration: readUse,
    extern_crate_declaration: readExternCrate,
    mod_item: readMod,
    "function_item function_signature_item closure_expression": readFunction,
    "let_declaration let_condition for_expression match_arm": readLet,
    "struct_item enum_item union_item trait_item"(node, out) {
      const scope = out.scope;
      out.open("block", node);
      out.keepHere(node.get("type_parameters"));
      out.openClass(node, node.get("name"), { scope });
    },
    impl_item: readImpl,
    "field_declaration enum_variant type_parameter const_parameter": (node, out) =>
      out.define(node.get("name"), "variable", { type: instanceOf(node.get("type")) }),
    type_item: (node, out) => out.define(node.get("name"), "class", { values: [node.get("type")] }),
    "static_item const_item": readStatic,
    macro_definition: (node, out) =>
      out.define(node.get("name"), "class", { name: `${node.get("name")?.text}!` }),
    macro_invocation: readMacroCall,
    "token_tree token_repetition": readTokens,
    "identifier type_identifier": readName,
    "scoped_identifier scoped_type_identifier": readPath,
    field_expression(node, out) {
      const isMethod = node.field === "function";
      // A method is always called, so nothing else can be the library's.
      if (isMethod) out.member(node, node.get("value"), node.get("field"), { isMethod });
      else {
        const field = out.impliedMember(node.get("value"), node.get("field")?.text ?? "", node);
        out.mean(node, { ...field, isMethod });
      }
    },
    call_expression: (node, out) =>
      out.call(node, node.get("function"), node.get("arguments")?.named),
    struct_expression: (node, out) => out.same(node, instanceOf(node.get("name"))),
    generic_function: sameAs("function"),
    generic_type: readGenericType,
    reference_type: sameAs("type"),
    "dynamic_type abstract_type": sameAs("trait"),
    reference_expression: sameAs("value"),
    self: readSelf,
  },
  names: [],
  blocks: [
    "block",
    "for_expression",
    "if_expression",
    "while_expression",
    "match_arm",
    "impl_item",
  ],
  wrappers: ["parenthesized_expression", "unary_expression"],
  literals: { array_type: "slice", array_expression: "slice", string_literal: "str" },
  strings: ["string_literal", "raw_string_literal", "char_literal"],
  interpolations: [],
  membersSeen: "nowhere",
  hasFullNames: true,
  hasShortModuleNames: true,
  ownRoot,
  findModule,
  hasTypes: true,
  library: {
    types: words("Vec slice str String Iterator"),
    mixins: words("slice str Iterator"),
    methods:
      words(`len is_empty push pop insert remove get contains iter iter_mut into_iter next map
      filter fold sum min max count sort reverse swap clear clone fmt eq cmp partial_cmp hash to_string
      take find first last peek read write drop add`),
    keepers: words("new from take replace min max"),
    makers: words("to_vec collect to_string iter iter_mut into_iter chars as_slice as_mut_slice"),
    deferrers: words("spawn"),
  },
};
