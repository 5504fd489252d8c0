import { statSync, writeFileSync } from "node:fs";
import { writeWhole } from "../host/write-whole.ts";
import { codeOf, GraderError, messageOf, UsageError } from "../support/errors.ts";
import { notify } from "./terminal.ts";

/** Sends a command's result to standard output, or to the file that `--out` names. */
export function writeOutput(content: string | Buffer, out: string | undefined): void {
  if (out === undefined) {
    process.stdout.write(content);
    return;
  }
  try {
    // Renaming over /dev/null or a pipe would replace it.
    if (statSync(out, { throwIfNoEntry: false })?.isFile() === false) writeFileSync(out, content);
    else writeWhole(out, content);
  } catch (error) {
    const message = `cannot write ${out}: ${messageOf(error)}`;
    throw codeOf(error) === "ENOSPC" ? new GraderError(message) : new UsageError(message);
  }
  notify(`Wrote ${out}`);
}
