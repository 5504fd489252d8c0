// Why a step could not be made at all.
import type { CallStep } from "../../model/call.ts";
import type { CallOutcome, Misplaced } from "../../model/call-report.ts";
import type { Finding } from "../../model/finding.ts";
import { nearest } from "../../support/nearest.ts";
import { count, listOf } from "../../support/text.ts";
import { errorText, stepTitle } from "./wording.ts";

type Outcome<Kind> = Extract<CallOutcome, { kind: Kind }>;

/** `owner` is the class of a method's object. `isSure` when the cause was found. */
export function explainMissing(
  step: CallStep,
  { known, found, className }: Outcome<"missing">,
  owner: string | undefined,
  askedFor: ReadonlySet<string>,
): { finding: Finding; isSure: boolean } {
  const name = className?.slice(0, 200) ?? step.name;
  const noun = step.kind === "new" || className ? "class" : step.kind;
  const lacks = owner ? `${owner} has no method ${name}` : `Your file defines no ${noun} ${name}`;
  const sure = (message: string, hint: string): { finding: Finding; isSure: boolean } => ({
    finding: { kind: "output", message, hint, diagnosis: message },
    isSure: true,
  });
  const misplaced: Record<Misplaced, [message: string, hint: string]> = {
    private: [
      `${name} is private, so it cannot be called from outside its class.`,
      "Make it public, under exactly this name.",
    ],
    "top-level": [
      `${lacks}: ${name} is defined at the top level, outside the class.`,
      "Move it into the class.",
    ],
    static: [
      `${name} belongs to the class ${owner} itself, and not to its objects.`,
      "Make it an ordinary method.",
    ],
    instance: [
      `${name} is defined as a method of a class, and not as a function.`,
      "Define it so that it can be called without an object.",
    ],
    "other-kind": [
      `${name} is defined, but it is not a ${noun}.`,
      "Check that nothing else has taken its name.",
    ],
    "not-static": [
      `${name} is not static, so it cannot be used without an object.`,
      "Add static to its declaration.",
    ],
    "private-class": [
      `${name} cannot be used from outside, because the class is private.`,
      "Remove private from the class's declaration.",
    ],
    "private-constructor": [`The constructor of ${name} is private.`, "Make it public."],
    abstract: [
      `${name} is abstract, an interface or an enum, so new cannot make one.`,
      "Make it an ordinary class.",
    ],
    uncompiled: [
      `${name} cannot be used, because the file with its class does not compile.`,
      "Compile that file to see its errors.",
    ],
  };
  if (found && Object.hasOwn(misplaced, found)) return sure(...misplaced[found]);
  const others = known.filter((each) => each !== name && each.length <= 100);
  const guess = nearest(
    name.split(/\.|::/).at(-1) ?? name,
    others.filter((each) => !askedFor.has(each)),
  );
  if (guess)
    return sure(`${lacks}. The nearest name is ${guess}.`, `The name must be exactly ${name}.`);
  const defined = others.length > 0 ? ` It has ${listOf(others.slice(0, 12))}.` : "";
  return { ...sure(`${lacks}.`, `The name must be exactly ${name}.${defined}`), isSure: false };
}

export function explainSignature(
  step: CallStep,
  { signatures, misfit }: Outcome<"signature">,
): Finding {
  const subject = subjectOf(step);
  const found = signatures
    .slice(0, 5)
    .map((each) => `\n  ${each.slice(0, 200)}`)
    .join("");
  const problem = misfit
    ? `cannot take argument ${misfit.argument + 1}: ${misfit.value.slice(0, 100)} does not fit the type ${misfit.type.slice(0, 100)}`
    : `has the wrong number of parameters: it is called with ${count(step.args.length, "argument")}`;
  return {
    kind: "output",
    message: `${subject} ${problem}.\nYour code has:${found}`,
    diagnosis: `${subject} has the wrong ${misfit ? "types" : "number"} of parameters`,
    hint: "Give it the parameters that the assignment asks for.",
  };
}

/** Why a step ended with an error that is no answer. */
export function explainAborted(step: CallStep, { error, during }: Outcome<"aborted">): Finding {
  const [title, cause] = [stepTitle(step), errorText(error)];
  if (during === "initialiser") {
    const diagnosis = "A static initialiser failed";
    const hint =
      "Look at your static fields and static blocks. They run when their class is first used.";
    return { kind: "crash", message: `${diagnosis} with ${cause}`, diagnosis, hint };
  }
  if (error.classes.includes("OutOfMemoryError")) {
    const hint = "Look for a loop that allocates for ever, or data that you keep and do not need.";
    return { kind: "memory", message: `${title} ran out of memory.`, hint };
  }
  if (during === "arguments")
    return { kind: "crash", message: `Making the arguments for ${step.name} raised ${cause}` };
  return {
    kind: "exit",
    message: `${title} was cut short by ${cause}`,
    hint: "It must return a value or raise an error, and leave the program running.",
  };
}

export function explainKeyword(step: CallStep, { name, known }: Outcome<"keyword">): Finding {
  const subject = subjectOf(step);
  const keyword = name.slice(0, 100);
  const passed = (step.kwargs ?? []).map(([each]) => each);
  const guess = nearest(
    keyword,
    known.filter((each) => !passed.includes(each) && each.length <= 100),
  );
  const diagnosis = known.includes(name)
    ? `${subject} takes ${keyword} by position, and the call passes it by name.`
    : `${subject} has no parameter named ${keyword}.`;
  return {
    kind: "output",
    message:
      guess && !known.includes(name) ? `${diagnosis} The nearest name is ${guess}.` : diagnosis,
    diagnosis,
    hint: "Give it the parameters that the assignment asks for, with those names and in that order.",
  };
}

function subjectOf({ kind, name }: CallStep): string {
  return kind === "new" ? `The constructor of ${name}` : name;
}

export function explainArity(
  step: CallStep,
  { least, most, keywords, lacksSelf }: Outcome<"arity">,
): Finding {
  const range =
    most === undefined
      ? `${least} or more arguments`
      : least === most
        ? count(least, "argument")
        : `${least} to ${most} arguments`;
  const takes = keywords ? `${range} and ${count(keywords, "keyword argument")}` : range;
  const subject = subjectOf(step);
  const { args, kwargs } = step;
  const named = kwargs?.length ? ` and ${count(kwargs.length, "keyword argument")}` : "";
  return {
    kind: "output",
    message: `${subject} has the wrong number of parameters: it takes ${takes}, and is called with ${args.length}${named}.`,
    diagnosis: `${subject} takes ${takes}`,
    hint: lacksSelf
      ? "The first parameter of a method is self."
      : "Give it the parameters that the assignment asks for.",
  };
}
