import { readFileSync } from "node:fs";
import { packageFile } from "../host/package-files.ts";
import { type Execution, succeeded } from "../model/execution.ts";
import {
  bytesAt,
  type FileTree,
  fileEntry,
  graderFolder,
  hasPath,
  overlay,
  treeOf,
} from "../model/files.ts";
import type { Build, BuildContext, ReadyBuild } from "../model/language.ts";
import { KB } from "../model/limits.ts";
import { GraderError } from "../support/errors.ts";
import { excerpt, shellQuote } from "../support/text.ts";

/** Where a compiler writes: the program's own name may be taken by a folder of the student's. */
export const outputPath = `${graderFolder}/program`;

export function withGraderFolder(files: FileTree): FileTree {
  return overlay(new Map([[graderFolder, { kind: "folder" }]]), files);
}

/** The build that a compiler's step came to. It must have collected `outputPath`. */
export function nativeBuild(
  { program, files }: BuildContext,
  step: Execution,
  buildByHand: readonly string[],
): Build {
  const binary = bytesAt(step.files, outputPath);
  if (!succeeded(step) || !binary)
    return { status: "failed", step, byHand: shellLine(buildByHand) };
  const command = [`./${program.name}`];
  return {
    status: "built",
    files: overlay(files, new Map([[program.name, fileEntry(binary, true)]])),
    command,
    byHand: { build: shellLine(buildByHand), run: shellLine(command) },
  };
}

/** Whether a compiler or linker gave up on a name that another source file might define. */
export function missesDefinition({ ending, stderr }: Execution): boolean {
  return ending.kind === "exited" && ending.code !== 0 && /undefined/i.test(stderr.toString());
}

export function shellLine(command: readonly string[]): string {
  return command.map(shellQuote).join(" ");
}

/**
 * The build of a program that a runtime starts. Cases run `command` directly. `./NAME` is there for
 * whatever else wants to start the program, unless it would replace something of the student's.
 */
export function scriptBuild({ program }: BuildContext, script: Omit<ReadyBuild, "status">): Build {
  const { files, command } = script;
  const launcher = fileEntry(`#!/bin/sh\nexec ${shellLine(command)} "$@"\n`, true);
  const isTaken = hasPath(files, program.name);
  return {
    ...script,
    status: "built",
    files: isTaken ? files : overlay(files, new Map([[program.name, launcher]])),
  };
}

/** `files`, and in the grader's folder one of the tools from a language's assets/. */
export function withAsset(files: FileTree, name: string): FileTree {
  return overlay(files, treeOf({ [`${graderFolder}/${name}`]: readAsset(name) }));
}

export function readAsset(name: string): Buffer {
  const path = packageFile(`dist/languages/${name}`);
  try {
    return readFileSync(path);
  } catch (cause) {
    throw new GraderError(`${path} cannot be read.`, { hint: "Install casegrade again.", cause });
  }
}

/** A tool has failed on input that holds nothing of the student's. */
export function machineError(what: string, { stderr }: Execution, hint?: string): GraderError {
  return new GraderError(`${what} on the machine that grades.\n${excerpt(stderr, KB)}`.trimEnd(), {
    hint,
  });
}
