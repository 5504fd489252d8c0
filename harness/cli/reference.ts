import { existsSync, readFileSync, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { writeWhole } from "../host/write-whole.ts";
import { UsageError } from "../model/errors.ts";
import { type FileTree, treeOf } from "../model/files.ts";
import { cleanText } from "../model/text.ts";
import { openOracle } from "../oracle/open-oracle.ts";
import { loadAssignment } from "../spec/load-assignment.ts";

/** Behaves as the program that students write: the exit code is the reference's own. */
export async function reference(assignmentPath: string, args: string[]): Promise<number> {
  const assignment = await loadAssignment(assignmentPath);
  if (!assignment.reference) {
    throw new UsageError("this assignment has no reference", {
      place: { file: assignment.file },
      hint: "Add `reference:` with the path of a TypeScript module.",
    });
  }
  const oracle = openOracle(assignment.reference.path, {
    cache: false,
    onPrint: (text) => process.stderr.write(text),
  });
  try {
    const stdin = process.stdin.isTTY ? Buffer.alloc(0) : cleanText(await buffer(process.stdin));
    const answer = await oracle.answer({ args, stdin, files: filesNamedIn(args) });
    for (const [path, entry] of answer.files ?? []) {
      if (entry.kind === "file") writeWhole(path, entry.bytes);
    }
    process.stdout.write(answer.stdout ?? "");
    process.stderr.write(answer.stderr ?? "");
    return answer.exit;
  } finally {
    await oracle.close();
  }
}

// A reference cannot open files, so it is handed those that its arguments name.
function filesNamedIn(args: string[]): FileTree {
  const paths = args.filter((arg) => existsSync(arg) && statSync(arg).isFile());
  return treeOf(Object.fromEntries(paths.map((path) => [path, cleanText(readFileSync(path))])));
}
