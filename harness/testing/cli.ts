import { execa } from "execa";
import { packageFile } from "../host/package-files.ts";

export const bin = packageFile("dist/casegrade.cjs");

/** Runs the built command as a user would. Takes execa's options. */
export function casegrade(args, options = {}) {
  return execa(process.execPath, [bin, ...args], {
    reject: false,
    stripFinalNewline: false,
    ...(options.input === undefined ? { stdin: "ignore" } : {}),
    ...options,
  });
}

/** `casegrade test --format json`, with the report parsed where there is one. */
export async function gradeToJson(assignment, submission, flags = [], options = {}) {
  const args = ["test", assignment, submission, "--format", "json", ...flags];
  const { exitCode, stdout, stderr } = await casegrade(args, options);
  return { exitCode, stdout, stderr, report: stdout ? JSON.parse(stdout) : undefined };
}
