// Finds the definitions of a name, and of a member.
import type { Definition, Reference, Scope } from "../../../languages/syntax/outline.ts";
import type { Node } from "../../../languages/syntax/tree.ts";
import { type Context, fits } from "./context.ts";
import { guess, mayBeField } from "./guess.ts";
import type { Program } from "./read-program.ts";
import { type Outside, outside, type Resolution, unknownType, type Value } from "./values.ts";

const longestPath = 20;

const found = (definitions: Definition[]): Resolution => ({ definitions, others: [] });
const other = (...others: Value[]): Resolution => ({ definitions: [], others });

export function lookUpName(reference: Reference, context: Context): Resolution {
  const { name } = reference;
  const { membersSeen, prelude } = context.syntax;
  const offered: Value[] = [];
  let isLater = false;
  for (let scope: Scope | undefined = reference.scope; scope; scope = scope.parent) {
    const isSeen = scope.kind !== "class" || (membersSeen === "in the body" && !isLater);
    const definitions =
      scope.kind === "class" && membersSeen === "in methods"
        ? inClass(scope.name, reference, context)
        : visible(isSeen ? scope.definitions.get(name) : undefined, reference, isLater, context);
    if (definitions.length > 0) return found(definitions);
    const included = scope.kind === "class" ? other() : inIncluded(scope, reference, context);
    if (included.definitions.length > 0) return included;
    offered.push(...included.others);
    isLater ||= scope.kind === "function";
  }
  const owner = reference.isMethod && reference.scope.nearest("class");
  const overrides = owner ? context.classes.downward(owner.name, name) : [];
  if (overrides.length > 0) return found(overrides);
  if (prelude) offered.push(outside("wildcard", [...prelude, name]));
  return other(outside("name", [name]), ...offered);
}

function visible(
  definitions: Definition[] = [],
  reference: Reference,
  isLater: boolean,
  { outline }: Context,
): Definition[] {
  outline.spend(1 + 2 * definitions.length);
  const seen = definitions.filter((definition) => {
    const { from = 0, except, isSeenByFunctions, kind, values, at } = definition;
    if (!fits(definition, reference)) return false;
    if (at.source !== reference.at.source) return true;
    const isSet = reference.at.start >= from && !except?.holds(reference.at);
    if (isSet || !isLater || !isSeenByFunctions) return isSet;
    // A `sum = total(a)` at the end of a script is not the function that `total` calls.
    const value = outline.meaningOf(values[0])?.is ?? "";
    return !reference.call || kind !== "variable" || /^(scope|name|member)$/.test(value);
  });
  return seen.at(-1)?.hidesEarlier ? seen.slice(-1) : seen;
}

function inClass(
  owner: string,
  reference: Reference,
  context: Context,
  withOwn = true,
): Definition[] {
  const levels = context.classes
    .upward(owner, reference.name, { withOwn })
    .map((level) => level.filter((each) => fits(each, reference)))
    .filter(({ length }) => length > 0);
  const hasOverloads = context.syntax.hasOverloads && levels[0]?.[0]?.kind === "function";
  return hasOverloads ? levels.flat() : (levels[0] ?? []);
}

function inIncluded(
  scope: Scope,
  reference: Reference,
  context: Context,
  seen = new Set<Scope>(),
): Resolution {
  context.outline.spend(20 * scope.includes.length);
  const values = scope.includes.flatMap((each) => context.valuesOf(each));
  const results = values.map((value) => {
    if (value.is === "module") return inScopes(value.scopes, reference, context, seen);
    if (value.is !== "outside") return memberOf(value, reference, context);
    const inner = moduleAt([...value.path, reference.name], reference.at, context);
    return other(inner ?? outside("wildcard", [...value.path, reference.name]));
  });
  return merged(results);
}

function inScopes(
  scopes: Scope[],
  reference: Reference,
  context: Context,
  seen: Set<Scope>,
): Resolution {
  const all = scopes.flatMap((scope) => (scope.exports ? [scope.exports, scope] : scope));
  const offered: Value[] = [];
  for (const scope of all.filter((each) => !seen.has(each))) {
    seen.add(scope);
    context.outline.spend(1 + (scope.definitions.get(reference.name)?.length ?? 0));
    // The `from . import a` of a package's own file does not define what it imports.
    const definitions = (scope.definitions.get(reference.name) ?? []).filter(
      (each) =>
        fits(each, reference) && !(each.kind === "import" && each.except?.holds(reference.at)),
    );
    const result =
      definitions.length > 0 ? found(definitions) : inIncluded(scope, reference, context, seen);
    if (result.definitions.length > 0) return result;
    offered.push(...result.others);
  }
  return other(...offered);
}

/** The module of this path, if it is the student's. */
export function moduleAt(
  path: string[],
  at: Node,
  { outline, syntax, texts }: Program,
): Value | undefined {
  const isRoot = path.length === 1 && path[0] === syntax.ownRoot;
  const files = isRoot
    ? [...outline.files.keys()]
    : (syntax.findModule?.(path, at.source.path, texts) ?? []);
  const shared = syntax.hasFullNames && outline.packages.get(path.join("."));
  const scopes = shared ? [shared] : files.flatMap((file) => outline.files.get(file)?.scope ?? []);
  return scopes.length > 0 ? { is: "module", scopes, path, at } : undefined;
}

export function lookUpMember(reference: Reference, context: Context): Resolution {
  const results = context
    .valuesOf(reference.of)
    .map((value) => memberOf(value, reference, context));
  const result = merged(results);
  return result.definitions.length + result.others.length > 0 ? result : guess(reference, context);
}

// Where an object may be the student's or the library's, the doubt is in the student's favour.
function merged(results: Resolution[]): Resolution {
  const definitions = [...new Set(results.flatMap((each) => each.definitions))];
  return definitions.length > 0
    ? found(definitions)
    : other(...results.flatMap((each) => each.others));
}

function memberOf(value: Value, reference: Reference, context: Context): Resolution {
  const { name } = reference;
  switch (value.is) {
    case "function":
      return /^(call|apply|bind)$/.test(name) ? other(value) : other();
    case "module": {
      const result = inScopes(value.scopes, reference, context, new Set());
      if (result.definitions.length > 0) return result;
      const path = [...value.path, name];
      const inner = moduleAt(path, value.at, context);
      return inner ? other(inner) : other(...result.others, outside("wildcard", path));
    }
    case "outside":
      return memberOfOutside(value, reference, context);
    default: {
      const inherited = inClass(value.name, reference, context, value.is !== "super");
      if (inherited.length > 0) return found(inherited);
      if (value.is === "super") return other(outside("object", [unknownType, name]));
      const overrides = context.classes.downward(value.name, name);
      const isInherited =
        overrides.length === 0 && reference.call && context.classes.extendsOutside(value.name);
      return isInherited ? other(outside("object", [unknownType, name])) : found(overrides);
    }
  }
}

function memberOfOutside(
  { path, via }: Outside,
  reference: Reference,
  context: Context,
): Resolution {
  const type = path.at(-1) ?? "";
  const added = context.classes.isExtended(type) ? inClass(type, reference, context) : [];
  if (added.length > 0) return found(added);
  // As `sys.float_info.max` is.
  const isData =
    via === "object" || (via === "import" && path.length > 1 && !context.syntax.hasFullNames);
  if (isData && mayBeField(reference, context)) return other();
  const full = [...path.slice(-longestPath), reference.name].filter((part) => part !== "prototype");
  const isPackage = via === "import" || (via === "name" && context.syntax.hasFullNames);
  return other((isPackage && moduleAt(full, reference.at, context)) || outside(via, full));
}
