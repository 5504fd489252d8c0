import type { CallStep } from "../../model/call.ts";
import type { Dialect } from "./dialect.ts";

/** The steps as a student would write them, a line each. The last is an expression. */
export function writeCall(steps: readonly CallStep[], dialect: Dialect): string[] {
  const taken = new Set(steps.map((step) => (step.kind === "new" ? step.as : step.name)));
  let madeLast = "";
  return steps.map((step, at) => {
    const args = step.args.map(dialect.literal).join(", ");
    if (step.kind === "function") return `${step.name}(${args})`;
    if (step.kind === "method") return `${step.on ?? madeLast}.${step.name}(${args})`;
    madeLast = step.as ?? variableFor(step.name, taken);
    taken.add(madeLast);
    const made = dialect.construct(step.name, args);
    return at === steps.length - 1 ? made : dialect.assign(madeLast, made);
  });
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
