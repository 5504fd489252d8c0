import type {
  Call,
  Definition,
  Expression,
  Meaning,
  Outline,
  Reference,
  Scope,
} from "../../../languages/syntax/outline.ts";
import type { Syntax, Texts } from "../../../languages/syntax/syntax.ts";
import { getOrMake } from "../../../support/collections.ts";
import { Classes } from "./classes.ts";
import { type Context, indexing } from "./context.ts";
import { lookUpMember, lookUpName, moduleAt } from "./look-up.ts";
import { Memo } from "./memo.ts";
import type { Program } from "./read-program.ts";
import { distinct, outside, type Resolution, unknownType, type Value } from "./values.ts";

const unresolved: Resolution = { definitions: [], others: [] };
const mostSources = 32;

/**
 * Tells what names and expressions stand for. It follows declared types, assignments, arguments and
 * results, without regard to their order.
 */
export class Resolver implements Context {
  readonly outline: Outline;
  readonly syntax: Syntax;
  readonly texts: Texts;
  readonly classes: Classes;
  readonly membersUsed = new Map<Definition, Set<string>>();
  private readonly passed = new Map<Definition, Expression[]>();
  private readonly memo = new Memo();

  constructor({ outline, syntax, texts }: Program) {
    [this.outline, this.syntax, this.texts] = [outline, syntax, texts];
    this.classes = new Classes(outline);
    markCalled(outline);
    // Each step uses what those before it have found.
    for (const step of [
      this.findBases,
      this.addAssignments,
      this.addArguments,
      this.addMembersUsed,
    ]) {
      step.call(this);
      this.memo.forget();
    }
  }

  resolve = (reference: Reference): Resolution => {
    if (reference.is === "name")
      return this.memo.answer(reference, unresolved, () => lookUpName(reference, this), true);
    return this.memo.answer(reference, unresolved, () => {
      const { gaps } = this.memo;
      const found = lookUpMember(reference, this);
      // The object is not unknown if it only has not been found yet.
      return found.isGuess && this.memo.gaps > gaps ? { ...found, definitions: [] } : found;
    });
  };

  valuesOf = (expression: Expression): Value[] => {
    const meaning = this.outline.meaningOf(expression);
    if (!meaning) return [];
    this.outline.spend(1);
    if ("name" in meaning) return distinct(this.valuesOfReference(meaning));
    return this.memo.answer(meaning, [], () => distinct(this.evaluate(meaning)));
  };

  /** The declared type comes first. */
  valuesOfDefinition(definition: Definition): Value[] {
    const find = (): Value[] => {
      const given = [definition.type, ...definition.values.slice(0, mostSources)];
      // A function that is passed in is called on behalf of its giver, so that is no recursion.
      const passed = (this.passed.get(definition) ?? []).flatMap(this.valuesOf);
      return distinct([
        ...given.flatMap(this.valuesOf),
        ...passed.filter(({ is }) => is !== "function"),
      ]);
    };
    return this.memo.answer(definition, [], find, true);
  }

  /** The student's functions that a call may start. A class stands for its constructors. */
  functionsOf(callee: Expression): Scope[] {
    return this.valuesOf(callee).flatMap((value) => {
      if (value.is !== "class") return value.is === "function" ? value.scope : [];
      const [made = []] = this.classes.upward(
        value.name,
        this.syntax.constructorName ?? value.name,
      );
      return this.functionsIn(made);
    });
  }

  functionsIn(definitions: readonly Definition[]): Scope[] {
    const values = definitions.flatMap((each) => this.valuesOfDefinition(each));
    return values.flatMap((value) => (value.is === "function" ? value.scope : []));
  }

  private evaluate(meaning: Exclude<Meaning, Reference>): Value[] {
    switch (meaning.is) {
      case "call":
        return this.resultsOf(meaning);
      case "element":
        return this.valuesOf(meaning.of).flatMap((value) =>
          this.valuesOf("holds" in value ? value.holds : undefined),
        );
      case "either":
        return meaning.of.flatMap(this.valuesOf);
      case "instance":
        return this.valuesOf(meaning.of).flatMap(instanceOf);
      case "builtin":
        return [{ ...outside("object", [meaning.type]), holds: meaning.holds }];
      case "module": {
        const module = moduleAt(meaning.path, meaning.at, this);
        if (module?.is !== "module") return [outside("import", meaning.path)];
        const exported = module.scopes[0]?.exports?.definitions.get("default") ?? [];
        return [module, ...exported.flatMap((each) => this.valuesOfDefinition(each))];
      }
      case "scope": {
        const { scope } = meaning;
        if (scope.kind === "class") return [{ is: "class", name: scope.name }];
        if (scope.kind === "function") return [{ is: "function", scope }];
        return [{ is: "module", scopes: [scope], path: [], at: scope.node }];
      }
      default: {
        const method = meaning.scope.nearest("function") ?? meaning.scope;
        const { name } = method.nearest("class") ?? method;
        return [{ is: meaning.is === "self" ? "object" : "super", name }];
      }
    }
  }

