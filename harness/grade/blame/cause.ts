import type { Verdict } from "../../model/report.ts";
import { firstLine } from "../../support/text.ts";

/** One line that is the same for two programs that failed a case in the same way. */
export function causeOf({ kind, message = "", stderr = "" }: Verdict): string {
  const [summary = "", ...detail] = message.split("\n");
  if (kind === "time" || kind === "memory") return summary;
  // What follows lists the student's other files.
  if (kind === "missing-file") return summary.replace(/(?<=\.) [A-Z].*/, "");
  const said = (kind === "build" ? detail : stderr.split("\n")).filter((line) => line.trim());
  // A compiler's first error is the cause, and an interpreter's last.
  const errors = said.filter((line) => /error\b|not found|no such|undefined|cannot/i.test(line));
  const line = (kind === "build" ? errors[0] : errors.at(-1)) ?? said.at(-1);
  return line?.replace(/^\S+:\d+(:\d+)?: /, "").trim() ?? firstLine(message);
}

/** Equal exactly for failures with one cause. Without a complaint, the output must be the same too. */
export function failureKey(verdict: Verdict): string {
  const { kind, stderr, outputDigest } = verdict;
  return [kind, causeOf(verdict), stderr ? "" : outputDigest].join("\n");
}
