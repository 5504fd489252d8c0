import type { CallStep } from "../../../../model/call.ts";
import type { CallOutcome, CallReport, Misplaced } from "../../../../model/call-report.ts";
import { Abort, describeError, encode } from "./encode.ts";
import { type Loaded, settled } from "./load.ts";

export type Step = [
  kind: CallStep["kind"],
  name: string,
  args: unknown[],
  object: string,
  kwargs: object,
  isChecked: boolean,
];

/** A step cannot be made. */
class Refusal {
  constructor(readonly outcome: CallOutcome) {}
}

export async function play(loaded: Loaded, steps: Step[]): Promise<CallReport> {
  const report = await playSteps(loaded, steps);
  const [, , args = [], , , isChecked] = steps[report.step] ?? [];
  return isChecked ? { ...report, arguments: args.map(encode) } : report;
}

async function playSteps(loaded: Loaded, steps: Step[]): Promise<CallReport> {
  const objects = new Map<string, unknown>();
  let result: unknown;
  for (const [step, [kind, name, args, label]] of steps.entries()) {
    try {
      const path = name.split(".");
      let owner: unknown;
      let target = kind === "method" ? objects.get(label) : named(loaded, path.shift() ?? "");
      for (const part of path) [owner, target] = [target, member(loaded, Object(target), part)];
      result = call(kind, owner, target, args);
      if (kind === "new") {
        objects.set("", result).set(label, result);
        result = null;
      } else if (isThenable(result)) result = await settled(result);
    } catch (error) {
      if (error instanceof Refusal) return { step, outcome: error.outcome };
      const ending = error instanceof Abort ? "aborted" : "raised";
      return { step, outcome: { kind: ending, error: describeError(error) } };
    }
  }
  return { step: steps.length - 1, outcome: { kind: "returned", value: encode(result) } };
}

function named(loaded: Loaded, name: string): unknown {
  const found = loaded.find(name);
  if (found !== undefined) return found;
  const known = loaded.names();
  const isMethod = known.some((each) =>
    Object.hasOwn(Object(Object(loaded.find(each)).prototype), name),
  );
  throw missing(known, isMethod ? "instance" : undefined);
}

function member(loaded: Loaded, owner: object, name: string): unknown {
  if (name in owner) return Reflect.get(owner, name);
  const known: string[] = [];
  for (let at = owner; at && at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    known.push(...Object.getOwnPropertyNames(at).filter((each) => each !== "constructor"));
  }
  const type = Object(owner.constructor);
  if (known.includes(`_${name}`) || String(type).includes(`#${name}(`))
    throw missing(known, "private");
  if (Object.hasOwn(type, name)) throw missing(known, "static");
  if (name in Object(Reflect.get(owner, "prototype"))) throw missing(known, "instance");
  throw missing(known, typeof loaded.find(name) === "function" ? "top-level" : undefined);
}

function call(kind: Step[0], owner: unknown, target: unknown, args: unknown[]): unknown {
  if (typeof target !== "function") {
    if (kind === "method" && args.length === 0) return target;
    throw missing([], "other-kind");
  }
  const isClass = /^class\b/.test(Function.prototype.toString.call(target));
  if (kind === "new" ? !target.prototype : isClass) throw missing([], "other-kind");
  try {
    return kind === "new" ? Reflect.construct(target, args) : Reflect.apply(target, owner, args);
  } catch (error) {
    // JavaScript checks no arguments, but soon stumbles over a parameter that got none.
    const isStumble =
      error instanceof TypeError &&
      /of undefined|^undefined is not|as it is undefined|is not (iterable|a function)/.test(
        error.message,
      );
    if (!isStumble || target.length <= args.length) throw error;
    const { length } = target;
    throw new Refusal({ kind: "arity", least: length, most: length, stack: error.stack ?? "" });
  }
}

function missing(known: string[], found: Misplaced | undefined): Refusal {
  return new Refusal({ kind: "missing", known: [...new Set(known)].slice(0, 200), found });
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof Object(value).then === "function";
}
