import type { Execution, RunRequest, Sandbox } from "../model/execution.ts";
import type { FileTree } from "../model/files.ts";
import type { Finding } from "../model/finding.ts";
import { formatLimit, KB, type Limits } from "../model/limits.ts";
import { excerpt } from "../support/text.ts";

const shownLogSize = 4 * KB;

/** Runs one tool in a folder of its own. */
export async function runStep(
  sandbox: Sandbox,
  files: FileTree,
  request: RunRequest,
): Promise<Execution> {
  const workspace = sandbox.open(files);
  try {
    return await workspace.run(request);
  } finally {
    workspace.close();
  }
}

/**
 * The compiler's own words, or the limit that stopped it. The command stays out of the message,
 * which a student reads even for a `limited` case, whose flags may be secret.
 */
export function buildFailure(step: Execution, limits: Limits, command?: string): Finding {
  const { ending, stdout, stderr, reached } = step;
  const log = excerpt(Buffer.concat([stdout, stderr]), shownLogSize).trimEnd();
  const limit = ending.kind === "limit" ? ending.limit : reached[0];
  const summary = limit
    ? `The build reached its ${limit} limit of ${formatLimit(limits, limit)}.`
    : "The build failed.";
  return {
    kind: "build",
    message: `${summary}\n${log || silentEnding(step)}`.trimEnd(),
    hint: log
      ? "Fix the first error and try again: the later ones often follow from it."
      : undefined,
    reproduce: command,
  };
}

function silentEnding({ ending }: Execution): string {
  if (ending.kind === "exited") return `It printed nothing, and its exit code was ${ending.code}.`;
  if (ending.kind === "signalled") return `It printed nothing, and died of ${ending.signal}.`;
  return ending.kind === "not-started" ? "Its command could not be started." : "";
}
