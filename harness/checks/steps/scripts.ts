import { runtimesNamedBy } from "../../languages/runtimes.ts";
import type { Command, Step } from "../../model/assignment.ts";
import { commandLine, pathsIn } from "../../model/commands.ts";
import { bytesAt, type FileTree } from "../../model/files.ts";
import { asTreePath, simpleCommandsOf } from "../../model/shell-script.ts";
import { laterScripts } from "../run/instructors-scripts.ts";

/**
 * The instructor's code that the steps start, with its content. A program that ran before could
 * have replaced it. A file that an earlier step was given to work on is not among them.
 */
export function scriptsOfSteps(
  steps: readonly Step[],
  built: FileTree,
  provided: FileTree,
): Map<string, Buffer> {
  const scripts = new Map<string, Buffer>();
  const mentioned = new Set<string>();
  for (const [index, { run, input }] of steps.entries()) {
    for (const [path, bytes] of laterScripts(run, input, built, provided)) {
      if (!mentioned.has(path)) scripts.set(path, bytes);
    }
    for (const path of run && index > 0 ? startedBy(run) : []) {
      const bytes = bytesAt(input.files, path) ?? (provided.has(path) && bytesAt(built, path));
      if (bytes && !mentioned.has(path)) scripts.set(path, bytes);
    }
    const started = run ? startedBy(run) : [];
    for (const path of [...(run ? pathsIn(run) : []), ...input.args.map(asTreePath)]) {
      if (!started.includes(path)) mentioned.add(path);
    }
  }
  return scripts;
}

/** The programs of a command, and the files that it gives to an interpreter. */
function startedBy(run: Command): string[] {
  const commands = simpleCommandsOf({ kind: "script", script: commandLine(run) });
  return commands.flatMap(({ program, args }) => {
    const isInterpreter = /^(ba|da)?sh$/.test(program) || runtimesNamedBy([program]).length > 0;
    const source = isInterpreter && !program.includes("/") && args.find((arg) => arg[0] !== "-");
    return [program, ...(source ? [source] : [])].map(asTreePath);
  });
}
