// Nothing type-checks a reference before it runs, so whatever it hands over is checked here.

import {
  type CallStep,
  isKeywordName,
  type StepArguments,
  type Value,
} from "../../../model/call.ts";
import { isCredit } from "../../../model/credit.ts";
import { parentsOf, staysInside } from "../../../model/files.ts";
import type { CheckerVerdict } from "../../../model/reference.ts";
import type { WireAnswer, WireFiles, WireInput } from "../../wire.ts";
import type { ReferenceModule } from "../define-reference.ts";
import { checkList, checkText, fieldsOf, wrong } from "./fields.ts";
import { Mistake } from "./mistake.ts";
import { checkTurns } from "./turn-shapes.ts";
import { isPlainObject, toValue } from "./values.ts";

export function checkReference(exported: unknown): ReferenceModule {
  if (!isPlainObject(exported) || Object.keys(exported).length === 0) {
    const hint = "End the module with: export default defineReference({ run(input) { … } })";
    throw new Mistake("defines nothing in its default export", hint);
  }
  const keys = ["run", "dialogue", "exports", "generators", "checkers", "interactors"];
  const fields = fieldsOf(exported, keys, "a module");
  for (const key of ["run", "dialogue"]) {
    const item = fields[key];
    if (item !== undefined && typeof item !== "function") throw wrong(item, key, "a function");
  }
  const isFunction = (item: unknown): boolean => typeof item === "function";
  const isArbitrary = (item: unknown): boolean => isFunction(Object(item).canShrinkWithoutContext);
  checkEach(exported, "exports", isFunction, "a function or a class");
  checkEach(exported, "checkers", isFunction, "a function");
  checkEach(exported, "interactors", isFunction, "a function");
  checkEach(exported, "generators", isArbitrary, "a fast-check arbitrary");
  return exported;
}

export function checkOutput(output: unknown): WireAnswer {
  const keys = ["stdout", "stderr", "exit", "files"];
  const { stdout = "", stderr, exit = 0, files } = fieldsOf(output, keys, "an answer");
  if (typeof exit !== "number" || !Number.isInteger(exit) || exit < 0 || exit > 255) {
    throw wrong(exit, "exit", "a whole number from 0 to 255");
  }
  return {
    stdout: checkText(stdout, "stdout"),
    stderr: stderr === undefined ? undefined : checkText(stderr, "stderr"),
    exit,
    files: files === undefined ? undefined : checkFiles(files),
  };
}

export function checkVerdict(verdict: unknown): CheckerVerdict {
  const { pass, credit, message } = fieldsOf(verdict, ["pass", "credit", "message"], "a verdict");
  if (typeof pass !== "boolean") throw wrong(pass, "pass", "true or false");
  if (credit !== undefined && !isCredit(credit))
    throw wrong(credit, "credit", "a number from 0 to 1");
  // Its author may mean all of the points, or that share of them. A guess could be a wrong score.
  if (pass && credit !== undefined && credit < 1) {
    const hint =
      "For a share of the points, return `pass: false`. With `pass: true`, leave `credit` out.";
    throw new Mistake(
      `gave a credit of ${credit} with \`pass: true\`, which earns all of the points`,
      hint,
    );
  }
  return { pass, credit, message: optionalString(message, "message") };
}

export function checkGenerated(input: unknown): WireInput {
  const keys = ["args", "stdin", "files", "call", "dialogue"];
  const { args = [], stdin = "", files = {}, call, dialogue } = fieldsOf(input, keys, "an input");
  if (dialogue !== undefined && (stdin !== "" || call !== undefined))
    throw new Mistake("gave a dialogue beside `stdin` or `call`", "Give only one of the three.");
  const steps = Array.isArray(call) ? call : [call];
  if (steps.length === 0) throw wrong(call, "call", "at least one step");
  return {
    args: checkList(args, "args").map((word, index) => {
      if (typeof word === "string" && !word.includes("\0")) return word;
      throw wrong(word, `args[${index}]`, "a string without NUL");
    }),
    stdin: checkText(stdin, "stdin"),
    files: checkFiles(files),
    call: call === undefined ? undefined : steps.map(checkStep),
    dialogue: dialogue === undefined ? undefined : checkTurns(dialogue),
  };
}

function checkStep(step: unknown): CallStep {
  const kind = (["function", "new", "method"] as const).find((key) => key in Object(step));
  if (!kind) throw wrong(step, "a step", 'an object with "function", "new" or "method"');
  const extra = { function: [], new: ["as"], method: ["on"] }[kind];
  const fields = fieldsOf(step, [kind, "args", "kwargs", "checkArguments", ...extra], "a step");
  const name = optionalString(fields[kind], kind);
  if (!name) throw wrong(name, kind, "a name");
  const passed = checkPassed(fields);
  if (kind === "new") return { kind, name, ...passed, as: optionalString(fields.as, "as") };
  if (kind === "method") return { kind, name, ...passed, on: optionalString(fields.on, "on") };
  return { kind, name, ...passed };
}

function checkPassed({
  args,
  kwargs = {},
  checkArguments = false,
}: Record<string, unknown>): StepArguments {
  if (!isPlainObject(kwargs)) throw wrong(kwargs, "kwargs", "an object of values by name");
  if (typeof checkArguments !== "boolean")
    throw wrong(checkArguments, "checkArguments", "true or false");
  const named = Object.entries(kwargs).map(([name, item]): [string, Value] => {
    if (isKeywordName(name)) return [name, toValue(item)];
    throw wrong(name, "a name under kwargs", "one word");
  });
  return {
    args: checkList(args ?? [], "a step's args").map((item) => toValue(item)),
    ...(named.length > 0 && { kwargs: named }),
    ...(checkArguments && { checkArguments }),
  };
}

function checkFiles(files: unknown): WireFiles {
  if (!isPlainObject(files)) throw wrong(files, "files", "an object of texts by path");
  return Object.entries(files).map(([path, text]) => {
    if (!staysInside(path) || parentsOf(path).some((parent) => Object.hasOwn(files, parent))) {
      throw wrong(path, "a file's path", "a relative path inside the program's folder");
    }
    return [path, checkText(text, `the file "${path}"`)];
  });
}

function optionalString(text: unknown, name: string): string | undefined {
  if (text === undefined || typeof text === "string") return text;
  throw wrong(text, name, "a string");
}

function checkEach(
  module: Record<string, unknown>,
  key: string,
  isRight: (item: unknown) => boolean,
  needed: string,
): void {
  const { [key]: all = {} } = module;
  if (typeof all !== "object" || all === null || Array.isArray(all)) {
    throw wrong(all, key, "an object");
  }
  for (const [name, item] of Object.entries(all)) {
    if (!isRight(item)) throw wrong(item, `${key}.${name}`, needed);
  }
}
