import type { PlainNode } from "./plain-tree.ts";
import type { Role } from "./roles.ts";
import {
  assignmentTerm,
  isLiteral,
  nameTerm,
  numberTerm,
  operationTerm,
  type Term,
  term,
  textTerm,
} from "./terms.ts";

export interface Reading {
  text: string;
  /** What the method around it calls its own object, where a program may choose that. */
  self: string | undefined;
  /** Receives the names of functions and classes that the text defines. */
  defined: Set<string>;
  /** Receives the statements that stand inside the expression, as in the body of a lambda. */
  nested: PlainNode[];
}

const statementRoles = new Set<Role>([
  ...(["block", "class", "function", "expressionStatement", "statement", "label"] as const),
  ...(["if", "elseIf", "trailingIf", "else", "loop", "jump"] as const),
]);

export const selfTerm = nameTerm("<self>");

const longForms: Record<string, string> = {
  shorthand_property_identifier: "pair",
  shorthand_property_identifier_pattern: "pair_pattern",
  shorthand_field_initializer: "field_initializer",
};

// A table of data is mostly given by the task, and would outweigh the code.
const longestTable = 4;

export function termsOf(nodes: readonly PlainNode[], reading: Reading, terms: Term[] = []): Term[] {
  for (const node of nodes) {
    if (statementRoles.has(node.role)) reading.nested.push(node);
    else if (node.role === "wrapper" || node.role === "arguments" || node.role === "declaration")
      termsOf(node.children, reading, terms);
    else terms.push(termOf(node, reading));
  }
  return terms;
}

export function termOf(node: PlainNode, reading: Reading): Term {
  const { role, type, children } = node;
  switch (role) {
    case "name": {
      const name = textOf(node, reading);
      return name === reading.self ? selfTerm : nameTerm(name);
    }
    case "keyed": {
      const [key, ...value] = termsOf(children, reading);
      return term(type, key ? [asMember(key), ...value] : []);
    }
    case "shorthand": {
      const name = textOf(node, reading);
      return term(longForms[type] ?? type, [nameTerm(name, true), nameTerm(name)]);
    }
    case "field":
      return nameTerm(textOf(node, reading).replace(/^@+/, ""), true);
    case "symbol":
      reading.defined.add(textOf(node, reading).slice(1));
      return nameTerm(textOf(node, reading).slice(1), true);
    case "self":
      return selfTerm;
    case "number":
      return numberTerm(textOf(node, reading));
    case "truth":
      return term(`#${textOf(node, reading).toLowerCase()}`);
    case "text":
      return textTerm(textOf(node, reading), termsOf(children, reading));
    case "group":
    case "cast":
      return grouped(termsOf(children, reading));
    case "lambda":
      return term("lambda", termsOf(children, reading));
    case "member":
      return memberOf(termsOf(children, reading));
    case "call":
      return callOf(children, reading);
    case "operation":
      return operationOf(node, reading);
    case "assignment":
      return assignmentOf(node, reading);
    default: {
      const parts = termsOf(children, reading);
      const isTable = parts.length > longestTable && parts.every(isData);
      return term(type, isTable ? parts.slice(0, longestTable) : parts);
    }
  }
}

export function textOf({ start, end }: PlainNode, { text }: Pick<Reading, "text">): string {
  return text.slice(start, end);
}

function grouped(terms: Term[]): Term {
  return terms.length === 1 && terms[0] ? terms[0] : term("group", terms);
}

function isData(each: Term): boolean {
  return each.parts.length === 0 ? isLiteral(each) : !each.name && each.parts.every(isData);
}

function memberOf(parts: Term[]): Term {
  const [owner, member] = parts;
  if (!owner || !member) return grouped(parts);
  return owner === selfTerm ? asMember(member) : term("member", [owner, asMember(member)]);
}

function asMember(each: Term): Term {
  return each.label === "name" && each.name ? nameTerm(each.name, true) : each;
}

// Java and Ruby put the receiver and the name in the call itself, and the others in a member.
function callOf(children: readonly PlainNode[], reading: Reading): Term {
  const isHead = ({ role, type }: PlainNode): boolean =>
    role !== "arguments" && role !== "operator" && type !== "generator_expression";
  const heads = termsOf(children.filter(isHead), reading);
  const given = termsOf(
    children.filter((child) => !isHead(child) && child.role !== "operator"),
    reading,
  );
  const path = heads.length === 1 && heads[0]?.label === "member" ? heads[0].parts : heads;
  const [receiver, callee] = [path.at(-2), path.at(-1)];
  if (callee?.label !== "name") return term("call", [...heads, ...given]);
  if (!receiver || receiver === selfTerm) return term("call", given, callee.name);
  return term("call", [receiver, ...given], callee.name, true);
}

function operationOf({ children }: PlainNode, reading: Reading): Term {
  const parts = termsOf(children, reading);
  const [left, operator, right] = parts;
  const isPlain = parts.length === 3 && children[1]?.role === "operator";
  return isPlain && left && operator && right
    ? operationTerm(operator.label, left, right)
    : term("operation", parts);
}

/** A declaration without a value gives the label "declared". */
function assignmentOf({ children }: PlainNode, reading: Reading): Term {
  let operator = "";
  let target: Term | undefined;
  const others: PlainNode[] = [];
  for (const child of children) {
    if (child.role === "operator") operator = child.type;
    else if (target) others.push(child);
    else target = targetOf(child, reading);
  }
  target ??= grouped([]);
  if (operator === "++" || operator === "--")
    return assignmentTerm(operator.slice(1), target, numberTerm("1"));
  if (others.length === 0) return term("declared", [target]);
  return assignmentTerm(operator.slice(0, -1), target, grouped(termsOf(others, reading)));
}

// In C's `char *names[8] = …`, all but the name is a type.
function targetOf(node: PlainNode, reading: Reading): Term {
  const inner =
    node.type.endsWith("_declarator") && node.children.find(({ role }) => role !== "operator");
  return inner ? targetOf(inner, reading) : termOf(node, reading);
}
