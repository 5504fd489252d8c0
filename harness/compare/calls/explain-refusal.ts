// Why a step could not be made at all.
import type { CallStep } from "../../model/call.ts";
import type { CallOutcome, Misplaced } from "../../model/call-report.ts";
import type { Finding } from "../../model/finding.ts";
import { nearest } from "../../support/nearest.ts";
import { count, listOf } from "../../support/text.ts";

type Outcome<Kind> = Extract<CallOutcome, { kind: Kind }>;

/** `owner` is the class of a method's object. `isSure` when the cause was found. */
export function explainMissing(
  { kind, name }: CallStep,
  { known, found }: Outcome<"missing">,
  owner: string | undefined,
  askedFor: ReadonlySet<string>,
): { finding: Finding; isSure: boolean } {
  const noun = kind === "new" ? "class" : kind;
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
