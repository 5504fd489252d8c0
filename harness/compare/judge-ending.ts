import type { Ending, Execution } from "../model/execution.ts";
import type { Finding } from "../model/finding.ts";
import { formatLimit, type Limits } from "../model/limits.ts";
import { count } from "../support/text.ts";
import { decode } from "./decode.ts";
import { showLine } from "./diff/show-line.ts";
import { withEvidence } from "./evidence.ts";
import { linesOf } from "./scan.ts";
import { signals } from "./signals.ts";

/** What is wrong with how a program ended. Nothing, if it exited, whatever its code. */
export function judgeEnding(execution: Execution, limits: Limits): Finding | undefined {
  const { ending } = execution;
  if (ending.kind === "exited") return undefined;
  return withEvidence(describe(ending, execution, limits), execution, limits);
}

function describe(
  ending: Exclude<Ending, { kind: "exited" }>,
  execution: Execution,
  limits: Limits,
): Finding {
  switch (ending.kind) {
    case "limit":
      return describeLimit(ending.limit, formatLimit(limits, ending.limit), execution);
    case "signalled": {
      const { meaning, hint } = signals[ending.signal] ?? {};
      const message = `Your program crashed with ${ending.signal}${meaning ? ` (${meaning})` : ""}.`;
      return { kind: "crash", message, ...(hint ? { hint } : {}) };
    }
    case "waiting":
      return { kind: "exit", message: "Your program still waits for input, and none is left." };
    case "not-started":
      return ending.reason === "not-found"
        ? {
            kind: "missing-file",
            message: "Your program could not be started: it was not found.",
            hint: "Check its name, that the build makes it, and the #! line if it is a script.",
          }
        : {
            kind: "crash",
            message: "Your program could not be started: it is not executable.",
            hint: "A script needs a #! line, and permission to run (chmod +x).",
          };
  }
}

function describeLimit(
  limit: Extract<Ending, { kind: "limit" }>["limit"],
  value: string,
  execution: Execution,
): Finding {
  switch (limit) {
    case "time":
      return {
        kind: "time",
        message: `Your program was stopped at the time limit of ${value} of CPU time.`,
        hint: "Look for a loop that never ends, or a method that is too slow for this input.",
      };
    case "wall":
      return {
        kind: "time",
        message: `Your program was still running at the wall-clock time limit of ${value}.`,
        hint: "It may be waiting: look for a sleep, a deadlock, or a read that nothing answers.",
      };
    case "memory":
      return {
        kind: "memory",
        message: `Your program was stopped at the memory limit of ${value}.`,
        hint: "Look for a loop that allocates for ever, or data that you keep and do not need.",
      };
    case "output":
      return {
        kind: "output-limit",
        message: [
          `Your program was stopped at the output limit of ${value}.`,
          ...beginningOf(execution.stdout),
        ].join("\n"),
        hint: "Look for a loop that prints and never ends, perhaps at the end of the input.",
      };
  }
}

const floodSampleBytes = 16_384;
const floodLines = 6;

function beginningOf(stdout: Buffer): string[] {
  if (stdout.length === 0) return [];
  const runs: { text: string; times: number }[] = [];
  for (const line of linesOf(decode(stdout.subarray(0, floodSampleBytes)))) {
    const last = runs.at(-1);
    const isCutBySample = last && !line.text.endsWith("\n") && stdout.length > floodSampleBytes;
    if (last?.text === line.text) last.times++;
    else if (isCutBySample || runs.length === floodLines) break;
    else runs.push({ text: line.text, times: 1 });
  }
  const lines = runs.flatMap(({ text, times }, at) => {
    const shown = showLine({ number: 0, text }).text;
    if (times === 1) return shown;
    const often =
      at === runs.length - 1 && times > 50 ? "over and over" : count(times - 1, "more time");
    return [shown, `… the same line ${often} …`];
  });
  return ["Its output began:", ...lines.map((line) => `  ${line}`)];
}
