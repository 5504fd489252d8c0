// mustNotUse and mustNotImport.
import type { Definition, Reference } from "../../../languages/syntax/outline.ts";
import type { Syntax } from "../../../languages/syntax/syntax.ts";
import type { Resolver } from "./resolver.ts";
import { notAllowed, type Site } from "./site.ts";
import { type Outside, unknownType, type Value } from "./values.ts";

/** "Arrays.sort", "std::cmp::max", "Array#sort" and "container/heap" are all paths. */
export function partsOfName(name: string): string[] {
  const parts = name.replace(/^node:/, "").split(/[./#:]+/);
  return parts.filter((part) => !/^(|prototype|\*)$/.test(part));
}

export function forbiddenUses(resolver: Resolver, names: readonly string[]): Site[] {
  if (names.length === 0) return [];
  const { outline, syntax } = resolver;
  const wanted = names.map((name) => ({ name, parts: partsOfName(name) }));
  const isSet = new Set(
    outline.assignments.flatMap(
      ({ target, value }) => (value && outline.referenceIn(target)) ?? [],
    ),
  );
  return outline.references.flatMap((reference) => {
    const used = isSet.has(reference) ? [] : outsideOf(reference, resolver);
    const match = wanted.find(({ parts }) => used.some((each) => isUse(each, parts, syntax)));
    return match ? notAllowed(reference.at, `uses ${match.name}`) : [];
  });
}

/** What the reference takes from outside. The `f` of `f = sorted` does not: the use is `sorted`. */
function outsideOf(reference: Reference, resolver: Resolver): Outside[] {
  const { definitions, others } = resolver.resolve(reference);
  const isImport = ({ kind, values }: Definition): boolean =>
    kind === "import" || resolver.outline.meaningOf(values[0])?.is === "module";
  const imported = definitions
    .filter(isImport)
    .flatMap((each) => resolver.valuesOfDefinition(each));
  return [...others, ...imported.filter((each) => !isObject(each))].filter(
    (each) => each.is === "outside",
  );
}

function isObject(value: Value): boolean {
  return value.is === "outside" && value.via === "object";
}

function isUse({ path, via }: Outside, wanted: string[], { library, hasTypes }: Syntax): boolean {
  const starts = startsOf(wanted, path);
  if (via === "import" ? starts.length > 0 : starts.includes(path.length - wanted.length))
    return true;
  const [[type = "", method], [actual = "", used]] = [wanted.slice(-2), path.slice(-2)];
  if (via !== "object" || !method || (used !== method && used !== `${method}!`)) return false;
  // An ArrayList is a List.
  if (actual.endsWith(type)) return true;
  if (!library.types?.has(type)) return false;
  if (library.mixins?.has(type) || library.mixins?.has(actual)) return true;
  return hasTypes ? actual === unknownType : !library.types.has(actual);
}

/** Each index at which `wanted` stands in `path`. `println` covers `println!`, and `sort` `sort!`. */
function startsOf(wanted: string[], path: string[]): number[] {
  const isSame = (part: string, other?: string): boolean => other === part || other === `${part}!`;
  return [...path.keys()].filter((start) =>
    wanted.every((part, at) => isSame(part, path[start + at])),
  );
}

export function forbiddenImports(resolver: Resolver, names: readonly string[]): Site[] {
  if (names.length === 0) return [];
  const { outline, syntax } = resolver;
  const wanted = names.map((name) => ({ name, parts: partsOfName(name) }));
  const startsIn = (parts: string[], path: string[]): number[] =>
    startsOf(parts, path).filter((start) => start === 0 || syntax.hasShortModuleNames);
  const imported = new Set<string>();
  const imports = outline.imports.flatMap(({ path, at, value }) => {
    // A file of the student's cannot take the place of every library's module, so its name is no excuse.
    const mayBeOwn = path[0]?.startsWith(".") || syntax.hasShortModuleNames;
    if (mayBeOwn && resolver.valuesOf(value).some(({ is }) => is !== "outside")) return [];
    const match = wanted.find(({ parts }) => startsIn(parts, path.flatMap(partsOfName)).length > 0);
    if (match) imported.add(match.name);
    return match ? notAllowed(at, `imports ${match.name}`) : [];
  });
  const others = wanted.filter(({ name }) => !imported.has(name));
  const uses = outline.references.flatMap((reference) => {
    const match = others.find(({ parts }) =>
      outsideOf(reference, resolver).some(({ path, via }) => {
        const starts = startsIn(parts, path);
        if (via === "wildcard")
          return (
            starts.includes(path.length - parts.length) &&
            (parts.length > 1 || /^[A-Z]/.test(reference.name))
          );
        const isFullName = via === "name" && syntax.hasFullNames && path.length > 1;
        return (via === "import" || isFullName) && starts.length > 0;
      }),
    );
    return match ? notAllowed(reference.at, `uses ${match.name}`) : [];
  });
  return [...imports, ...uses];
}
