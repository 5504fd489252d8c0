import type { Definition, Expression, Scope } from "../../syntax/outline.ts";
import type { Outliner } from "../../syntax/outliner.ts";
import { instanceOf } from "../../syntax/readers.ts";
import type { Reader } from "../../syntax/syntax.ts";
import type { Node } from "../../syntax/tree.ts";

/** A declarator taken apart. */
interface Declared {
  name?: Node;
  /** The classes and namespaces before the name. */
  owners: string[];
  /** Present if it declares a function, and not a pointer to one. */
  parameters?: Node;
  /** The pointer that the name itself is, or is an array of. */
  pointer?: Node;
}

function declared(declarator: Node | undefined): Declared {
  const found: Declared = { owners: [] };
  let node = declarator;
  while (
    node &&
    /declarator$|^qualified_identifier$|^template_(function|method)$/.test(node.type)
  ) {
    if (node.type === "structured_binding_declarator") break;
    if (node.type === "function_declarator") found.parameters = node.get("parameters");
    if (node.type === "pointer_declarator") [found.pointer, found.parameters] = [node, undefined];
    const owner = node.get("scope");
    if (owner) found.owners.push((owner.get("name") ?? owner).text);
    node = node.get("declarator") ?? node.get("name") ?? node.named.at(-1);
  }
  return { ...found, name: node };
}

function hasWord(node: Node | undefined, word: RegExp): boolean {
  const isWord = ({ type, text }: Node): boolean =>
    /qualifier$|^storage/.test(type) && word.test(text);
  return node?.children.some(isWord) ?? false;
}

function typeOf(declaration: Node): Expression {
  const type = declaration.get("type");
  return type?.type === "placeholder_type_specifier" ? undefined : instanceOf(type);
}

/** What is not `static` is shared with the other files. */
export function declaringScope(out: Outliner, node: Node): Scope {
  let { scope } = out;
  if (scope.node.type === "template_declaration") scope = scope.parent ?? scope;
  const { name } = declared(node.get("declarator"));
  const isStatic = hasWord(node, /^static$/) || scope.definitions.has(name?.text ?? "");
  const isFile = scope.kind === "module" && !node.above("namespace_definition")?.get("name");
  return isFile && !isStatic ? out.top : scope;
}

export const readFunction: Reader = (node, out) => {
  const { name, owners, parameters } = declared(node.get("declarator"));
  const owner = owners.at(-1);
  const namespace = owner && out.outline.packages.get(owner);
  if (namespace) out.scope = namespace;
  const scope = owner && !namespace ? out.open("class", node, owner) : declaringScope(out, node);
  out.openFunction(node, name, { scope }).results.push(typeOf(node));
  readParameters(parameters, out);
};

export const readLambda: Reader = (node, out) => {
  out.openFunction(node);
  readParameters(node.get("declarator")?.get("parameters"), out);
};

function readParameters(list: Node | undefined, out: Outliner): void {
  for (const each of list?.children ?? []) {
    if (each.text === "void" || (!each.isNamed && each.type !== "...")) continue;
    const name = each.type === "identifier" ? each : declared(each.get("declarator")).name;
    const isMany = each.type === "..." || each.type.startsWith("variadic");
    const takes = isMany ? "many" : each.get("default_value") ? "optional" : "one";
    out.parameter(each, name, takes, { type: typeOf(each) });
  }
}

export const readDeclaration: Reader = (node, out) => {
  const outer = out.scope;
  const scope = declaringScope(out, node);
  const isLocal = scope.kind === "function" || scope.kind === "block";
  for (const declarator of node.all("declarator")) {
    const { name, parameters, pointer, owners } = declared(declarator);
    // In a function, `Box b(n)` makes an object.
    const isFunction =
      parameters &&
      !(
        isLocal &&
        parameters.named.some(
          (each) => each.named.length === 1 && each.named[0]?.type === "type_identifier",
        )
      );
    if (isFunction) {
      // A prototype has the default arguments, and tells which overloads there are.
      out.openFunction(declarator, name, { scope: isLocal ? out.top : scope });
      readParameters(parameters, out);
      out.scope = outer;
      continue;
    }
    const names = name?.type === "structured_binding_declarator" ? name.named : [name];
    // A static member is counted where its class declares it.
    const global = isLocal || owners.length > 0 ? undefined : globalKind(node, scope, pointer);
    const details = {
      scope,
      type: typeOf(node),
      global,
      from: isLocal ? declarator.start : undefined,
    };
    for (const each of names)
      out.define(each, "variable", { ...details, values: [declarator.get("value")] });
  }
};

function globalKind(node: Node, scope: Scope, pointer: Node | undefined): Definition["global"] {
  if (scope.kind === "class" && !hasWord(node, /^static$/)) return undefined;
  if (hasWord(node, /^extern$/) && !node.child("init_declarator")) return undefined;
  if (hasWord(node, /^constexpr$/) || hasWord(pointer, /^const$/)) return undefined;
  if (!hasWord(node, /^const$/)) return "always";
  // `const char *name = "x"` is how most people write a constant string.
  return pointer ? "if set" : undefined;
}

export const readTypedef: Reader = (node, out) => {
  const details = { scope: declaringScope(out, node), values: [node.get("type")] };
  out.define(node.get("name") ?? declared(node.get("declarator")).name, "class", details);
};
