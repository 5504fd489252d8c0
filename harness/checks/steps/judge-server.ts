import { withEvidence } from "../../compare/evidence.ts";
import type { Server } from "../../model/assignment.ts";
import type { StepExecution } from "../../model/execution.ts";
import type { Finding } from "../../model/finding.ts";
import { formatLimit, type Limits } from "../../model/limits.ts";

/** What is wrong with a step as a server. Crashes and other limits are judged as for any run. */
export function judgeServer(
  server: Server,
  execution: StepExecution,
  index: number,
  limits: Limits,
): Finding | undefined {
  const finding = describe(server, execution, index, limits);
  return finding && withEvidence(finding, execution, limits);
}

function describe(
  { port, mustExit }: Server,
  { ending, hasListened, otherPort, wasStopped, endedDuring }: StepExecution,
  index: number,
  limits: Limits,
): Finding | undefined {
  const isLate = ending.kind === "limit" && ending.limit === "wall";
  const wall = formatLimit(limits, "wall");
  if (!hasListened && otherPort && ending.kind === "limit") return onOtherPort(port, otherPort);
  if (isLate && !hasListened) {
    return {
      kind: "time",
      message: `The server did not listen on port ${port} within ${wall}.`,
      hint: "It must bind to that port and listen. Check what those calls return.",
      diagnosis: "the server does not listen",
    };
  }
  if (isLate) {
    return {
      kind: "time",
      message: `The server must exit by itself, and was still running ${wall} after the last step.`,
      diagnosis: "the server does not exit",
    };
  }
  if (ending.kind !== "exited" || wasStopped) return undefined;
  if (hasListened && (mustExit || endedDuring > index)) return undefined;
  // One that listens for only a moment may not have been seen, so the words fit both.
  return {
    kind: "exit",
    message: `The server exited with code ${ending.code} before any client could connect to port ${port}.`,
    hint: "It must listen on that port, and then wait for clients.",
    diagnosis: ending.code === 0 ? "the server exits at once" : undefined,
  };
}

function onOtherPort(port: number, other: number): Finding {
  const isSwapped = other === ((port & 0xff) << 8) + (port >> 8);
  return {
    kind: "time",
    message: `The server listened on port ${other}, and not on port ${port}.`,
    hint: isSwapped
      ? `${other} is ${port} with its two bytes swapped. Pass the port through htons().`
      : "Check where the port's number comes from, and that bind succeeded.",
    diagnosis: "the server listens on another port",
  };
}

/** What a stopped server had not flushed is lost. */
export function withFlushHint(finding: Finding): Finding {
  const isShort = finding.diffs?.some(
    ({ subject, rows }) =>
      subject === "standard output" && rows.some(({ kind }) => kind === "missing"),
  );
  if (!isShort) return finding;
  const hint = "The server is stopped after the last step, so it must flush what it prints.";
  return { ...finding, hint: [hint, finding.hint].join(" ").trim() };
}
