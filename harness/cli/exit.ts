import { CommanderError } from "commander";
import type { Report } from "../model/report.ts";
import { Unavailable } from "../sandbox/linux/unavailable.ts";
import { GraderError, hintOf, isSystemError, messageOf, UsageError } from "../support/errors.ts";
import { complain } from "./terminal.ts";

export const exitCodes = { passed: 0, failed: 1, wrongCall: 2, graderFailed: 3 } as const;

export type ExitCode = (typeof exitCodes)[keyof typeof exitCodes];

export function exitCodeOf({ status }: Report): ExitCode {
  return status === "error" ? exitCodes.graderFailed : exitCodes[status];
}

/** Says what went wrong, and gives the exit code for it. */
export function reportFailure(error: unknown): ExitCode {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) {
    return error.exitCode === 0 ? exitCodes.passed : exitCodes.wrongCall;
  }
  if (error instanceof UsageError) {
    complain("error", error.message, error.hint);
    return exitCodes.wrongCall;
  }
  if (error instanceof Unavailable) {
    const hint = `${error.remedy}\nTo run other people's programs without it, pass --no-sandbox.`;
    complain("grader error", error.message, hint);
    return exitCodes.graderFailed;
  }
  const isForeseen = error instanceof GraderError || isSystemError(error);
  const detail = !isForeseen && error instanceof Error ? error.stack : undefined;
  complain("grader error", detail ?? messageOf(error), hintOf(error));
  return exitCodes.graderFailed;
}
