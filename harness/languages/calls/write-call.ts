import type { CallStep, Value } from "../../model/call.ts";
import type { Dialect } from "../../model/language.ts";

/** The steps as a student would write them, a statement each. The last is an expression. */
export function writeCall(
  steps: readonly CallStep[],
  dialect: Dialect,
  layout: "flat" | "rows",
): string[] {
  const write = (value: Value): string =>
    (layout === "rows" && inRows(value, dialect)) || dialect.literal(value);
  const taken = new Set(steps.map((step) => (step.kind === "new" ? step.as : step.name)));
  let madeLast = "";
  return steps.map((step, at) => {
    const named = (step.kwargs ?? []).map(([name, value]) => dialect.keyword?.(name, write(value)));
    const args = [...step.args.map(write), ...named].join(", ");
    if (step.kind === "function") return `${step.name}(${args})`;
    if (step.kind === "method") return `${step.on ?? madeLast}.${step.name}(${args})`;
    madeLast = step.as ?? variableFor(step.name, taken);
    taken.add(madeLast);
    const made = dialect.construct(step.name, args);
    return at === steps.length - 1 ? made : dialect.assign(madeLast, made);
  });
}

/** A long list of lists, such as a grid, reads best with a line for each. */
function inRows(value: Value, { literal }: Dialect): string | undefined {
  if (value.type !== "list" || value.tag || value.items.length > 10) return undefined;
  const isTable = value.items.every(({ type }) => type === "list" || type === "map");
  if (!isTable || literal(value).length <= 50) return undefined;
  return `[\n${value.items.map((item) => `  ${literal(item)},\n`).join("")}]`;
}

// The nouns that name classes and are also a keyword in one of the languages.
const keywords =
  /^(case|class|default|end|function|import|interface|lambda|module|package|pass|return|switch|yield)$/;

/** The last word of the class's name: "list" for LinkedList. */
function variableFor(className: string, taken: ReadonlySet<string | undefined>): string {
  const word = /[A-Z][a-z]+$/.exec(className)?.[0].toLowerCase() ?? "item";
  let variable = word;
  for (let n = 2; taken.has(variable) || keywords.test(variable); n++) variable = `${word}${n}`;
  return variable;
}
