import type { Scope } from "../../../languages/syntax/outline.ts";
import type { Node } from "../../../languages/syntax/tree.ts";
import { groupsOf, sumOf } from "../../../support/collections.ts";
import type { Resolver } from "./resolver.ts";
import { typeNameOf, type Value } from "./values.ts";

const numeric = /\b(int|long|short|char|byte|float|double|bool|size_t|unsigned)\b/;
// The type of `n + "!"` or `n * 0.5`, the strongest first.
const dominant = ["String", "string", "double", "float", "long"];
const [converts, differs, impossible] = [2, 100, Number.POSITIVE_INFINITY];

/** The overloads that fit a call best. Each is a list, as a prototype and its body are two functions. */
export function chooseOverloads(
  functions: Scope[],
  args: Node[] | undefined,
  resolver: Resolver,
): { chosen: Scope[][]; fitsPoorly: boolean } {
  if (functions.length === 0) return { chosen: [], fitsPoorly: false };
  const typesOf = ({ parameters }: Scope): (Value | undefined)[] =>
    parameters.map(({ type }) => resolver.valuesOf(type)[0]);
  const given = (args ?? []).map((arg) => typeOf(arg, resolver));
  const ranked = groupsOf(
    functions,
    (each) => `${each.mostArguments} ${typesOf(each).map(typeNameOf)}`,
  )
    .filter((same) => same.some((each) => takes(each, args)))
    .map((same) => {
      const [first] = same;
      const misfit = sumOf([...typesOf(first).entries()], ([at, type]) =>
        misfitOf(given[at], type),
      );
      // A method hides the one that it overrides.
      const nearest = same.filter((each) => ownerOf(each) === ownerOf(first));
      return { nearest, rank: misfit + Number(!Number.isFinite(first.mostArguments)) };
    });
  const least = Math.min(...ranked.map(({ rank }) => rank));
  const best = ranked.filter(({ rank }) => rank === least && rank !== impossible);
  return { chosen: best.map(({ nearest }) => nearest), fitsPoorly: least >= differs };
}

function takes({ fewestArguments, mostArguments }: Scope, args: Node[] | undefined): boolean {
  return !args || (args.length >= fewestArguments && args.length <= mostArguments);
}

function ownerOf({ parent }: Scope): string | undefined {
  return parent?.nearest("class")?.name;
}

function typeOf(arg: Node, resolver: Resolver): Value | undefined {
  const meaning = resolver.outline.meaningOf(arg);
  // A library's function does not tell its type, and 0 is also a pointer.
  if (
    arg.text === "0" ||
    (meaning?.is === "call" && resolver.functionsOf(meaning.callee).length === 0)
  )
    return undefined;
  const values = resolver.valuesOf(arg);
  const mixed = meaning?.is === "either" ? dominant : [];
  return (
    mixed.flatMap((name) => values.filter((each) => typeNameOf(each) === name))[0] ?? values[0]
  );
}

function misfitOf(given: Value | undefined, declared: Value | undefined): number {
  const [from, to] = [typeNameOf(given), typeNameOf(declared)];
  if (!from || !to || from === to) return 0;
  if (!numeric.test(from)) return differs;
  if (numeric.test(to)) return converts;
  return declared?.is === "object" ? impossible : differs;
}
