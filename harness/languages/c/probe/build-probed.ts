import { type FileTree, filterTree, overlay } from "../../../model/files.ts";
import type { Build, BuildContext, FailedBuild } from "../../../model/language.ts";
import { nativeBuild } from "../../builds.ts";
import { asArgument, hasExtension } from "../../sources.ts";
import {
  type Compiled,
  type CompiledObject,
  filesOf,
  type ObjectSymbol,
  type Objects,
  refusal,
  symbolsOf,
} from "../compile-object.ts";
import { type Compilation, compileWatched } from "../compile-watched.ts";
import { type CContext, headerExtensions, silencing } from "../compiler.ts";
import { withDirectivesIgnored, withoutExemptions } from "../directives.ts";
import { compileDriver, compileSecret } from "../instructor-objects.ts";
import { memoryCheckFlags, requireMemoryCheck, watchedBuild } from "../memory-check.ts";
import { withCallsForBuiltIns } from "./forbidden-calls.ts";
import { linkObjects } from "./link-objects.ts";
import { compileOurs, sanitizerSwitches } from "./recorder.ts";
import { planRedirections, watchedCalls } from "./redirections.ts";

/** The object of the file whose lines are counted. gcov finds its notes and counts by this name. */
export const coveredLabel = "covered";

/** Compiles each file alone, so that the student's calls can be told from everyone else's. */
export async function buildProbed(context: CContext, sources: string[]): Promise<Build> {
  const { compiler, program } = context;
  const { memoryCheck, probed } = program.c;
  await context.requireTools(["nm", "objcopy", "addr2line"], "binutils");
  const compiled = sources.filter(isSource);
  const objects = await compileAll(context, compiled);
  if ("status" in objects) return objects;
  const redirections = planRedirections(context, objects);
  const step = await linkObjects(context, objects, redirections);
  const ours = ["-g", ...silencing(program.flags), ...memoryCheckFlags(memoryCheck)];
  const inputs = [...compiled.map(asArgument), ...program.flags, "-lm"];
  const build = nativeBuild(context, step, [compiler, ...ours, "-o", program.name, ...inputs]);
  const isWhole = objects.drivers.length + objects.secrets.length === 0;
  if (build.status === "failed") return isWhole ? build : { ...build, byHand: undefined };
  const notes = filterTree(filesOf(objects.students), (path) => path.endsWith(".gcno"));
  const files = overlay(build.files, notes);
  return watchedBuild(
    // No student can link the probe by hand.
    { ...build, files, byHand: probed ? undefined : build.byHand },
    { memoryCheck, probed: { binary: program.name, defined: redirections.defined } },
  );
}

async function compileAll(context: CContext, sources: string[]): Promise<Objects | FailedBuild> {
  const { compiler, program } = context;
  const { flags, c } = program;
  const { driver, secret, memoryCheck, forbidCalls } = c;
  const forbidden = Object.values(forbidCalls).flat();
  const added = [...memoryCheckFlags(memoryCheck), ...withoutExemptions];
  const how = { compiler, flags, added, watched: [...watchedCalls, ...forbidden] };
  const isOwn = (path: string): boolean => !context.provided.has(path);
  const altered = withCallsForBuiltIns(
    withDirectivesIgnored(context.files, isOwn),
    isOwn,
    forbidden,
  );
  const [own, drivers, secrets, probe, recorder] = await Promise.all([
    Promise.all(sources.map((source, at) => compileOwn(context, { ...how, altered }, source, at))),
    Promise.all(sourcesIn(driver).map((name, at) => compileDriver(context, how, name, at))),
    Promise.all(sourcesIn(secret).map((name, at) => compileSecret(context, how, name, at))),
    compileOurs(context, compiler, "probe"),
    compileOurs(context, compiler, "recorder"),
    requireMemoryCheck(context, compiler, c),
  ]);
  const failed = [...own, ...drivers].find((result) => result.status === "failed");
  if (failed) return failed;
  const objects = { students: own.filter(isCompiled), drivers: drivers.filter(isCompiled) };
  const taken = symbolsOf([...objects.students, ...objects.drivers]).find(belongsToChecks);
  if (taken)
    return refusal(`Your code defines ${taken.symbol}, a name that the grader's checks need.`);
  return { ...objects, secrets, probes: [probe, recorder] };
}

function belongsToChecks({ kind, symbol }: ObjectSymbol): boolean {
  const theirs = /^(__([al]san|ubsan|sanitizer|interceptor|gcov|cyg_profile)|casegrade)_\w+$/;
  return kind !== "undefined" && theirs.test(symbol) && !Object.hasOwn(sanitizerSwitches, symbol);
}

function sourcesIn(files: FileTree): string[] {
  return [...files.keys()].filter(isSource);
}

function isSource(path: string): boolean {
  return !hasExtension(path, headerExtensions);
}

function compileOwn(
  context: BuildContext,
  how: Compilation,
  source: string,
  index: number,
): Promise<Compiled> {
  const { covered, forbidCalls } = context.program.c;
  const adding = (flags: string[], label: string): Promise<Compiled> =>
    compileWatched(context, { ...how, added: [...how.added, ...flags] }, source, label);
  if (source === covered) return adding(["--coverage", "-O0"], coveredLabel);
  // With __NO_CTYPE, isalpha and its kin are functions, whose calls can be seen.
  const ctype = how.compiler === "gcc" ? ["-D__NO_CTYPE"] : [];
  const watching = Object.keys(forbidCalls).length > 0 ? ["-finstrument-functions", ...ctype] : [];
  return adding(watching, `own-${index}`);
}

function isCompiled(result: { status: string }): result is CompiledObject {
  return result.status === "compiled";
}
