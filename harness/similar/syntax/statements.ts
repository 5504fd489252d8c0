// A file as statements, in one form for the several ways to write the same thing.
import type { PlainNode, PlainTree } from "./plain-tree.ts";
import { type Reading, selfTerm, termOf, termsOf, textOf } from "./read-terms.ts";
import { changesNothing, isLiteral, type Term, term, truthOf } from "./terms.ts";

export interface Statement {
  /** A `branch` is an `if` or a loop: it matters only if something in it does. */
  kind: "function" | "branch" | "assignment" | "jump" | "label" | "other";
  /** Without the statements that it holds. So is the range. */
  term: Term;
  start: number;
  end: number;
  body: Statement[];
  /** It stands in the `else` of the statement that holds it. */
  isOtherwise: boolean;
}

export interface Program {
  statements: Statement[];
  /** The names of its functions and classes. */
  defined: Set<string>;
  /** The variables that it declares outside of any function. */
  outer: Set<string>;
  /** The words in the places that do not parse. Any of them may read a variable. */
  loose: string[];
}

interface Context extends Pick<Program, "defined" | "outer"> {
  text: string;
  self: Reading["self"];
  place: "file" | "class" | "function";
  /** Where a brace is missing, what seems to follow a `return` may not. */
  trustsJumps: boolean;
}

// In Ruby and Rust, a block's last expression is its value, so `return` can be left out.
const hasValue = /^(block|body_statement|block_body|then|else)$/;
const optionalReturn = /^return(_expression)?$/;

export function programOf({ root, hasError, errors }: PlainTree, text: string): Program {
  const names = { defined: new Set<string>(), outer: new Set<string>() };
  const context: Context = {
    ...names,
    text,
    self: undefined,
    place: "file",
    trustsJumps: !hasError,
  };
  const loose = errors.flatMap((error) => textOf(error, context).match(/[\p{L}\d_]+/gu) ?? []);
  return { ...names, loose, statements: bodyOf([root], context) };
}

function bodyOf(nodes: readonly PlainNode[], context: Context): Statement[] {
  const all: Statement[] = [];
  for (const node of nodes) add(node, context, all);
  let isReached = true;
  return all.filter(({ kind }) => {
    if (kind === "label") isReached = true;
    const isKept = isReached || kind === "function";
    if (kind === "jump" && context.trustsJumps) isReached = false;
    return isKept;
  });
}

function add(node: PlainNode, context: Context, into: Statement[]): void {
  const { role, type, children } = node;
  if (role === "class") {
    const name = children.find((child) => child.role === "name");
    if (name) context.defined.add(textOf(name, context));
    for (const child of children)
      if (child.role === "block") add(child, { ...context, place: "class" }, into);
  } else if (role === "block" || role === "wrapper" || role === "expressionStatement") {
    for (const child of children) add(child, context, into);
    if (hasValue.test(type)) addValue(children.at(-1), context, into);
  } else if (role === "declaration") {
    for (const child of children) addDeclared(child, context, into);
  } else if (role === "function") addFunction(node, context, into);
  else if (role === "if" || role === "elseIf") addIf(node, context, into);
  else if (role === "trailingIf") addTrailingIf(node, context, into);
  else if (role === "loop") addLoop(node, context, into);
  else if (role === "jump" || role === "label" || role === "statement") {
    const reading = readingIn(context);
    const parts = termsOf(children, reading);
    const own = (optionalReturn.test(type) && parts[0]) || term(type, parts);
    into.push(statement(role === "statement" ? "other" : role, own, node, reading, context));
  } else if (role !== "else" && role !== "operator") addExpression(node, context, into);
}

// `addExpression` has taken these for idle.
function addValue(node: PlainNode | undefined, context: Context, into: Statement[]): void {
  if (!node || !["name", "field", "symbol", "number", "truth", "text"].includes(node.role)) return;
  const reading = readingIn(context);
  const own = termOf(node, reading);
  if (isIdle(own)) into.push(statement("other", own, node, reading, context));
}

// A string on its own is a docstring, and `(void) x` only keeps a compiler quiet.
function isIdle(own: Term): boolean {
  return own.label === "name" || own.label === "declared" || isLiteral(own);
}

// Where a variable is declared says nothing, so only those that get a value are statements.
function addDeclared(node: PlainNode, context: Context, into: Statement[]): void {
  if (node.role === "name") {
    if (context.place !== "function") context.outer.add(textOf(node, context));
  } else if (["assignment", "declaration", "class"].includes(node.role)) add(node, context, into);
  else if (node.type === "pointer_declarator")
    for (const child of node.children) addDeclared(child, context, into);
}

