// Reads run_autograder: which files it takes from a submission, and what else it does before the tests.
import { posix } from "node:path";
import { type FileTree, hasPath, staysInside } from "../../model/files.ts";
import { type SimpleCommand, simpleCommandsIn } from "../../model/shell-script.ts";
import { UsageError } from "../../support/errors.ts";
import { needsNetwork } from "../setups.ts";
import type { Notices } from "../suite.ts";
import { type Autograder, textAt } from "./autograder.ts";

export interface Steps {
  /** The names and globs that it copies from a submission to the same path beside the tests. */
  copied: string[];
  /** Those that it uses in another way. `**` where they are not known. */
  read: string[];
  /** The Python script that runs the tests, and its arguments. */
  runner?: string[];
  /** What is left of the script before that, unless it does nothing. */
  setup?: string;
}

const [source, submission] = ["/autograder/source", "/autograder/submission"];
const idle = /^(cd|echo|printf|set|ls|pwd|true|:)$/;
const isSafeToSkip = /^(chmod|chown|dos2unix)$/;

export function readSteps({ files, at }: Autograder, notices: Notices): Steps {
  const script = textAt(files, "run_autograder");
  if (!script) {
    const runner = files.has("run_tests.py") ? ["run_tests.py"] : undefined;
    return { copied: ["**"], read: [], runner };
  }
  const file = at("run_autograder");
  if (/^#!(?!.*sh\b)/.test(script)) {
    const hint = "Only a shell script that starts a Python script with JSONTestRunner can be read.";
    throw new UsageError("this is not a shell script", { place: { file, line: 1 }, hint });
  }
  const copied: string[] = [];
  const read: string[] = [];
  const kept = ["cd /autograder"];
  let [folder, hasWork] = ["/autograder", false];
  const lines = logicalLines(script);
  for (const [index, { text, line }] of lines.entries()) {
    const commands = simpleCommandsIn(text);
    const note = (notice: string): void => notices.add({ file, line }, notice);
    const work: SimpleCommand[] = [];
    for (const command of commands) {
      const { program, args, writes } = command;
      const runner = runnerOf(command, folder, files);
      if (runner) {
        if (folder !== source) note(`the tests start in ${source} here, and not in ${folder}.`);
        const rest = lines.slice(index + 1).find((each) => doesWork(each.text));
        const after = "what runs after the tests is not carried over. It may have changed scores.";
        if (rest) notices.add({ file, line: rest.line }, after);
        // The line may be inside an `if`, so the others must stay.
        const closing = lines.slice(index + 1).map((each) => each.text);
        const before = text.slice(0, text.indexOf(program));
        const setup = [...kept, `${before}exit`, ...closing, ""].join("\n");
        return { copied, read, runner, setup: hasWork || work.length > 0 ? setup : undefined };
      }
      if (program === "cd") folder = posix.resolve(folder, args[0] ?? ".");
      const copies = plainCopies(command, folder, files);
      const taken = args.flatMap((arg) => takenBy(posix.resolve(folder, arg)));
      if (copies) copied.push(...copies);
      else if (!idle.test(program)) read.push(...taken);
      const isIdle = writes.length === 0 && (idle.test(program) || isSafeToSkip.test(program));
      if (!copies && !isIdle) work.push(command);
      if (program === "export") note("the tests do not get this variable. Set it under `env`.");
    }
    const isOnline = needsNetwork.test(text.replace(/(^|\s)#.*/, "")) && work.length > 0;
    if (isOnline) note("this needs the network or root, and is left out.");
    // A copy that has no effect here could only put a student's file over one of the suite's.
    const isCopy = commands.length === 1 && commands[0]?.program !== "cd" && work.length === 0;
    const isDropped = isOnline || (isCopy && /^\s*(cp|mv)\s/.test(text));
    kept.push(isDropped ? `: # ${text.trim().replaceAll("\n", " ")}` : text);
    hasWork ||= work.length > 0 && !isOnline;
    // Through a variable, or with `cd` first, it may take any file.
    if (/^[^#]*(\bcd |=).*submission/.test(text)) read.push("**");
  }
  throw new UsageError("this starts no Python script of the suite's that uses JSONTestRunner", {
    place: { file },
    hint: "Only suites that use unittest and gradescope_utils can be converted.",
  });
}

function logicalLines(script: string): { text: string; line: number }[] {
  let line = 1;
  return script
    .trimEnd()
    .split(/(?<!\\)\n/)
    .map((text) => {
      const start = line;
      line += text.split("\n").length;
      return { text, line: start };
    });
}

function doesWork(text: string): boolean {
  return simpleCommandsIn(text).some(({ program }) => !idle.test(program) && program !== "exit");
}

function runnerOf(command: SimpleCommand, folder: string, files: FileTree): string[] | undefined {
  const words = [command.program, ...command.args];
  if (!/^(\S*\/)?(python[\d.]*|uv|pipenv|poetry|xvfb-run|\S+\.py)$/.test(command.program)) return;
  const at = words.findIndex((word) => word.endsWith(".py"));
  const path = posix.relative(source, posix.resolve(folder, words[at] ?? ""));
  const isRunner = at !== -1 && textAt(files, path).includes("JSONTestRunner");
  return isRunner ? [path, ...words.slice(at + 1)] : undefined;
}

/** What a `cp` takes from the submission, if it all gets the same path in the source folder. */
function plainCopies(
  { program, args }: SimpleCommand,
  folder: string,
  files: FileTree,
): string[] | undefined {
  const paths = args.filter((arg) => !arg.startsWith("-"));
  const target = posix.relative(source, posix.resolve(folder, paths.pop() ?? ""));
  if (!/^(cp|mv)$/.test(program) || paths.length === 0 || args.join("").includes("$")) return;
  const names = paths.map((path) =>
    posix.relative(submission, posix.resolve(folder, path.replace(/\/\.$/, "/*"))),
  );
  const isFolder = target === "" || (hasPath(files, target) && !files.has(target));
  const landing = (name: string): string =>
    isFolder ? posix.join(target, posix.basename(name)) : target;
  if (!names.every((name) => staysInside(name) && landing(name) === name)) return undefined;
  return names.map((name) => name.replace(/(^|\/)\*$/, "$1**"));
}

function takenBy(path: string): string[] {
  const name = posix.relative(submission, path);
  if (name !== "" && !staysInside(name)) return [];
  return [/^\*?$|\$/.test(name) ? "**" : name];
}
