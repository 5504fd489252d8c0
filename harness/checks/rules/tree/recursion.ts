import type { Call, Reference, Scope } from "../../../languages/syntax/outline.ts";
import type { Node } from "../../../languages/syntax/tree.ts";
import { onCycles } from "./cycles.ts";
import { canEnd, followsLinks, isLink } from "./linked.ts";
import { chooseOverloads } from "./overloads.ts";
import type { Resolver } from "./resolver.ts";
import type { Site } from "./site.ts";

/** One function starts another. Without `isSure`, the code alone does not tell. */
interface Link {
  from: Scope;
  to: Scope;
  isSure: boolean;
  /** Absent where `to` is a lambda that `from` passes on. */
  call?: { at: Node; name: string };
}

const callsAtOnce =
  /^(map|filter|reduce|fold|sorted|sort|min|max|some|every|all|any|find|(flat|filter)_?[mM]ap|for_?[eE]ach|map_or|and_then|mapTo\w+|\w+Match|ifPresent)$/;

/** `sure` may count against a student, and `isPossible` for them. */
export function findRecursion(resolver: Resolver): { sure: Site[]; isPossible: boolean } {
  const { calls, references } = resolver.outline;
  const links = [
    ...calls.flatMap((call) => [...called(call, resolver), ...passedOn(call, resolver)]),
    ...references.flatMap((reference) => gotten(reference, resolver)),
  ];
  const sure = onCycles<Scope, Link>(links.filter(({ isSure }) => isSure)).flatMap(siteOf);
  return { sure, isPossible: onCycles(links).length > 0 };
}

function siteOf({ from, to, call }: Link): Site | [] {
  if (!call) return [];
  let caller: Scope | undefined = from;
  while (caller && caller !== to && !caller.name) caller = caller.parent?.nearest("function");
  const detail =
    caller === to
      ? `${call.name} calls itself`
      : `${call.name} leads back to ${caller?.name ?? "this function"}`;
  return { at: call.at, text: `uses recursion, which is not allowed: ${detail}` };
}

function called(call: Call, resolver: Resolver): Link[] {
  const from = call.scope.nearest("function");
  if (!from) return [];
  const reference = resolver.outline.referenceIn(call.callee);
  const functions = passesItself(call, from, resolver) ? [from] : resolver.functionsOf(call.callee);
  const { chosen, fitsPoorly } = resolver.syntax.hasOverloads
    ? chooseOverloads(functions, call.args, resolver)
    : { chosen: [functions], fitsPoorly: false };
  // Without a condition, a call of itself would never end. So it means another function, if it can.
  const mayMeanOther =
    chosen.length > 1 ||
    fitsPoorly ||
    (!resolver.syntax.hasOverloads && functions.length > 1 && from.parent?.kind === "class");
  const isGuess = reference && resolver.resolve(reference).isGuess;
  const targets = chosen
    .flat()
    .filter((to) => to !== from || isGuess || !mayMeanOther || canEnd(from));
  return linksTo(targets, from, reference, call.at, resolver).map((link) =>
    chosen.length > 1 ? { ...link, isSure: false } : link,
  );
}

/** `self(self, n - 1)`, with which a lambda does without a name. */
function passesItself(
  { callee, args: [first] = [] }: Call,
  from: Scope,
  { outline }: Resolver,
): boolean {
  const reference = outline.referenceIn(callee);
  return (
    reference?.is === "name" &&
    [from.parameters[0]?.name, first?.text].every((name) => name === reference.name)
  );
}

/** A property is called by its name alone. */
function gotten(reference: Reference, resolver: Resolver): Link[] {
  const from = reference.scope.nearest("function");
  if (!from || reference.is !== "member") return [];
  const { definitions } = resolver.resolve(reference);
  const getters = resolver.functionsIn(definitions).filter(({ isGetter }) => isGetter);
  return getters.length > 0 ? linksTo(getters, from, reference, reference.at, resolver) : [];
}

function linksTo(
  targets: Scope[],
  from: Scope,
  reference: Reference | undefined,
  at: Node,
  resolver: Resolver,
): Link[] {
  const link = (to: Scope, isSure: boolean): Link => {
    const name = to.name || (reference?.name ?? "this function");
    return { from, to, isSure, call: { at: reference?.at ?? at, name } };
  };
  if (!reference) return targets.map((to) => link(to, true));
  if (!resolver.resolve(reference).isGuess) {
    const overrides = overridesOf(reference, resolver).map((to) => link(to, false));
    // A field that holds several kinds of object need not hold this kind here.
    const isMixed = resolver.valuesOf(reference.of).length > 1 && from.name === reference.name;
    const isSure = !isMixed || followsLinks(from, resolver.syntax);
    return [...targets.map((to) => link(to, isSure)), ...overrides];
  }
  const verdict = judgeGuess(reference, from, resolver);
  return verdict === "no" ? [] : targets.map((to) => link(to, verdict === "sure"));
}

/** Whether a call on an object of unknown type means the student's method of that name. */
function judgeGuess(
  reference: Reference,
  from: Scope,
  resolver: Resolver,
): "sure" | "maybe" | "no" {
  const { syntax, classes, outline } = resolver;
  const isCommon = syntax.library.methods.has(reference.name);
  const isOnlyOne = classes.owners(reference.name).size === 1;
  const isLikely = followsLinks(from, syntax);
  // It may only pass the call on to another kind of object, as `self.socket.send()` in `send` does.
  if (from.name === reference.name) {
    const holder = outline.referenceIn(reference.of);
    if (!canEnd(from)) return isOnlyOne || isCommon ? "no" : "maybe";
    if (isOnlyOne && holder?.is === "member" && isLink(holder.name)) return "sure";
  }
  return isOnlyOne && isLikely && !isCommon ? "sure" : "maybe";
}

function overridesOf(reference: Reference, resolver: Resolver): Scope[] {
  const self = { is: "self", scope: reference.scope } as const;
  const isImplicit = reference.is === "name" && resolver.syntax.membersSeen === "in methods";
  const overrides = resolver
    .valuesOf(isImplicit ? self : reference.of)
    .flatMap((value) =>
      value.is === "object" ? resolver.classes.downward(value.name, reference.name) : [],
    );
  const functions = resolver.functionsIn(overrides);
  if (!resolver.syntax.hasOverloads) return functions;
  const count = reference.call?.args?.length;
  return functions.filter(({ parameters }) => count === undefined || parameters.length === count);
}

function passedOn({ callee, args = [], scope }: Call, resolver: Resolver): Link[] {
  const from = scope.nearest("function");
  const { outline, syntax } = resolver;
  const name = outline.referenceIn(callee)?.name ?? "";
  if (!from) return [];
  // `setTimeout(tick)` inside `tick` runs it again, but not inside itself.
  const isDeferred = syntax.library.deferrers?.has(name) === true;
  return args.flatMap((arg): Link[] => {
    const meaning = outline.meaningOf(arg);
    if (meaning?.is === "scope") return [{ from, to: meaning.scope, isSure: !isDeferred }];
    const reference = outline.referenceIn(arg);
    if (!reference || !(isDeferred || callsAtOnce.test(name))) return [];
    const values = resolver.valuesOf(arg);
    const targets = values.flatMap((value) => (value.is === "function" ? value.scope : []));
    const isSure = !isDeferred && targets.length === 1;
    return linksTo(targets, from, reference, arg, resolver).map((link) => ({
      ...link,
      isSure: link.isSure && isSure,
    }));
  });
}
