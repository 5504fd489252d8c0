// What is compiled away from the student's files, once for a whole class.
import { readFileSync } from "node:fs";
import { packageFile } from "../../host/package-files.ts";
import { GraderError } from "../../model/errors.ts";
import { type FileTree, graderFolder, overlay, treeOf, underFolder } from "../../model/files.ts";
import type { BuildContext } from "../../model/language.ts";
import { KB } from "../../model/limits.ts";
import { excerpt } from "../../model/text.ts";
import { type Compiled, type CompiledObject, compileObject } from "./compile-object.ts";
import { type Compilation, compileWatched } from "./compile-watched.ts";

export function probeHeader(): Buffer {
  return readFileSync(packageFile("harness/languages/probe/probe.h"));
}

export async function compileProbe(
  { sharedStep }: BuildContext,
  compiler: string,
): Promise<CompiledObject> {
  const source = readFileSync(packageFile("harness/languages/probe/probe.c"));
  const files = treeOf({ "probe.c": source, "probe.h": probeHeader() });
  // The sanitizer follows frame pointers from an allocation back to the student's line.
  const command = [compiler, "-x", "c", "-O0", "-fno-omit-frame-pointer"];
  return orGraderError(
    await compileObject({ files, step: sharedStep }, command, "probe.c", "probe"),
    "casegrade's probe",
  );
}

/** A driver sees the student's files only if it includes one of them. */
export function compileDriver(
  context: BuildContext,
  how: Compilation,
  name: string,
  index: number,
): Promise<Compiled> {
  const driver = underFolder(graderFolder, context.program.driver);
  const compile = (files: FileTree, step: BuildContext["step"]): Promise<Compiled> =>
    compileWatched(
      { files: overlay(files, driver), step },
      how,
      `${graderFolder}/${name}`,
      `driver-${index}`,
    );
  return compile(context.provided, context.sharedStep).then((alone) => {
    const needsTheirs =
      alone.status === "failed" &&
      /fatal error: .*(No such file|not found)/.test(alone.step.stderr.toString());
    return needsTheirs
      ? compile(context.files, context.step)
      : orGraderError(alone, `The driver ${name}`);
  });
}

/** The object has no debug information, which could quote its source. */
export function compileSecret(
  { program, provided, sharedStep }: BuildContext,
  how: Compilation,
  name: string,
  index: number,
): Promise<CompiledObject> {
  const place = {
    files: overlay(provided, underFolder(graderFolder, program.secret)),
    step: sharedStep,
  };
  return compileWatched(
    place,
    { ...how, added: [...how.added, "-g0"] },
    `${graderFolder}/${name}`,
    `secret-${index}`,
  ).then((result) => orGraderError(result, `The secret source ${name}`));
}

function orGraderError(result: Compiled, what: string): CompiledObject {
  if (result.status === "compiled") return result;
  throw new GraderError(
    `${what} does not compile.\n${excerpt(result.step.stderr, 4 * KB)}`.trimEnd(),
  );
}
