import type { Definition, Expression, Scope } from "../../../languages/syntax/outline.ts";
import type { Node } from "../../../languages/syntax/tree.ts";
import type { Resolver } from "./resolver.ts";
import { notAllowed, type Site } from "./site.ts";
import { typeNameOf } from "./values.ts";

interface Change {
  variable: Definition;
  at: Node;
  scope: Scope;
}

// `add` changes a set, and not a BigInteger.
const collection = /list|set|map|dict|deque|queue|stack|array|hash|vector|counter|builder|buffer/i;

export function findGlobals(resolver: Resolver): Site[] {
  const { definitions, constructs } = resolver.outline;
  const changes = changesIn(resolver);
  const site = (verb: string, name: string, at: Node): Site =>
    notAllowed(at, `${verb} the global variable ${name}`);
  return [
    ...definitions
      .filter(({ global }) => global === "always")
      .map(({ name, at }) => site("has", name, at)),
    ...constructs
      .filter(({ construct }) => construct === "global")
      .map(({ at }) => site("uses", at.text, at)),
    ...undeclared(resolver).map((at) => site("sets", at.text, at)),
    ...changes
      .filter(({ scope }) => scope.nearest("function"))
      .map(({ variable, at }) => site("changes", variable.name, at)),
    ...readsOfChanging(changes, resolver).map((at) => site("reads", at.text, at)),
  ];
}

function undeclared({ outline, syntax, resolve }: Resolver): Node[] {
  if (!syntax.hasImplicitGlobals) return [];
  return outline.assignments.flatMap(({ target }) => {
    const reference = outline.referenceIn(target);
    return reference?.is === "name" && resolve(reference).definitions.length === 0
      ? reference.at
      : [];
  });
}

function changesIn(resolver: Resolver): Change[] {
  const { outline, syntax } = resolver;
  const mutations = outline.calls.flatMap(({ callee, at, scope }) => {
    const { name = "", of } = outline.referenceIn(callee) ?? {};
    if (!syntax.library.mutators?.has(name)) return [];
    const holder = outline.meaningOf(of);
    const values = resolver.valuesOf(holder?.is === "element" ? holder.of : of);
    const isCollection = values.some((value) => collection.test(typeNameOf(value) ?? ""));
    return isCollection ? { target: { is: "element", of } as const, at, scope } : [];
  });
  return [...outline.assignments, ...mutations].flatMap(({ target, at, scope }) =>
    changedBy(target, resolver).map((variable) => ({ variable, at, scope })),
  );
}

/** `a.b[i] = 0` changes `b`, and so also `a`. */
function changedBy(target: Expression, resolver: Resolver): Definition[] {
  const { outline } = resolver;
  const whole = outline.meaningOf(target);
  for (let part = whole; part && "is" in part; ) {
    const reference = outline.referenceIn(part);
    const { definitions = [], isGuess } = reference ? resolver.resolve(reference) : {};
    const variable = definitions.find(
      ({ global }) => global === "if changed" || (global === "if set" && part === whole),
    );
    const isModule = variable && outline.meaningOf(variable.values[0])?.is === "module";
    if (variable && !isGuess && !isModule) return [variable];
    part = part.is === "element" || part.is === "member" ? outline.meaningOf(part.of) : undefined;
  }
  return [];
}

/** Where a function reads a variable that the top-level code changes. A name in capitals is being set up. */
function readsOfChanging(changes: Change[], { outline, resolve }: Resolver): Node[] {
  const changing = new Set(
    changes.flatMap(({ variable, scope }) => (scope.nearest("function") ? [] : variable)),
  );
  const loops = new Set(
    outline.constructs.flatMap(({ construct, at }) => (/^(for|while)$/.test(construct) ? at : [])),
  );
  const isInLoop = ({ at }: Definition): boolean => {
    let node = at.parent;
    while (node && !loops.has(node)) node = node.parent;
    return node !== undefined;
  };
  return outline.references.flatMap((reference) => {
    if (!reference.scope.nearest("function") || !/\p{Ll}/u.test(reference.name)) return [];
    const { definitions, isGuess } = resolve(reference);
    const variables = definitions.filter(({ global }) => global === "if changed");
    const changes =
      variables.length > 1 || variables.some((each) => changing.has(each) || isInLoop(each));
    return changes && !isGuess && !reference.call ? reference.at : [];
  });
}
