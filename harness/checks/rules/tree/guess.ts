// Which member an object of unknown type may have: `x.sort()` is the student's only if theirs fits.
import type { Definition, Reference, Scope } from "../../../languages/syntax/outline.ts";
import { type Context, fits, indexing } from "./context.ts";
import { canEnd, followsLinks } from "./linked.ts";
import { outside, type Resolution, unknownType } from "./values.ts";

export function guess(reference: Reference, context: Context): Resolution {
  const { name } = reference;
  const { classes, outline } = context;
  const holder = outline.referenceIn(reference.of);
  const held = holder && context.resolve(holder);
  const variables = held && !held.isGuess ? held.definitions : [];
  const used = variables.flatMap((each) => [...(context.membersUsed.get(each) ?? [])]);
  outline.spend(classes.owners(name).size * (10 + used.length));
  const has = (owner: string, member: string): boolean =>
    classes.upward(owner, member).length > 0 || (member === indexing && has(owner, "[]"));
  const definitions = [...classes.owners(name)]
    .filter(([owner]) => used.every((member) => has(owner, member)))
    .flatMap(([, members]) => members)
    .filter((each) => fits(each, reference) && couldBeMeant(each, reference, variables, context));
  if (definitions.length > 0 || mayBeField(reference, context))
    return { definitions, others: [], isGuess: true };
  return { definitions: [], others: [outside("object", [unknownType, name])] };
}

export function mayBeField({ name, isCalled }: Reference, { outline, syntax }: Context): boolean {
  return (
    !isCalled && (outline.looseFields.has(name) || syntax.library.fieldNames?.has(name) === true)
  );
}

function couldBeMeant(
  member: Definition,
  reference: Reference,
  variables: Definition[],
  context: Context,
): boolean {
  if (!reference.call) return true;
  if (member.isStatic || member.kind === "class") return false;
  const isCommon = context.syntax.library.methods.has(reference.name);
  const values = member.values.flatMap((each) => context.valuesOf(each));
  if (values.length === 0) return !isCommon;
  return values.some((value) => {
    if (value.is !== "function") return value.is === "class";
    const method = value.scope;
    if (!takesCall(method, reference, context)) return false;
    if (reference.scope.nearest("function") !== method) return true;
    // In `sort(items) { items.sort() }` and `sort() { this.items.sort() }`, the list is what it works on.
    if (variables.some((each) => method.parameters.includes(each))) return false;
    return !isCommon || (canEnd(method) && followsLinks(method, context.syntax));
  });
}

function takesCall(method: Scope, { call }: Reference, { outline }: Context): boolean {
  const { fewestArguments, mostArguments, parameters } = method;
  if (!call?.args) return true;
  const keywords = call.args.flatMap((arg) => outline.keywords.get(arg) ?? []);
  const hasKeywords =
    !Number.isFinite(mostArguments) ||
    keywords.every((keyword) => parameters.some(({ name }) => name === keyword));
  return hasKeywords && call.args.length >= fewestArguments && call.args.length <= mostArguments;
}
