// Lines that change nothing are the cheapest disguise: put between the real ones, they break every
// sequence. Wrongly removing a line costs little, because a copy loses the same line.
import { getOrMake } from "../../support/collections.ts";
import type { Program, Statement } from "./statements.ts";
import { someTerm, type Term } from "./terms.ts";

/** The statements that give a variable its values. They are used once the variable is read. */
type Variables = Map<string, Item[]>;

interface Item {
  statement: Statement;
  parent: Item | undefined;
  /** Those of the outermost function around it. */
  locals: Variables | undefined;
}

/** Each file without the assignments that nothing reads, and the branches that hold only those. */
export function withoutDeadCode(programs: readonly Program[]): Statement[][] {
  const outer = new Set(programs.flatMap((program) => [...program.outer]));
  const loose = new Set(programs.flatMap((program) => program.loose));
  const globals: Variables = new Map();
  const variablesOf = ({ locals }: Item, name: string): Variables =>
    locals && !outer.has(name) ? locals : globals;
  const waiting: Item[] = [];

  const collect = (statements: readonly Statement[], parent: Item | undefined): void => {
    for (const statement of statements) {
      const locals = parent?.locals ?? (statement.kind === "function" ? new Map() : undefined);
      const item: Item = { statement, parent, locals };
      const name = assignedName(item);
      // Nothing reads `_`, though a loop may name it.
      if (name === undefined || loose.has(name)) {
        if (statement.kind !== "branch") waiting.push(item);
      } else if (name !== "_") getOrMake(variablesOf(item, name), name, () => []).push(item);
      collect(statement.body, item);
    }
  };
  for (const { statements } of programs) collect(statements, undefined);

  const used = new Set<Statement>();
  const read = (item: Item, { label, name, isMember, parts }: Term): void => {
    if (name !== undefined) {
      // In Java, `this.size` reads what `size = 1` has set.
      const variables = label === "name" && isMember ? globals : variablesOf(item, name);
      for (const each of variables.get(name) ?? []) waiting.push(each);
      variables.delete(name);
    }
    for (const part of parts) read(item, part);
  };
  for (let item = waiting.pop(); item; item = waiting.pop()) {
    if (used.has(item.statement)) continue;
    used.add(item.statement);
    if (item.parent) waiting.push(item.parent);
    read(item, item.statement.term);
  }
  return programs.map(({ statements }) => usedOrAll(statements, used));
}

/** The variable that the statement sets, if that is all that it does. */
function assignedName({ statement: { kind, term, body }, locals }: Item): string | undefined {
  const target = term.parts[0];
  if (kind !== "assignment" || body.length > 0 || target?.isMember) return undefined;
  // A test or a notebook's reader may look at what is worked out at the top of a file.
  if (!locals && someTerm(term, ({ label }) => label === "call")) return undefined;
  return target?.name;
}

// A function that forgets to return its result is wrong, but it can still be copied.
function usedOrAll(statements: Statement[], used: ReadonlySet<Statement>): Statement[] {
  return statements.some((each) => used.has(each)) ? usedOf(statements, used) : statements;
}

function usedOf(statements: Statement[], used: ReadonlySet<Statement>): Statement[] {
  return statements
    .filter((each) => used.has(each))
    .map((each) => {
      if (each.body.length === 0) return each;
      return { ...each, body: (each.kind === "function" ? usedOrAll : usedOf)(each.body, used) };
    });
}
