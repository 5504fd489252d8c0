import { existsSync, readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { loadAssignment } from "../checks/load-assignment.ts";
import { writeWhole } from "../host/write-whole.ts";
import { casesOf, comparedRunsOf } from "../model/assignment.ts";
import { staysInside, treeOf } from "../model/files.ts";
import { openReference } from "../reference/open-reference.ts";
import { cleanText } from "../support/clean-text.ts";
import { UsageError } from "../support/errors.ts";

/** Behaves as the program that students write: the exit code is the reference's own. */
export async function reference(assignmentPath: string, args: string[]): Promise<number> {
  const assignment = await loadAssignment(assignmentPath);
  const reference = await openReference(assignment, {
    cache: false,
    onPrint: (text) => process.stderr.write(text),
  });
  if (!reference || !assignment.reference) {
    throw new UsageError("this assignment has no reference", {
      place: { file: assignment.file },
      hint: "Add `reference:` with the path of a TypeScript module, or of your own solution.",
    });
  }
  const [task] = comparedRunsOf(casesOf(assignment)).flatMap((run) =>
    run.input.call ? [] : { ...run, expect: undefined, sequence: undefined },
  );
  const named = args.filter((arg) => existsSync(arg) && statSync(arg).isFile());
  // A program runs in a folder of its own, so a file from elsewhere is brought in by its last name.
  const nameOf = (arg: string): string =>
    assignment.reference?.kind === "program" && named.includes(arg) && !staysInside(arg)
      ? basename(arg)
      : arg;
  try {
    const stdin = process.stdin.isTTY ? Buffer.alloc(0) : cleanText(await buffer(process.stdin));
    // A reference cannot open files, so it is handed those that its arguments name.
    const files = treeOf(
      Object.fromEntries(named.map((path) => [nameOf(path), cleanText(readFileSync(path))])),
    );
    const answer = await reference.answer({ args: args.map(nameOf), stdin, files }, task);
    for (const [path, entry] of answer.files ?? []) {
      if (entry.kind === "file")
        writeWhole(named.find((arg) => nameOf(arg) === path) ?? path, entry.bytes);
    }
    process.stdout.write(answer.stdout ?? "");
    process.stderr.write(answer.stderr ?? "");
    return answer.exit;
  } finally {
    await reference.close();
  }
}