  private valuesOfReference(reference: Reference): Value[] {
    const { definitions, others, isGuess } = this.resolve(reference);
    const own = definitions.slice(0, mostSources).flatMap((each) => this.valuesOfDefinition(each));
    const results = own.flatMap((value) =>
      value.is === "function" && value.scope.isGetter ? this.returnedBy(value.scope) : value,
    );
    // What a library's object holds may be anything, and a field of an unknown object too.
    if (isGuess) return reference.call ? results : [];
    return [...results, ...others.filter((each) => each.is !== "outside" || each.via !== "object")];
  }

  private returnedBy(scope: Scope): Value[] {
    const find = (): Value[] =>
      distinct(scope.results.slice(0, mostSources).flatMap(this.valuesOf));
    return this.memo.answer(scope, [], find, true);
  }

  private resultsOf({ callee, args = [] }: Call): Value[] {
    const { keepers, makers } = this.syntax.library;
    const values = this.valuesOf(callee);
    const name = this.outline.referenceIn(callee)?.name ?? "";
    if (values.length === 0) return makers?.has(name) ? [outside("object", [unknownType])] : [];
    return values.flatMap((value): Value[] => {
      if (value.is === "function") return this.returnedBy(value.scope);
      if (value.is === "class") return instanceOf(value);
      if (value.is !== "outside" || value.via === "object") return [];
      if (!keepers?.has(name)) return instanceOf(value);
      if (args.length === 0) return [outside("object", value.path.slice(0, -1))];
      return this.valuesOf(args[0]).filter(({ is }) => is === "object");
    });
  }

  private findBases(): void {
    this.classes.findBases((base) =>
      this.valuesOf(base).map((value) => ("name" in value ? value.name : unknownType)),
    );
  }

  private addAssignments(): void {
    for (const { target, value, scope } of this.outline.assignments) {
      const reference = value && this.outline.referenceIn(target);
      if (!reference) continue;
      const { name, at, of } = reference;
      const owners = this.valuesOf(of).flatMap((each) => ("name" in each ? each.name : []));
      const { definitions, isGuess } = this.resolve(reference);
      const variable = !isGuess && definitions.find(({ kind }) => kind === "variable");
      if (variable) variable.values.push(value);
      else if (reference.is === "member" && owners.length === 0) this.outline.looseFields.add(name);
      else
        for (const owner of owners)
          this.classes.add(owner, { name, kind: "variable", at, scope, values: [value] });
    }
  }

  private addArguments(): void {
    for (const { callee, args = [] } of this.outline.calls) {
      const reference = this.outline.referenceIn(callee);
      if (reference && (this.resolve(reference).isGuess || this.takesObjectFirst(reference)))
        continue;
      for (const { parameters } of this.functionsOf(callee)) {
        for (const [at, arg] of args.entries()) {
          const keyword = this.outline.keywords.get(arg);
          const parameter = keyword
            ? parameters.find(({ name }) => name === keyword)
            : parameters[at];
          const passed =
            parameter && !parameter.type && getOrMake(this.passed, parameter, () => []);
          if (passed && passed.length < mostSources) passed.push(arg);
        }
      }
    }
  }

  /** As in `Base.__init__(self, size)` and `Base.call(this, size)`. */
  private takesObjectFirst(callee: Reference): boolean {
    const isOnObject = this.valuesOf(callee.of).every(
      ({ is }) => is !== "class" && is !== "function",
    );
    return !isOnObject && !this.resolve(callee).definitions.some(({ isStatic }) => isStatic);
  }

  // What is indexed or appended to is not an object of a class that can do neither.
  private addMembersUsed(): void {
    const used: [Definition, string][] = [];
    const add = (of: Expression, member: string): void => {
      const holder = this.outline.referenceIn(of);
      const [variable] = holder ? this.resolve(holder).definitions : [];
      if (variable) used.push([variable, member]);
    };
    for (const meaning of this.outline.meanings.values())
      if (meaning.is === "element") add(meaning.of, indexing);
    for (const { of, name } of this.outline.references)
      if (this.syntax.library.methods.has(name)) add(of, name);
    for (const [variable, member] of used)
      getOrMake(this.membersUsed, variable, () => new Set()).add(member);
  }
}

function instanceOf(type: Value): Value[] {
  if (type.is === "outside") return [{ ...type, via: "object" }];
  // In JavaScript, a function can be a class.
  if (type.is === "function") return [{ is: "object", name: type.scope.name }];
  return type.is === "module" ? [] : [{ is: "object", name: type.name }];
}

function markCalled(outline: Outline): void {
  const names = new Set<string>();
  for (const call of outline.calls) {
    const callee = outline.referenceIn(call.callee);
    if (!callee) continue;
    callee.call = call;
    const called = /^(call|apply|bind)$/.test(callee.name)
      ? outline.referenceIn(callee.of)
      : callee;
    if (called) called.isCalled = true;
    if (called?.is === "name") names.add(called.name);
  }
  for (const { name, values } of outline.definitions) {
    const value = names.has(name) && outline.referenceIn(values[0]);
    if (value) value.isCalled = true;
  }
}
