import { type Execution, succeeded } from "../model/execution.ts";
import { bytesAt, type FileTree, fileEntry, graderFolder, overlay } from "../model/files.ts";
import type { Build, BuildContext } from "../model/language.ts";
import { shellQuote } from "../support/text.ts";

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

/** `step` without the parts of its message that speak of the grader's own files. */
export function withoutNoise(step: Execution, noise: RegExp): Execution {
  // latin1 maps each byte to itself, so quoted source in any encoding survives.
  const message = step.stderr.toString("latin1").replace(noise, "");
  return { ...step, stderr: Buffer.from(message, "latin1") };
}

export function shellLine(command: readonly string[]): string {
  return command.map(shellQuote).join(" ");
}