function addExpression(node: PlainNode, context: Context, into: Statement[]): void {
  const reading = readingIn(context);
  const own = termOf(node, reading);
  const [target, value] = node.role === "assignment" ? own.parts : [];
  const name = target?.label === "name" ? target.name : undefined;
  if (name && value?.label === "lambda") {
    context.defined.add(name);
    const header = term("function", [target as Term, ...value.parts]);
    into.push(statement("function", header, node, reading, { ...context, place: "function" }));
    return;
  }
  if (name && context.place !== "function") context.outer.add(name);
  if (isIdle(own) || changesNothing(own) || isImport(own) || (value && isImport(value))) return;
  into.push(statement(name ? "assignment" : "other", own, node, reading, context));
}

function isImport({ label, name }: Term): boolean {
  return label === "call" && (name === "require" || name === "require_relative");
}

function addFunction(node: PlainNode, context: Context, into: Statement[]): void {
  // Go names the receiver before the method, and Python as a method's first parameter.
  const hasReceiver = node.children[0]?.type === "parameter_list";
  const isMethod = context.place === "class" && node.children[1]?.type === "parameters";
  let receiver = hasReceiver ? node.children[0] : isMethod ? node.children[1] : undefined;
  while (receiver && receiver.role !== "name") receiver = receiver.children[0];
  const self = receiver ? textOf(receiver, context) : context.self;
  const inside: Context = { ...context, self, place: "function" };
  const reading = readingIn(inside);
  const header = termsOf(node.children.slice(hasReceiver ? 1 : 0), reading);
  const names = header.flatMap(namesIn).filter((each) => each !== selfTerm);
  if (names[0]?.name) context.defined.add(names[0].name);
  into.push(statement("function", term("function", names), node, reading, inside));
}

function namesIn(each: Term): Term[] {
  return each.label === "name" ? [each] : each.parts.flatMap(namesIn);
}

function addIf(node: PlainNode, context: Context, into: Statement[]): void {
  const reading = readingIn(context);
  const own = term("if", termsOf(node.children, reading));
  const { nested } = reading;
  const found = nested.findIndex(
    ({ role, type }) => role === "elseIf" || type === "else" || type === "preproc_else",
  );
  const otherwise = bodyOf(chained(found === -1 ? [] : nested.splice(found)), context);
  const made = statement("branch", own, node, reading, context);
  const truth = constantTruth(own);
  if (truth !== undefined) {
    for (const each of truth ? made.body : otherwise) into.push(each);
    return;
  }
  for (const each of otherwise) made.body.push({ ...each, isOtherwise: true });
  into.push(made);
}

// Python lists every `elif` in the first `if`. Elsewhere, each is in the `else` of the one before.
function chained(nodes: PlainNode[]): PlainNode[] {
  const [first, ...rest] = nodes;
  return first?.role === "elseIf" ? [{ ...first, children: [...first.children, ...rest] }] : nodes;
}

function addTrailingIf(node: PlainNode, context: Context, into: Statement[]): void {
  const [body, ...condition] = node.children;
  if (!body || !condition[0]) return;
  const block: PlainNode = { ...body, role: "block", children: [body] };
  addIf({ ...node, start: condition[0].start, children: [...condition, block] }, context, into);
}

/** `for (start; test; step) body` is `start; while (test) { body; step }`. */
function addLoop(node: PlainNode, context: Context, into: Statement[]): void {
  const children = node.children.flatMap((child) =>
    child.type === "for_clause" || child.type === "comma_expression" ? child.children : child,
  );
  const isStep = ({ role }: PlainNode): boolean => role === "assignment" || role === "declaration";
  const rest = children.filter((child) => !isStep(child));
  const restStart = rest[0]?.start ?? node.end;
  const steps = children.filter(isStep);
  for (const each of steps) if (each.start < restStart) add(each, context, into);
  const reading = readingIn(context);
  const own = term("loop", termsOf(rest, reading));
  const truth = constantTruth(own);
  if (truth === false) return;
  const made = statement("branch", truth ? term("loop") : own, node, reading, context);
  for (const each of steps) if (each.start > restStart) add(each, context, made.body);
  into.push(made);
}

function constantTruth({ parts }: Term): boolean | undefined {
  return parts.length === 1 && parts[0] ? truthOf(parts[0]) : undefined;
}

function readingIn({ text, self, defined }: Context): Reading {
  return { text, self, defined, nested: [] };
}

function statement(
  kind: Statement["kind"],
  own: Term,
  { start, end }: PlainNode,
  { nested }: Reading,
  context: Context,
): Statement {
  const inner = nested.find((each) => each.start > start);
  const body = nested.length > 0 ? bodyOf(nested, context) : [];
  return { kind, term: own, start, end: inner?.start ?? end, body, isOtherwise: false };
}
