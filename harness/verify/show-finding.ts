import { shownInput } from "../checks/run/explain/explain-failure.ts";
import { calls as javascript } from "../languages/javascript/calls.ts";
import type { Input } from "../model/assignment.ts";
import type { Finding } from "../model/finding.ts";
import { describeFailure } from "../report/text/failure.ts";

/** A finding and its input as plain text, without the advice that is meant for a student. */
export function showFinding(
  { message, diffs, transcript }: Pick<Finding, "message" | "diffs" | "transcript">,
  input: Input,
): string {
  const anyCase = { name: "", group: "", bonus: false, feedback: "full", points: 0 } as const;
  const failure = { message, diffs, transcript, input: shownInput(input, javascript) };
  return describeFailure({ ...anyCase, status: "failed", ...failure });
}
