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
  const variables = variablesOf(steps);
  return steps.map((step, at) => {
    const named = (step.kwargs ?? []).map(([name, value]) => dialect.keyword?.(name, write(value)));
    const args = [...step.args.map(write), ...named].join(", ");
    if (step.kind === "function") return `${step.name}(${args})`;
    if (step.kind === "method") return `${variables[at]}.${step.name}(${args})`;
    const made = dialect.construct(step.name, args);
    return at === steps.length - 1 ? made : dialect.assign(variables[at] ?? "", made);
  });
}

/** For each step, the variable of the object that it makes or is called on. "" for a function. */
export function variablesOf(steps: readonly CallStep[]): string[] {
  const taken = new Set(steps.map((step) => (step.kind === "new" ? step.as : step.name)));
  let madeLast = "";
  return steps.map((step) => {
    if (step.kind !== "new") return step.kind === "method" ? (step.on ?? madeLast) : "";
    madeLast = step.as ?? variableFor(step.name, taken);
    taken.add(madeLast);
    return madeLast;
  });
}

/** The steps for a command that prints the last line. Where they count, that has the arguments too. */
export function writeToRepeat(steps: readonly CallStep[], dialect: Dialect): string[] {
  const last = steps.at(-1);
  if (!last?.checkArguments) return writeCall(steps, dialect, "flat");
  const code = (shown: string): Value => ({ type: "other", typeName: "", shown });
  const text = (value: string): Value => ({ type: "string", value });
  const names = last.args.map((_, at) => `argument${at + 1}`);
  const lines = writeCall(steps.with(-1, { ...last, args: names.map(code) }), dialect, "flat");
  const entries: [Value, Value][] = [
    [text("returns"), code(lines.at(-1) ?? "")],
    [text("arguments"), { type: "list", items: names.map(code) }],
  ];
  return [
    ...lines.slice(0, -1),
    ...last.args.map((arg, at) => dialect.assign(names[at] ?? "", dialect.literal(arg))),
    // Ruby would read braces that follow `p` as a block.
    `(${dialect.literal({ type: "map", entries })})`,
  ];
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
  /^(boolean|byte|case|char|class|default|double|end|enum|float|function|import|int|interface|lambda|long|module|package|pass|return|short|switch|yield)$/;

/** The last word of the class's name: "list" for LinkedList. */
function variableFor(className: string, taken: ReadonlySet<string | undefined>): string {
  const word = /[A-Z][a-z]+$/.exec(className)?.[0].toLowerCase() ?? "item";
  let variable = word;
  for (let n = 2; taken.has(variable) || keywords.test(variable); n++) variable = `${word}${n}`;
  return variable;
}
