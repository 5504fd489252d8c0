import { sanitizerExitCode } from "../../languages/c/memory-check.ts";
import type { Execution } from "../../model/execution.ts";
import type { Finding } from "../../model/finding.ts";
import { readSanitizerReport } from "../c/sanitizer.ts";
import type { SuiteSetup } from "./framework.ts";

/** What the case's `memoryCheck` found, if that is what ended the process. */
export function sanitizerFinding(
  { task, prepared }: SuiteSetup,
  { ending }: Execution,
  stderr: Buffer,
): Finding | undefined {
  const wasStopped = ending.kind === "exited" && ending.code === sanitizerExitCode;
  if (!wasStopped || task.run.program.c.memoryCheck !== "sanitizer") return undefined;
  return readSanitizerReport(stderr.toString(), prepared.own);
}
