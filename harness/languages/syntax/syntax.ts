import type { Outliner } from "./outliner.ts";
import type { Node, Source } from "./tree.ts";

export type Reader = (node: Node, out: Outliner) => void;

/** The student's files in one language, by path. */
export type Texts = ReadonlyMap<string, { readonly text: string }>;

/** How to make an outline of one language's trees, and how its names work. */
export interface Syntax {
  /** What the grammar is to read, where that is not the file's text. */
  prepare?(written: Source): Source;
  /** Says the same on the same lines, in a way that the grammar may read where it failed. */
  repair?(text: string): string;
  /** By the type of node. A key may list several, with spaces between. */
  readers: Record<string, Reader>;
  /** The types of the nodes that use a name, unless a reader has taken them. */
  names: string[];
  /** The types of the nodes that open a scope and do no more. */
  blocks: string[];
  /** The types of the nodes that have the value of their first child, such as brackets. */
  wrappers: string[];
  /** For a type of node, the built-in type of its value. */
  literals: Record<string, string>;
  /** The types of the nodes that hold text, and of those in them that hold code again. */
  strings: string[];
  interpolations: string[];
  /** The one spelling of names that the language takes for the same. */
  spelling?(name: string): string;

  /** Where a class's members are known by their name alone. */
  membersSeen: "in methods" | "in the body" | "nowhere";
  /** A constructor's name. Absent: that of its class. */
  constructorName?: string;
  hasOverloads?: boolean;
  /** Whether every field and parameter declares its type. */
  hasTypes?: boolean;
  /** Whether setting a name that is not declared makes a global variable. */
  hasImplicitGlobals?: boolean;
  /** Whether a module's full name works without an import. */
  hasFullNames?: boolean;
  /** Whether people name a module by a part of its path: `ArrayList`, `heap`. */
  hasShortModuleNames?: boolean;
  /** The module whose names every file has. */
  prelude?: string[];
  /** The word for the student's own program in a path. */
  ownRoot?: string;

  /** The student's files that make up the module `path`, as the file `from` names it. */
  findModule?(path: string[], from: string, texts: Texts): string[];
  /** The student's files that `from` uses without an import. It does not define `names`. */
  findNeighbours?(names: ReadonlySet<string>, from: string, texts: Texts): string[];
  library: Library;
}

/** What is known of the standard library. It only decides where the code itself leaves doubt. */
export interface Library {
  /** Types for which `list.sort` also matches an `x.sort()` whose object is unknown. */
  types?: Words;
  /** Those of them whose methods other types have too. */
  mixins?: Words;
  /** Common methods. A student's method of such a name is no proof that a call means it. */
  methods: Words;
  /** Methods that change a collection. */
  mutators?: Words;
  /** Functions that may give back one of the student's objects. Others give the library's own. */
  keepers?: Words;
  /** Methods that give a collection of the library's. Others may give anything. */
  makers?: Words;
  /** Functions that call a function that they are given only after its giver has returned. */
  deferrers?: Words;
  /** Functions whose names are usual for fields too, so that `node.next` counts only if it is called. */
  fieldNames?: Words;
}

export type Words = ReadonlySet<string>;

export function words(text: string): Words {
  return new Set(text.trim().split(/\s+/));
}
