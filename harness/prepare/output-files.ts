// A file that the program must write proves nothing if it came with the submission.
import {
  type Assignment,
  type Case,
  comparedRunsOf,
  type Run,
  runsOf,
} from "../model/assignment.ts";
import { type FileTree, filterTree, overlay, parentsOf } from "../model/files.ts";
import { asTreePath, simpleCommandsOf } from "../model/shell-script.ts";

const printers = /^(cat|head|tail|sort|xxd|od|hexdump|wc|(md5|sha\d+)sum)$/;
const comparers = /^(diff|cmp)$/;

/** The files that these cases check, as far as that is known before the reference is asked. */
export function outputFilesOf(cases: readonly Case[], { provided }: Assignment): Set<string> {
  return new Set([
    ...comparedRunsOf(cases).flatMap(({ expect }) => Object.keys(expect?.files ?? {})),
    ...runsOf(cases).flatMap((run) => readBackBy(run, provided)),
  ]);
}

/** What a script prints or compares once the program has run, as in `./prog && cat out.txt`. */
function readBackBy({ run, input }: Run, provided: FileTree): string[] {
  if (run?.kind !== "script") return [];
  const commands = simpleCommandsOf(run);
  const lastProgram = commands.findLastIndex(
    ({ program }) =>
      ![printers, comparers, /^(echo|printf|exit|true|grep|sed|tr|uniq|cut|rm|test|\[)$/].some(
        (known) => known.test(program),
      ),
  );
  const isInstructors = (path: string): boolean => provided.has(path) || input.files.has(path);
  return (lastProgram === -1 ? [] : commands.slice(lastProgram + 1)).flatMap((each) => {
    const paths = each.args.map(asTreePath);
    // A comparison with no file of the instructor's in it may be with the student's own answer.
    const isCheck = comparers.test(each.program) && paths.some(isInstructors);
    return printers.test(each.program) || isCheck ? paths : [];
  });
}

/** `files` without these. Their folders stay, as the program may count on them. */
export function withoutFiles(files: FileTree, paths: readonly string[]): FileTree {
  const folders = paths.flatMap((path) => parentsOf(path).slice(-1));
  return overlay(
    new Map(folders.map((folder) => [folder, { kind: "folder" }])),
    filterTree(files, (path) => !paths.includes(path)),
  );
}
