import { withEvidence } from "../../compare/evidence.ts";
import { languages } from "../../languages/languages.ts";
import type { Execution } from "../../model/execution.ts";
import type { ExpectedExit } from "../../model/exit.ts";
import type { Finding } from "../../model/finding.ts";
import type { Limits } from "../../model/limits.ts";

/** An exit code that the program did not choose, which a case with several codes must not accept. */
export function judgeForcedExit(
  execution: Execution,
  expected: ExpectedExit,
  limits: Limits,
): Finding | undefined {
  const { ending, reached, stderr } = execution;
  if (typeof expected === "number" || ending.kind !== "exited" || ending.code === 0)
    return undefined;
  const because = (cause: string): Finding => {
    const message = `Your program ended with exit code ${ending.code}, ${cause}.`;
    return withEvidence({ kind: "exit", message }, execution, limits);
  };
  if (typeof expected === "string" && (ending.code === 126 || ending.code === 127))
    return because("which means that a command could not be started");
  if (reached.length > 0) return because("after it reached a limit");
  const said = stderr.toString();
  return languages.some((language) => language.ranOutOfMemory?.(said))
    ? because("after it ran out of memory")
    : undefined;
}
