import type { Definition, Expression, Outline } from "../../../languages/syntax/outline.ts";
import { getOrMake, sumOf } from "../../../support/collections.ts";
import { unknownType } from "./values.ts";

/** The student's classes. Those of one name count as one, wherever their parts are written. */
export class Classes {
  private readonly members = new Map<string, Map<string, Definition[]>>();
  private readonly bases = new Map<string, string[]>();
  private readonly heirs = new Map<string, string[]>();
  private readonly declared: Set<string>;

  constructor(private readonly outline: Outline) {
    const classes = outline.definitions.filter(({ kind }) => kind === "class");
    this.declared = new Set(classes.map(({ name }) => name));
    for (const definition of outline.definitions)
      if (definition.scope.kind === "class") this.add(definition.scope.name, definition);
  }

  add(owner: string, definition: Definition): void {
    const owners = getOrMake(this.members, definition.name, () => new Map());
    getOrMake(owners, owner, (): Definition[] => []).push(definition);
  }

  /** `classesIn` gives `unknownType` for a class that is not the student's. */
  findBases(classesIn: (expression: Expression) => string[]): void {
    for (const { kind, name, includes } of this.outline.scopes) {
      for (const base of kind === "class" ? includes.flatMap(classesIn) : []) {
        getOrMake(this.bases, name, () => []).push(base);
        getOrMake(this.heirs, base, () => []).push(name);
      }
    }
  }

  extendsOutside(name: string): boolean {
    return this.bases.get(name)?.includes(unknownType) ?? false;
  }

  /** Whether the student only adds members to it, as Rust's `impl` can to `Vec`. */
  isExtended(name: string): boolean {
    return !this.declared.has(name);
  }

  /** For each class that defines a member of this name, its definitions. */
  owners(member: string): ReadonlyMap<string, Definition[]> {
    return this.members.get(member) ?? new Map();
  }

  /** The member's definitions in the class and its ancestors: a list for each class, the nearest first. */
  upward(owner: string, member: string, { withOwn = true } = {}): Definition[][] {
    return this.along(this.bases, owner, member, withOwn);
  }

  /** Its definitions in the classes that extend this one. */
  downward(owner: string, member: string): Definition[] {
    return this.along(this.heirs, owner, member, false).flat();
  }

  private along(
    links: Map<string, string[]>,
    start: string,
    member: string,
    withOwn: boolean,
  ): Definition[][] {
    const owners = this.members.get(member);
    if (!owners) return [];
    const reached = new Set([start]);
    for (const name of reached) for (const next of links.get(name) ?? []) reached.add(next);
    if (!withOwn) reached.delete(start);
    const levels = [...reached].map((name) => owners.get(name) ?? []);
    this.outline.spend(sumOf(levels, ({ length }) => 5 + length));
    return levels.filter(({ length }) => length > 0);
  }
}
