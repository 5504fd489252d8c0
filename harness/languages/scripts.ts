import { type FileTree, fileEntry, hasPath, overlay } from "../model/files.ts";
import type { Build, BuildContext } from "../model/language.ts";
import { shellLine } from "./builds.ts";

interface Script {
  files: FileTree;
  command: string[];
  env?: Record<string, string>;
  /** What a student types, where `command` has parts that only the grader needs. */
  byHand?: { build?: string; run: string };
}

/**
 * The build of a program that a runtime starts. Cases run `command` directly. `./NAME` is there for
 * whatever else wants to start the program, unless it would replace something of the student's.
 */
export function scriptBuild({ program }: BuildContext, script: Script): Build {
  const { files, command, env, byHand = { run: shellLine(command) } } = script;
  const launcher = fileEntry(`#!/bin/sh\nexec ${shellLine(command)} "$@"\n`, true);
  const isTaken = hasPath(files, program.name);
  return {
    status: "built",
    files: isTaken ? files : overlay(files, new Map([[program.name, launcher]])),
    command,
    env,
    byHand,
  };
}
