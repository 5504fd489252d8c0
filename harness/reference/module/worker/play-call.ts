import type { CallResult, CallStep } from "../../../model/call.ts";
import { knownNamesHint } from "../../../support/nearest.ts";
import type { WireAnswer } from "../../wire.ts";
import { ExpectedError } from "../define-reference.ts";
import { Gap, Mistake } from "./mistake.ts";
import { fromValue, keywordsOf, toValue } from "./values.ts";

/** The objects that a call has made, by name. The one made last is also under `undefined`. */
type Objects = Map<string | undefined, object>;

/** Plays the steps against the reference's exports. `raises()` in any step ends the call there. */
export async function playCall(
  exports: object,
  steps: readonly CallStep[],
): Promise<Pick<WireAnswer, "result" | "arguments">> {
  const objects: Objects = new Map();
  let args: unknown[] = [];
  let last: unknown;
  let raised: ReturnType<typeof errorOf> | undefined;
  for (const [at, step] of steps.entries()) {
    args = step.args.map(fromValue);
    try {
      last = await playStep(
        exports,
        step,
        step.kwargs ? [...args, keywordsOf(step)] : args,
        objects,
      );
    } catch (thrown) {
      if (!(thrown instanceof ExpectedError)) throw thrown;
      raised = errorOf(thrown);
      if (at < steps.length - 1) return { result: { ...raised, step: at } };
    }
  }
  return {
    result: raised ?? { kind: "returns", value: toValue(last) },
    ...(steps.at(-1)?.checkArguments && { arguments: args.map((arg) => toValue(arg)) }),
  };
}

function errorOf({ error, text }: ExpectedError): Extract<CallResult, { kind: "raises" }> {
  if ([error, text].every((each) => each === undefined || typeof each === "string"))
    return { kind: "raises", error, ...(text !== undefined && { message: text }) };
  throw new Mistake(
    "gave raises() something other than a name and a message",
    'Write raises("TypeError"), or raises("TypeError", "not a number").',
  );
}

function playStep(exports: object, step: CallStep, args: unknown[], objects: Objects): unknown {
  if (step.kind === "method") return callMethod(receiverOf(step, objects), step.name, args);
  const { owner, member } = findExport(exports, step.name);
  if (typeof member !== "function") {
    const hint = knownNamesHint(step.name, Object.keys(exports), "exports");
    throw new Gap(`has no "${step.name}" under "exports"`, hint);
  }
  if (step.kind === "function") return Reflect.apply(member, owner, args);
  const made: object = Reflect.construct(member, args);
  objects.set(undefined, made).set(step.as, made);
  return null;
}

// "Board.parse" is an export of that name, or else a static method of the export "Board".
function findExport(exports: object, name: string): { owner: object; member: unknown } {
  if (Object.hasOwn(exports, name)) return { owner: exports, member: Reflect.get(exports, name) };
  const dot = name.lastIndexOf(".");
  const owner = dot === -1 ? undefined : findExport(exports, name.slice(0, dot)).member;
  return typeof owner === "function"
    ? { owner, member: Reflect.get(owner, name.slice(dot + 1)) }
    : { owner: exports, member: undefined };
}

function receiverOf({ name, on }: { name: string; on?: string }, objects: Objects): object {
  const receiver = objects.get(on);
  if (receiver) return receiver;
  const missing = on === undefined ? "before any object was made" : `on the unknown object "${on}"`;
  throw new Mistake(`was asked to call "${name}" ${missing}`);
}

function callMethod(receiver: object, name: string, args: unknown[]): unknown {
  const member: unknown = Reflect.get(receiver, name);
  if (typeof member === "function") return Reflect.apply(member, receiver, args);
  // What is a reader method in Ruby is a field or a getter here.
  if (name in receiver && args.length === 0) return member;
  const methods = Object.getOwnPropertyNames(Object.getPrototypeOf(receiver) ?? {});
  const known = methods.filter((method) => method !== "constructor");
  throw new Gap(`has no method "${name}"`, knownNamesHint(name, known, "methods"));
}
