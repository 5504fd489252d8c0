import type { Construct } from "../../model/constructs.ts";
import { getOrMake } from "../../support/collections.ts";
import {
  type Call,
  type Definition,
  type Expression,
  type Meaning,
  type Outline,
  type Reference,
  Scope,
} from "./outline.ts";
import type { Parse } from "./parser.ts";
import type { Node } from "./tree.ts";

type Details = Partial<Omit<Definition, "at" | "kind">>;

/** What a language's readers add to an outline with. Nodes are read from the root down. */
export class Outliner {
  /** The scope of the node that is being read. `open` moves it inward. */
  scope: Scope;
  /** Where the file's own top-level names go. */
  top: Scope;
  readonly skipped = new Set<Node>();
  readonly scopeOfNode = new Map<Node, Scope>();

  constructor(
    readonly outline: Outline,
    readonly root: Node,
    readonly parse: Parse,
    private readonly spelling: (name: string) => string = (name) => name,
  ) {
    this.scope = this.top = new Scope("module", root, undefined);
  }

  /** Makes the file a part of a package. Its imports stay its own. */
  joinPackage(key: string): void {
    this.top = this.packageScope(key, undefined);
    this.scope = new Scope("module", this.root, this.top);
  }

  packageScope(key: string, parent: Scope | undefined): Scope {
    return getOrMake(this.outline.packages, key, () => new Scope("module", this.root, parent));
  }

  /** The scope of the node's children. A class without a name gets one that no other has. */
  open(kind: Scope["kind"], node: Node, name?: string): Scope {
    const made = kind === "class" ? `${node.source.path} ${node.start}` : "";
    this.scope = new Scope(kind, node, this.scope, name ?? made);
    this.outline.scopes.push(this.scope);
    return this.scope;
  }

  /** Opens a function. With a name, that is defined in `where`. */
  openFunction(node: Node, name?: Node, details: Details = {}): Scope {
    const outer = this.scope;
    const scope = this.open("function", node, details.name ?? name?.text);
    const value: Meaning = { is: "scope", scope };
    this.mean(node, value);
    this.define(name, "function", { scope: outer, values: [value], ...details });
    return scope;
  }

  openClass(node: Node, name?: Node, details: Details = {}): Scope {
    const outer = this.scope;
    const scope = this.open("class", node, name?.text);
    const value: Meaning = { is: "scope", scope };
    this.mean(node, value);
    this.define(name, "class", { scope: outer, values: [value], ...details });
    return scope;
  }

  /** Has these nodes read in the present scope, whatever is opened around them later. */
  keepHere(...nodes: (Node | undefined)[]): void {
    for (const node of nodes) if (node) this.scopeOfNode.set(node, this.scope);
  }

  /** Nothing in these nodes is read. */
  skip(...nodes: (Node | undefined)[]): void {
    for (const node of nodes) if (node) this.skipped.add(node);
  }

  define(
    at: Node | undefined,
    kind: Definition["kind"],
    { scope = this.scope, ...details }: Details = {},
  ): Definition | undefined {
    if (!at) return undefined;
    this.skip(at);
    const name = this.spelling(details.name ?? at.text);
    const definition = { kind, at, scope, values: [], ...details, name };
    getOrMake(scope.definitions, name, () => []).push(definition);
    this.outline.definitions.push(definition);
    return definition;
  }

  /** Adds a parameter to the open function. One without a plain name still counts. */
  parameter(
    at: Node,
    name: Node | undefined,
    takes: "one" | "optional" | "many",
    details: Details = {},
  ): void {
    const { scope } = this;
    const unnamed: Definition = { name: "", kind: "variable", at, scope, values: [], ...details };
    const definition = this.define(name, "variable", details) ?? unnamed;
    if (takes === "one") scope.fewestArguments++;
    if (takes !== "many") scope.parameters.push(definition);
    scope.mostArguments += takes === "many" ? Number.POSITIVE_INFINITY : 1;
  }

  mean(node: Node, meaning: Meaning): void {
    this.outline.meanings.set(node, meaning);
  }

  /** The node has the value of one of these. */
  same(node: Node, ...of: Expression[]): void {
    this.mean(node, { is: "either", of });
  }

  /** A use of a name. */
  name(at: Node, details: Partial<Reference> = {}): Reference {
    this.skip(at);
    const name = this.spelling(details.name ?? at.text);
    const reference: Reference = { is: "name", at, scope: this.scope, ...details, name };
    this.outline.references.push(reference);
    return reference;
  }

  /** A use of a member. `node`, if given, is the whole expression. */
  member(
    node: Node | undefined,
    of: Expression,
    name: Node | undefined,
    details: Partial<Reference> = {},
  ): Reference | undefined {
    const reference = name && this.name(name, { is: "member", of, ...details });
    if (node && reference) this.mean(node, reference);
    return reference;
  }

  /** A member that the code reaches without using it by name. */
  impliedMember(of: Expression, name: string, at: Node): Reference {
    return { is: "member", of, name, at, scope: this.scope };
  }

  call(at: Node, callee: Expression, args: Node[] | undefined): Call {
    const call: Call = { is: "call", callee, args, at, scope: this.scope };
    this.outline.calls.push(call);
    this.mean(at, call);
    return call;
  }

  /** Records an import, and gives the module. */
  import(at: Node, path: string[], value: Meaning = { is: "module", path, at }): Meaning {
    this.outline.imports.push({ path, at, value });
    return value;
  }

  assign(at: Node, target: Expression, value?: Expression): void {
    this.outline.assignments.push({ target, value, at, scope: this.scope });
  }

  returns(value: Expression): void {
    this.scope.nearest("function")?.results.push(value);
  }

  /** Notes that the function may leave out some of its code. */
  branch(): void {
    const owner = this.scope.nearest("function");
    if (owner) owner.branches = true;
  }

  found(construct: Construct, at: Node): void {
    this.outline.constructs.push({ construct, at });
  }
}
