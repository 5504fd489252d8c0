import type { NodePath, types } from "@babel/core";

/** A top-level statement, or the generators or checkers within one. */
interface Unit {
  file: string;
  node: types.Node;
  declares: string[];
  mentions: Set<string>;
  /** Whether answers rest on it, whatever mentions it. */
  isRoot: boolean;
}

/**
 * Tells the code that answers can use from the code that only generators and checkers can. Running
 * it does not tell: both kinds run when the module loads. Names are followed from the default
 * export. They are not kept apart by file, which at worst keeps a little too much.
 */
export class AnsweringCode {
  readonly #units = new Map<types.Node, Unit>();
  readonly #aliases: [name: string, standsFor: string][] = [];

  constructor(private readonly mainFile: string) {}

  /** To be called for each node of each file, outer nodes first. */
  visit(file: string, path: NodePath): void {
    const { node } = path;
    if (path.isProgram()) for (const statement of path.get("body")) this.#add(file, statement);
    else if (isAside(path)) {
      this.#units.set(node, { file, node, declares: [], mentions: new Set(), isRoot: false });
    } else if (path.isIdentifier() && path.isReferencedIdentifier()) this.#mention(path);
  }

  /** A test for a place in a file, with lines from 1 and columns from 0. */
  finish(): (file: string, line: number, column: number) => boolean {
    const units = [...this.#units.values()];
    const names = new Set(units.flatMap(({ isRoot, mentions }) => (isRoot ? [...mentions] : [])));
    // A Set's loop also visits what is added meanwhile.
    for (const name of names) {
      const declaring = units.filter(({ declares }) => declares.includes(name));
      for (const mention of declaring.flatMap(({ mentions }) => [...mentions])) names.add(mention);
      for (const [alias, standsFor] of this.#aliases) if (alias === name) names.add(standsFor);
    }
    return (file, line, column) => {
      const unit = units.findLast((each) => each.file === file && holds(each.node, line, column));
      return !unit || unit.isRoot || unit.declares.some((name) => names.has(name));
    };
  }

  #add(file: string, statement: NodePath<types.Statement>): void {
    const { node } = statement;
    if (node.type === "ImportDeclaration" || node.type === "ExportNamedDeclaration") {
      for (const specifier of node.specifiers) this.#aliases.push(...aliasOf(specifier));
    }
    const isDefault = node.type === "ExportDefaultDeclaration";
    const declares = [
      ...Object.keys(statement.getOuterBindingIdentifiers()),
      ...(isDefault ? ["default"] : []),
    ];
    // What declares nothing runs for its effect, such as filling a table.
    const isRoot = isDefault ? file === this.mainFile : declares.length === 0;
    this.#units.set(node, { file, node, declares, mentions: new Set(), isRoot });
  }

  #mention(path: NodePath<types.Identifier>): void {
    const binding = path.scope.getBinding(path.node.name);
    if (!binding?.scope.path.isProgram()) return;
    const owner = path.findParent(({ node }) => this.#units.has(node));
    const { parent } = path;
    const isMember =
      binding.path.isImportNamespaceSpecifier() && parent.type === "MemberExpression";
    const named = isMember && parent.property.type === "Identifier" ? parent.property : path.node;
    if (owner) this.#units.get(owner.node)?.mentions.add(named.name);
  }
}

const asides = ["generators", "checkers", "interactors"];

function isAside(path: NodePath): boolean {
  if (!path.isObjectProperty() || !asides.includes(nameOf(path.node.key))) {
    return false;
  }
  return path.getFunctionParent() === null;
}

function aliasOf(specifier: types.ModuleSpecifier): [string, string][] {
  if (specifier.type === "ImportDefaultSpecifier") return [[specifier.local.name, "default"]];
  if (specifier.type === "ImportSpecifier") {
    return [[specifier.local.name, nameOf(specifier.imported)]];
  }
  return specifier.type === "ExportSpecifier"
    ? [[nameOf(specifier.exported), nameOf(specifier.local)]]
    : [];
}

function nameOf(node: types.Node): string {
  if (node.type === "Identifier") return node.name;
  return node.type === "StringLiteral" ? node.value : "";
}

function holds({ loc }: types.Node, line: number, column: number): boolean {
  if (!loc) return false;
  const isPast = (at: { line: number; column: number }): boolean =>
    line > at.line || (line === at.line && column >= at.column);
  return isPast(loc.start) && !isPast(loc.end);
}
