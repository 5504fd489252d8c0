import { languageOf } from "../../../languages/languages.ts";
import type { Run } from "../../../model/assignment.ts";
import {
  type CallStep,
  checkingArguments,
  isKeywordName,
  type StepArguments,
  type Value,
} from "../../../model/call.ts";
import { knownNamesHint } from "../../../support/nearest.ts";
import { count } from "../../../support/text.ts";
import type { Located } from "../../../yaml/located.ts";
import type { WrittenRun } from "../schema.ts";
import { resolveValue } from "./resolve-value.ts";
import type { WrittenStep } from "./schema.ts";
import { refusalOfStep } from "./unplayable.ts";

export const noCallsHint =
  "Calls are for Java, Ruby, Python, JavaScript and TypeScript. For C and C++, write a `driver`.";

/** A case's steps, if it has any. */
export function resolveCall(
  written: Located<WrittenRun>,
  { program, run }: Run,
): CallStep[] | undefined {
  const [call, expect] = [written.get("call"), written.get("expect")];
  const result = expect?.get("returns") ?? expect?.get("raises") ?? expect?.get("anyOf");
  const [afterwards, isGenerated] = [expect?.get("arguments"), written.get("generate")];
  if (result && !call && !isGenerated) {
    const hint = "Add `call:` to the case. For what a program prints, use `stdout`.";
    throw result.error("`returns`, `raises` and `anyOf` are about a call, and there is none", hint);
  }
  if (afterwards && !call && !isGenerated) {
    const hint = "Add `call:` to the case. A program's arguments go under the case's `args`.";
    throw afterwards.error("`arguments` is about a call, and there is none", hint);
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
  const items = call.items();
  for (const item of items) {
    const step = resolveStep(item, steps);
    const refusal = refusalOfStep(step, program);
    if (refusal) throw (item.get("kwargs") ?? item).error(...refusal);
    if (step.checkArguments && (item !== items.at(-1) || expect || isGenerated)) {
      const hint =
        "With `expect`, write `arguments` there. With `generate`, the generator's last step has this key.";
      throw item.error("`checkArguments` goes on the last step of a case without `expect`", hint);
    }
    steps.push(step);
  }
  const given = steps.at(-1)?.args.length ?? 0;
  if (afterwards && !isGenerated && afterwards.value.length !== given) {
    throw afterwards.error(
      `\`arguments\` has ${count(afterwards.value.length, "item")}, and the last step's \`args\` has ${given}`,
      "Write an item for each argument. One argument that is a list looks like this: [[1, 2]].",
    );
  }
  return afterwards ? checkingArguments(steps) : steps;
}

const word = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const path = String.raw`${word}((\.|::)${word})*`;
const rubyOperator = String.raw`\[\]=?|[-+]@|[-+*/%<>=!~&|^]{1,3}`;
export const namePatterns = {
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
  const passed = resolvePassed(written);
  if (kind === "function") return { kind, name, ...passed };
  if (kind === "new") return { kind, name, ...passed, as: as?.value };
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
  return { kind, name, ...passed, on: on?.value };
}

function resolvePassed(written: Located<WrittenStep>): StepArguments {
  const kwargs = written
    .get("kwargs")
    ?.entries()
    .map(([name, value]): [string, Value] => {
      if (isKeywordName(name)) return [name, resolveValue(value)];
      throw value.error(`"${name}" cannot name a parameter`, "Write one word, such as `reverse`.");
    });
  return {
    args: (written.get("args")?.items() ?? []).map(resolveValue),
    ...(kwargs?.length && { kwargs }),
    ...(written.value.checkArguments && { checkArguments: true }),
  };
}
