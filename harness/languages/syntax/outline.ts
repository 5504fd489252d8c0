// What a program defines and refers to, in terms that all languages share.
import type { Construct } from "../../model/constructs.ts";
import { type Node, Unreadable } from "./tree.ts";

export class Scope {
  readonly definitions = new Map<string, Definition[]>();
  /** Of a class, what it extends. Of any other scope, the modules whose names it takes in. */
  readonly includes: Expression[] = [];
  /** Of a module, what it exports under other names than its own. */
  exports?: Scope;

  /** Of a function: without the object that a method is called on. */
  readonly parameters: Definition[] = [];
  fewestArguments = 0;
  mostArguments = 0;
  readonly results: Expression[] = [];
  /** Whether it has a condition or a loop, without which a recursion could not end. */
  branches = false;
  /** Whether its name alone calls it. */
  isGetter = false;

  constructor(
    readonly kind: "module" | "class" | "function" | "block",
    readonly node: Node,
    readonly parent: Scope | undefined,
    /** The scopes of one name make up one class. */
    readonly name = "",
  ) {}

  /** This scope or the nearest around it that is of one of these kinds. */
  nearest(...kinds: Scope["kind"][]): Scope | undefined {
    let scope: Scope | undefined = this;
    while (scope && !kinds.includes(scope.kind)) scope = scope.parent;
    return scope;
  }
}

export interface Definition {
  name: string;
  kind: "function" | "class" | "variable" | "import";
  at: Node;
  scope: Scope;
  /** All that it is ever set to. */
  values: Expression[];
  type?: Expression;
  /** The offset before which the name means something else. */
  from?: number;
  /** Code in which it also means something else, such as the `max(a)` of `max = max(a)`. */
  except?: Node;
  /** Whether `from` and `except` do not hold in functions, which run later. */
  isSeenByFunctions?: boolean;
  hidesEarlier?: boolean;
  /** A member that is reached through its class, and never through an object. */
  isStatic?: boolean;
  /** Whether the language or an interface has chosen the name, as for a constructor. */
  hasFixedName?: boolean;
  /** When it is a global variable: always, or only if it or its content is changed, or it is set anew. */
  global?: "always" | "if changed" | "if set";
}

/** A node stands for its entry in `meanings`. */
export type Expression = Node | Meaning | undefined;

export type Meaning =
  | Reference
  | Call
  | { is: "element"; of: Expression }
  | { is: "instance"; of: Expression }
  | { is: "either"; of: Expression[] }
  /** A value of one of the language's own types. */
  | { is: "builtin"; type: string; holds?: Expression }
  | { is: "module"; path: string[]; at: Node }
  /** A function, class or module of the student's. */
  | { is: "scope"; scope: Scope }
  | { is: "self" | "super"; scope: Scope };

export interface Reference {
  is: "name" | "member";
  name: string;
  /** A member's object. */
  of?: Expression;
  at: Node;
  scope: Scope;
  /** Given where a method and a variable may have the same name. */
  isMethod?: boolean;
  call?: Call;
  /** Also true where a variable that holds it is called, or it is `x.sort.call(…)`. */
  isCalled?: boolean;
}

export interface Call {
  is: "call";
  callee: Expression;
  /** Absent where their number is not known. */
  args?: Node[];
  at: Node;
  scope: Scope;
}

export interface Import {
  /** A relative path starts with a dot. */
  path: string[];
  at: Node;
  value: Expression;
}

/** Without `value`, the target is changed in a way that keeps its type, as by `+=`. */
export interface Assignment {
  target: Expression;
  value?: Expression;
  at: Node;
  scope: Scope;
}

export class Outline {
  /** Each file's tree, and the scope in which other files find its names. */
  readonly files = new Map<string, { root: Node; scope: Scope }>();
  /** Scopes that several files, or several places in a file, add to. */
  readonly packages = new Map<string, Scope>();
  readonly scopes: Scope[] = [];
  readonly definitions: Definition[] = [];
  readonly meanings = new Map<Node, Meaning>();
  readonly references: Reference[] = [];
  readonly calls: Call[] = [];
  /** The arguments that name their parameter. */
  readonly keywords = new Map<Node, string>();
  readonly imports: Import[] = [];
  readonly assignments: Assignment[] = [];
  /** Names of fields that the program gives to objects of no known class. */
  readonly looseFields = new Set<string>();
  readonly constructs: { construct: Construct; at: Node }[] = [];
  private stepsLeft = 20_000_000;

  /**
   * Counts work, which grows with the square of the code if that defines one name thousands of times.
   * A count gives the same verdict on every machine, which a clock would not.
   */
  spend(steps: number): void {
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0) throw new Unreadable("Your code is too large to be checked.");
  }

  /** What an expression means, without the brackets or casts around it. */
  meaningOf(expression: Expression): Meaning | undefined {
    let inner = expression;
    for (;;) {
      const meaning = inner && ("is" in inner ? inner : this.meanings.get(inner));
      if (meaning?.is !== "either" || meaning.of.length !== 1) return meaning;
      inner = meaning.of[0];
    }
  }

  referenceIn(expression: Expression): Reference | undefined {
    const meaning = this.meaningOf(expression);
    return meaning?.is === "name" || meaning?.is === "member" ? meaning : undefined;
  }
}
