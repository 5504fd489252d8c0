import type { Command } from "commander";
import { exitCodes, reportFailure } from "./exit.ts";

/** Runs the command that the process's arguments name, and gives every failure its exit code. */
export function runProgram(program: Command): void {
  // `casegrade … | head` closes the pipe early, which is no failure of ours.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exitCode = reportFailure(error);
  });

  // Node's own code for this is 1, which would read as "the submission failed".
  process.on("uncaughtException", (error) => {
    reportFailure(error);
    process.exit(exitCodes.graderFailed);
  });

  program.parseAsync().catch((error: unknown) => {
    process.exitCode = reportFailure(error);
  });
}
