import { posix } from "node:path";
import { type Execution, succeeded } from "../../model/execution.ts";
import { type FileTree, filterTree, graderFolder, overlay, treeOf } from "../../model/files.ts";
import type { Build, BuildContext } from "../../model/language.ts";
import { nativeBuild, outputPath, withGraderFolder } from "../builds.ts";
import { headerExtensions, runCompiler } from "../c-compiler.ts";
import { asArgument, hasExtension } from "../sources.ts";
import {
  type CompiledObject,
  compileObject,
  faithfulFlags,
  type ObjectSymbol,
} from "./compile-object.ts";
import { glueSource } from "./glue.ts";
import { compileDriver, compileProbe, compileSecret, probeHeader } from "./instructor-objects.ts";
import { memoryCheckFlags, requireMemoryCheck } from "./memory-check.ts";
import { planRedirections } from "./redirections.ts";

/** The object of the file whose lines are counted. gcov finds its notes and counts by this name. */
export const coveredLabel = "covered";

// Every student object gets the same renames, the glue is compiled as C, and then all is linked.
const linkScript = `set -e; folder=${graderFolder}
for object in $1; do objcopy --redefine-syms=$folder/renames "$object"; done
"$2" -x c -w -c $folder/glue.c -o $folder/glue.o; shift; exec "$@"`;

/** Compiles each file alone, so that the student's calls can be told from everyone else's. */
export async function buildProbed(
  compiler: string,
  context: BuildContext,
  sources: string[],
): Promise<Build> {
  const { program } = context;
  await context.requireTools(["nm", "objcopy", "addr2line"], "binutils");
  const checking = memoryCheckFlags(program.memoryCheck);
  const command = [compiler, "-g", ...faithfulFlags, ...checking, ...program.flags];
  const compiled = sources.filter((source) => !hasExtension(source, headerExtensions));
  const [own, drivers, secrets, probe] = await Promise.all([
    Promise.all(compiled.map((source, index) => compileOwn(context, command, source, index))),
    Promise.all(
      [...program.driver.keys()].flatMap(
        (name, index) => compileDriver(context, command, name, index) ?? [],
      ),
    ),
    Promise.all(
      [...program.secret.keys()].flatMap(
        (name, index) => compileSecret(context, command, name, index) ?? [],
      ),
    ),
    compileProbe(context, compiler),
    requireMemoryCheck(context, compiler, program.memoryCheck),
  ]);
  const failed = [...own, ...drivers].find((result) => result.status === "failed");
  if (failed) return failed;
  const [students, instructors] = [
    own.filter(isCompiled),
    [...drivers.filter(isCompiled), ...secrets],
  ];
  const { renames, guards, defined } = planRedirections(program, symbolsOf(students));
  const objects = [...students, ...instructors, probe];
  const link = (missing: ObjectSymbol[]): Promise<Execution> => {
    const extras = treeOf({
      [`${graderFolder}/renames`]: renames.map((pair) => `${pair.join(" ")}\n`).join(""),
      [`${graderFolder}/glue.c`]: glueSource(guards, missing),
      [`${graderFolder}/probe.h`]: probeHeader(),
    });
    const files = overlay(
      context.files,
      new Map([...objects.flatMap((each) => [...each.files]), ...extras]),
    );
    const inputs = [...objects.map(({ path }) => path), `${graderFolder}/glue.o`];
    // At a fixed address, what the probe logs can be looked up, and old sanitizers start reliably.
    const options = [
      "-no-pie",
      "-Wl,--wrap=main",
      ...checking,
      ...(program.covered ? ["--coverage"] : []),
    ];
    const linker = [
      compiler,
      ...options,
      "-o",
      outputPath,
      ...inputs,
      ...program.flags,
      "-lm",
      "-pthread",
    ];
    const renamed = students.map(({ path }) => path).join(" ");
    return runCompiler(
      { files, step: context.step },
      ["sh", "-c", linkScript, "sh", renamed, ...linker],
      [outputPath],
    );
  };
  let step = await link([]);
  const missing = succeeded(step)
    ? []
    : unresolvedCalls(step, symbolsOf(drivers.filter(isCompiled)));
  if (missing.length > 0) step = await link(missing);
  const byHand = [
    compiler,
    "-g",
    ...checking,
    "-o",
    program.name,
    ...compiled.map(asArgument),
    ...program.flags,
    "-lm",
  ];
  const build = nativeBuild(context, step, byHand);
  if (build.status === "failed") return build;
  return {
    ...build,
    files: withGraderFolder(overlay(build.files, coverageNotes(students))),
    probed: { binary: program.name, defined },
    byHand: instructors.length > 0 ? undefined : build.byHand,
  };
}

function compileOwn(
  context: BuildContext,
  command: string[],
  source: string,
  index: number,
): ReturnType<typeof compileObject> {
  const { covered, forbidCalls } = context.program;
  if (source === covered)
    return compileObject(context, [...command, "--coverage", "-O0"], source, coveredLabel);
  const watching = Object.keys(forbidCalls).length > 0 ? ["-finstrument-functions"] : [];
  return compileObject(context, [...command, ...watching], source, `own-${index}`);
}

// A function that the student has not written yet should cost only the cases that call it.
function unresolvedCalls(link: Execution, ofDrivers: ObjectSymbol[]): ObjectSymbol[] {
  const names = [...link.stderr.toString().matchAll(/undefined reference to [`'‘]([\w:]+)/g)].map(
    ([, name]) => name,
  );
  const unresolved = ofDrivers.filter(
    ({ kind, name }) => kind === "undefined" && names.includes(name),
  );
  return [...new Map(unresolved.map((each) => [each.symbol, each])).values()];
}

function coverageNotes(objects: CompiledObject[]): FileTree {
  const all = new Map(objects.flatMap(({ files }) => [...files]));
  return filterTree(all, (path) => posix.extname(path) === ".gcno");
}

function symbolsOf(objects: CompiledObject[]): ObjectSymbol[] {
  return objects.flatMap(({ symbols }) => symbols);
}

function isCompiled(result: { status: string }): result is CompiledObject {
  return result.status === "compiled";
}
