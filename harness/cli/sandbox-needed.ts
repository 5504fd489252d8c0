import { GraderError } from "../model/errors.ts";
import type { Isolation } from "../model/execution.ts";
import { Unavailable } from "../sandbox/linux/unavailable.ts";
import { warn } from "./terminal.ts";

/** For the commands that run other people's programs in bulk: no sandbox, no run, unless asked. */
export async function insistOnSandbox<T>(
  wanted: boolean,
  open: (isolation: Isolation) => Promise<T>,
): Promise<T> {
  if (!wanted) warn("Running without the sandbox: programs can read and change what you can.");
  try {
    return await open(wanted ? "sandbox" : "none");
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    throw new GraderError(error.message, {
      hint: `${error.remedy} To run other people's programs without it, pass --no-sandbox.`,
    });
  }
}
