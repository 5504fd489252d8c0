// What an expression may be, as far as that shows without running it. No value at all means "unknown".
import type { Definition, Expression, Scope } from "../../../languages/syntax/outline.ts";
import type { Node } from "../../../languages/syntax/tree.ts";

export type Value =
  | { is: "function"; scope: Scope }
  /** A class of the student's, an object of it, or such an object as its base classes see it. */
  | { is: "class" | "object" | "super"; name: string }
  | { is: "module"; scopes: Scope[]; path: string[]; at: Node }
  | Outside;

/** Something that the student has not written. */
export interface Outside {
  is: "outside";
  /** Its full name. For an object, that of its type or of what made it. */
  path: string[];
  /**
   * How the path is known: from an import, as one of the places that a wildcard import offers, as it
   * is written, or from an object's type.
   */
  via: "import" | "wildcard" | "name" | "object";
  /** The elements of an array whose type is declared. */
  holds?: Expression;
}

/** What a name or a member refers to. */
export interface Resolution {
  definitions: Definition[];
  /** What it is where no definition of the student's gives it. */
  others: Value[];
  /** The object is unknown, and the definitions are all the members that could be meant. */
  isGuess?: boolean;
}

export const unknownType = "?";

export function outside(via: Outside["via"], path: string[]): Outside {
  return { is: "outside", via, path };
}

export function typeNameOf(value: Value | undefined): string | undefined {
  if (value?.is === "object") return value.name;
  const name = value?.is === "outside" && value.via === "object" ? value.path.at(-1) : undefined;
  return name === unknownType ? undefined : name;
}

/** Few values tell as much as many, and keep the work bounded. */
export function distinct(values: readonly Value[]): Value[] {
  const keyOf = (value: Value): unknown => {
    if (value.is === "function") return value.scope;
    if (value.is === "module") return value.scopes[0];
    return value.is === "outside" ? `${value.via} ${value.path}` : `${value.is} ${value.name}`;
  };
  return [...new Map(values.map((value) => [keyOf(value), value])).values()].slice(0, 32);
}
