import type { CallResult, CallStep } from "../../../model/call.ts";
import { knownNamesHint } from "../../../support/nearest.ts";
import { ExpectedError } from "../define-reference.ts";
import { Gap, Mistake } from "./mistake.ts";
import { fromValue, toValue } from "./values.ts";

/** The objects that a call has made, by name. The one made last is also under `undefined`. */
type Objects = Map<string | undefined, object>;

/** Plays the steps against the reference's exports. `raises()` in any step ends the call there. */
export async function playCall(exports: object, steps: readonly CallStep[]): Promise<CallResult> {
  const objects: Objects = new Map();
  let last: unknown;
  let at = 0;
  try {
    for (const step of steps) {
      last = await playStep(exports, step, objects);
      at++;
    }
  } catch (thrown) {
    if (!(thrown instanceof ExpectedError)) throw thrown;
    const { error } = thrown;
    if (error === undefined || typeof error === "string") {
      return { kind: "raises", error, ...(at < steps.length - 1 && { step: at }) };
    }
    throw new Mistake("gave raises() something other than a name", 'Write raises("TypeError").');
  }
  return { kind: "returns", value: toValue(last) };
}

function playStep(exports: object, step: CallStep, objects: Objects): unknown {
  const args = step.args.map(fromValue);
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
