// Proof that a failure came from a tool which this machine lacks. A student's code can print any
// complaint, so the instructor's own commands and files must bear it out.

import { runStep } from "../../compile/build-step.ts";
import { lacksIn } from "../../compile/lacks.ts";
import { notInstalled, packageOf } from "../../compile/missing-tool.ts";
import { languageOf } from "../../languages/languages.ts";
import type { Command, Run } from "../../model/assignment.ts";
import { argvOf, commandLine, commandsOf } from "../../model/commands.ts";
import { succeeded } from "../../model/execution.ts";
import { type FileTree, fileEntry, graderFolder, noFiles } from "../../model/files.ts";
import { defaultBuildLimits } from "../../model/limits.ts";
import {
  asTreePath,
  doesWithout,
  simpleCommandsIn,
  simpleCommandsOf,
} from "../../model/shell-script.ts";
import type { GraderError } from "../../support/errors.ts";
import { hasWord } from "../../support/text.ts";
import { instructorsFile, instructorsTexts, type Suspect } from "./suspect.ts";

/** A tool that the case's own commands start. This holds even if a right solution does without it. */
export async function missingInCommands(suspect: Suspect): Promise<GraderError | undefined> {
  const named = toolsComplainedOf(suspect);
  const isUnnamed = suspect.lacks.some(({ kind }) => kind === "unnamed-tool");
  for (const command of commandsOf(suspect.of.needs.runs)) {
    const line = commandLine(command);
    const commands = simpleCommandsOf(command);
    for (const { program } of commands) {
      const tool = interpreterOf(program, suspect) ?? program;
      // The names of a script's functions, and the patterns of a `case`, only look like tools.
      const isSure = isUnnamed && !/\bcase\b|\(\s*\)/.test(line);
      if (!(isSure || named.includes(tool)) || doesWithout(program, commands)) continue;
      const isShellsOwn = command.kind === "script" && (await isKnownToShell(tool, line, suspect));
      if (!isShellsOwn && (await isAbsent(tool, suspect))) return notInstalled(tool);
    }
  }
  return undefined;
}

/** A tool that a provided Makefile or script starts, or that the student's language needs. */
export async function missingInFiles(suspect: Suspect): Promise<GraderError | undefined> {
  const texts = instructorsTexts(suspect);
  const { own } = suspect.builds.prepared;
  for (const tool of toolsComplainedOf(suspect)) {
    const mentions = texts.filter((text) => hasWord(text, tool));
    if (mentions.some((text) => doesWithout(tool, simpleCommandsIn(text)))) continue;
    if (!(await isAbsent(tool, suspect))) continue;
    const isOfLanguage = [...own].some((path) =>
      languageOf(path)?.tools.includes(tool === "cc" ? "gcc" : tool),
    );
    const isPlausible = mentions.length > 0 || packageOf(tool) !== undefined;
    if (isOfLanguage || (isPlausible && (await lacksItWithoutStudent(tool, suspect))))
      return notInstalled(tool);
  }
  return undefined;
}

function toolsComplainedOf({ lacks }: Suspect): string[] {
  return lacks.flatMap(({ kind, name }) => (kind === "tool" ? name : []));
}

function interpreterOf(program: string, suspect: Suspect): string | undefined {
  const script = program.includes("/") ? instructorsFile(suspect, asTreePath(program)) : undefined;
  return /^#!\s*(?:\S*\/env\s+)?(\S+)/.exec(script?.toString("latin1", 0, 200) ?? "")?.[1];
}

async function isAbsent(tool: string, { grader }: Suspect): Promise<boolean> {
  const isTool = /^(\/[\w.+/-]+|\w[\w.+-]*)$/.test(tool) && !tool.startsWith("/tmp/");
  if (!isTool || grader.assignment.submit?.includes(tool)) return false;
  return !(await grader.sandbox.hasTool(tool));
}

async function isKnownToShell(word: string, script: string, { grader }: Suspect): Promise<boolean> {
  if (script.includes(`${word}()`) || script.includes(`${word} ()`)) return true;
  const { sharedStep } = grader.toolbox.under(defaultBuildLimits);
  return succeeded(await sharedStep(noFiles, { command: ["sh", "-c", 'command -v "$0"', word] }));
}

/** Runs the same commands where every file that is not the instructor's is empty. */
async function lacksItWithoutStudent(tool: string, suspect: Suspect): Promise<boolean> {
  const { grader, builds, of } = suspect;
  const complains = async (
    command: Command,
    files: FileTree,
    run: Partial<Run>,
  ): Promise<boolean> => {
    const { limits = defaultBuildLimits, env, input } = run;
    const execution = await runStep(grader.sandbox, emptied(files, grader.assignment.provided), {
      command: [...argvOf(command), ...(input?.args ?? [])],
      limits,
      env,
      stdin: input?.stdin,
      files: input?.files,
      feedback: "none",
    });
    return lacksIn(execution)?.some(({ kind, name }) => kind === "tool" && name === tool) ?? false;
  };
  const [run] = of.needs.runs;
  if (!run) return false;
  const { program } = run;
  const built = await builds.get(program);
  if (built.status === "built" && run.run && (await complains(run.run, built.files, run)))
    return true;
  const build = program.kind === "command" ? program.build : undefined;
  return !!build && complains(build, builds.prepared.sources, { limits: program.buildLimits });
}

function emptied(files: FileTree, provided: FileTree): FileTree {
  return new Map(
    [...files].map(([path, entry]) => {
      const isKept =
        entry.kind !== "file" || provided.has(path) || path.startsWith(`${graderFolder}/`);
      return [
        path,
        isKept ? entry : fileEntry(entry.executable ? "#!/bin/sh\n" : "", entry.executable),
      ];
    }),
  );
}
