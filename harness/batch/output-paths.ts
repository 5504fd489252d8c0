// Where things are in the folder that `grade` writes, and how a failure to write there is told.
import { graderFolder } from "../model/files.ts";
import { codeOf, GraderError, messageOf, UsageError } from "../support/errors.ts";

export const resultsFolder = `${graderFolder}/results`;

export function reportFileOf(name: string): string {
  return `students/${name}.json`;
}

export function changing(path: string, change: (path: string) => void): void {
  try {
    change(path);
  } catch (error) {
    const message = `cannot write ${path}: ${messageOf(error)}`;
    const isFull = ["ENOSPC", "EDQUOT", "EFBIG"].includes(codeOf(error) ?? "");
    throw isFull
      ? new GraderError(message, {
          hint: "Make room and run the same command again: it goes on where it stopped.",
        })
      : new UsageError(message, { hint: "Name a folder that you can write to with --out." });
  }
}
