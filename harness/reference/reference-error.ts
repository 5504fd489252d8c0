import { GraderError } from "../support/errors.ts";
import { excerpt } from "../support/text.ts";
import type { Question, ReferenceFailure } from "./module/protocol.ts";
import { showValue, stepForReference } from "./module/worker/values.ts";
import { unpackBytes, type WireInput } from "./wire.ts";

/** The reference does not define what it would take to answer. */
export class GapError extends GraderError {}

/** Says where the reference failed, how, and on which input. */
export function referenceError(
  { where, what, hint, isGap }: ReferenceFailure,
  question?: Question,
  subject = question ? subjectOf(question) : "the reference",
): GraderError {
  const input =
    question && "input" in question && question.input
      ? `\nInput: ${showInput(question.input)}`
      : "";
  return new (isGap ? GapError : GraderError)(`${where}: ${subject} ${what}${input}`, { hint });
}

export function subjectOf(question: Question): string {
  switch (question.kind) {
    case "check":
      return `the checker "${question.checker}"`;
    case "interact":
      return `the interactor "${question.interactor}"`;
    case "generate":
      return `the generator "${question.generator}"`;
    case "simpler":
      return `the generator "${question.of.generator}"`;
    default:
      return "the reference";
  }
}

function showInput({ args, stdin, files, call, dialogue }: WireInput): string {
  const typed = dialogue?.map(({ send }) =>
    send ? excerpt(unpackBytes(send.slice(0, -1)), 200) : { eof: true },
  );
  const parts = [
    args.length > 0 && `args ${showValue(args)}`,
    stdin !== "" && `stdin ${JSON.stringify(excerpt(unpackBytes(stdin), 200))}`,
    files.length > 0 && `files ${showValue(files.map(([path]) => path))}`,
    typed && `typed ${showValue(typed)}`,
    call && `call ${showValue(call.map(stepForReference))}`,
  ];
  return parts.filter(Boolean).join(", ") || "none";
}
