import { languageOf } from "../../../languages/languages.ts";
import type { Run } from "../../../model/assignment.ts";
import type { CallResult, CallStep } from "../../../model/call.ts";
import { knownNamesHint } from "../../../support/nearest.ts";
import type { Located } from "../../../yaml/located.ts";
import type { WrittenExpectation, WrittenRun } from "../schema.ts";
import { resolveValue } from "./resolve-value.ts";
import type { WrittenResult, WrittenStep } from "./schema.ts";

export const noCallsHint =
  "Calls are for Java, Ruby, Python, JavaScript and TypeScript. For C and C++, write a `driver`.";

/** A case's steps, if it has any. */
export function resolveCall(
  written: Located<WrittenRun>,
  { program, run }: Run,
): CallStep[] | undefined {
  const [call, expect] = [written.get("call"), written.get("expect")];
  const result = expect?.get("returns") ?? expect?.get("raises") ?? expect?.get("anyOf");
  if (result && !call && !written.get("generate")) {
    const hint = "Add `call:` to the case. For what a program prints, use `stdout`.";
    throw result.error("`returns`, `raises` and `anyOf` are about a call, and there is none", hint);
  }
  if (!call) return undefined;
  if (run || program.kind !== "preset") {
    const hint = "Name the file to load with `program:`, in place of `run` and `build`.";
    throw call.error("a call loads a file, and runs no command", hint);
  }
  const entry = program.entry.find((file) => !languageOf(file)?.calls);
  if (entry) throw written.error(`a call cannot load "${entry}"`, noCallsHint);
  const [args, exit] = [written.get("args"), expect?.get("exit")];
  if (args) throw args.error("a call has no command line", "Put `args` inside the step.");
  if (exit) throw exit.error("a call has no exit code", "Expect `returns` or `raises`.");
  const steps: CallStep[] = [];
  for (const step of call.items()) steps.push(resolveStep(step, steps));
  return steps;
}

/** The results that `expect` allows, if it names any. */
export function resolveResults(written: Located<WrittenExpectation>): CallResult[] | undefined {
  const { returns, raises } = written.value;
  const anyOf = written.get("anyOf");
  if (returns === undefined && raises === undefined) return anyOf?.items().map(resolveResult);
  if (anyOf) throw anyOf.error("`anyOf` stands alone", "Move `returns` or `raises` into its list.");
  return [resolveResult(written)];
}

const word = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const path = String.raw`${word}((\.|::)${word})*`;
const rubyOperator = String.raw`\[\]=?|[-+]@|[-+*/%<>=!~&|^]{1,3}`;
const namePatterns = {
  function: new RegExp(`^${path}[?!]?$`, "u"),
  new: new RegExp(`^${path}$`, "u"),
  method: new RegExp(`^(${word}[?!=]?|${rubyOperator})$`, "u"),
};

function resolveStep(written: Located<WrittenStep>, earlier: readonly CallStep[]): CallStep {
  const [kind, second] = (["function", "new", "method"] as const).filter((key) => written.get(key));
  const named = kind && written.get(kind);
  if (!kind || !named || second) {
    const hint = "For several steps, write a list with one of them in each item.";
    throw written.error("a step takes exactly one of `function`, `new` and `method`", hint);
  }
  const name = named.value;
  if (!namePatterns[kind].test(name)) {
    throw named.error(
      `"${name}" is not a name`,
      "Write the name alone, and arguments under `args`.",
    );
  }
  const [as, on] = [written.get("as"), written.get("on")];
  if (as && kind !== "new")
    throw as.error("`as` goes with `new`", "Only a new object gets a name.");
  if (on && kind !== "method")
    throw on.error("`on` goes with `method`", "Remove it from this step.");
  if (as && !/^[a-z_]\w*$/.test(as.value)) {
    throw as.error(`"${as.value}" cannot name a variable`, "Write one word, such as `first`.");
  }
  const args = (written.get("args")?.items() ?? []).map(resolveValue);
  if (kind === "function") return { kind, name, args };
  if (kind === "new") return { kind, name, args, as: as?.value };
  const made = earlier.filter((step) => step.kind === "new");
  if (made.length === 0) {
    const hint = "Put a `new` step before it. For a function, write `function`.";
    throw named.error(`there is no object yet to call "${name}" on`, hint);
  }
  const names = made.flatMap((step) => step.as ?? []);
  if (on && !names.includes(on.value)) {
    const hint = `${knownNamesHint(on.value, names, "named objects")} Name one with \`as\`.`;
    throw on.error(`no earlier step makes an object named "${on.value}"`, hint);
  }
  return { kind, name, args, on: on?.value };
}

function resolveResult(written: Located<WrittenResult>): CallResult {
  const [returns, raises] = [written.get("returns"), written.get("raises")];
  if (returns && !raises) return { kind: "returns", value: resolveValue(returns) };
  if (returns || !raises) {
    const hint = "To allow either, write `anyOf: [{ returns: … }, { raises: … }]`.";
    throw written.error("a result takes exactly one of `returns` and `raises`", hint);
  }
  const error = raises.value;
  if (/^true$/i.test(error)) return { kind: "raises" };
  if (namePatterns.new.test(error) && !/^(false|null|yes|no)$/i.test(error)) {
    return { kind: "raises", error };
  }
  throw raises.error(
    `"${error}" is not a class of error`,
    "Write its name, or true for any error.",
  );
}
