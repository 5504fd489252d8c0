import { posix } from "node:path";
import type { ObjectSymbol } from "../../../languages/c/compile-object.ts";
import { type Place, runCompiler } from "../../../languages/c/compiler.ts";
import { asArgument } from "../../../languages/sources.ts";
import { type Execution, succeeded } from "../../../model/execution.ts";
import { bytesAt, type FileTree, graderFolder, treeOf } from "../../../model/files.ts";
import { MB } from "../../../model/limits.ts";
import { sumOf } from "../../../support/collections.ts";
import { type Region, regionsOf, type Token, tokensOf } from "./c-tokens.ts";

/** The file that rules are about, and how to compile it. Its line directives have no effect. */
export interface RuledSource extends Place {
  file: string;
  compiler: string;
  /** Without those that make errors of warnings. */
  flags: string[];
  provided: FileTree;
}

/** The source, with what the preprocessor and the compiler have made of it. */
export interface ReadSource extends RuledSource {
  written: readonly OwnedRegion[];
  symbols: readonly ObjectSymbol[];
}

/** A region is the student's own unless it is from the system or the instructor. */
export type OwnedRegion = Region & { isOwn: boolean };

/** Thrown where the code cannot be checked, and so keeps no rule. */
export class Unchecked extends Error {
  constructor(readonly step: Execution) {
    super("The source cannot be checked.");
  }
}

// Macros can make gigabytes of a few lines, and the result is read on the grader's own thread.
const [mostOutput, mostOwnCode] = [32 * MB, 2 * MB];
const output = `${graderFolder}/preprocessed`;
const bounded = `pwd -P; ulimit -f ${mostOutput / 512}; exec "$@" -o ${output}`;

/** The source with #if and #include applied, and its macros as they are written. */
export function asWritten(source: RuledSource): Promise<OwnedRegion[]> {
  return preprocess(source, source.files, [asArgument(source.file)]);
}

/** `asWritten`, in which each #include that was followed also stays as a line. */
export function withIncludes(source: RuledSource): Promise<OwnedRegion[]> {
  return preprocess(source, source.files, ["-dI", asArgument(source.file)]);
}

/** What `asWritten` gave, after any changes to it, with its macros expanded. */
export function expanded(source: RuledSource, regions: readonly Region[]): Promise<OwnedRegion[]> {
  const [files, path] = asFile(source, regions);
  return preprocess(source, files, ["-fpreprocessed", path]);
}

/** The regions as a file that the compiler takes for preprocessed. */
export function asFile(
  { compiler }: RuledSource,
  regions: readonly Region[],
): [files: FileTree, path: string] {
  const path = `${graderFolder}/source.${compiler === "gcc" ? "i" : "ii"}`;
  return [treeOf({ [path]: regions.map(({ mark, text }) => mark + text).join("") }), path];
}

export function ownTokens(regions: readonly OwnedRegion[]): Token[] {
  return regions.filter(({ isOwn }) => isOwn).flatMap(tokensOf);
}

/** Whether a path in the compiler's output names a file of the student's. */
export function isOwnFile({ file, provided }: RuledSource, path: string): boolean {
  return path === file || !(posix.isAbsolute(path) || path.startsWith("<") || provided.has(path));
}

async function preprocess(
  source: RuledSource,
  files: FileTree,
  input: string[],
): Promise<OwnedRegion[]> {
  const { compiler, flags, step } = source;
  // Named outright, as the compiler would ignore a file that is preprocessed already.
  const language = ["-x", compiler === "gcc" ? "c" : "c++"];
  const options = ["-iquote", ".", ...flags, "-w", "-E", "-fdirectives-only", ...language];
  const command = ["sh", "-c", bounded, "sh", compiler, ...options, ...input];
  const done = await runCompiler({ files, step }, command, [output]);
  if (!succeeded(done)) throw new Unchecked({ ...done, stdout: Buffer.of() });
  const folder = `${done.stdout.toString().trim()}/`;
  const regions = regionsOf(bytesAt(done.files, output)?.toString() ?? "").map((region) => {
    // An #include can reach the student's folder by way of the system's.
    const file = region.file
      .replace(folder, (all, at) => (at === 0 ? "" : all))
      .replace(/^\/(proc|dev)\/(self\/cwd\/)?/, "");
    return { ...region, file, isOwn: isOwnFile(source, file) };
  });
  if (sumOf(regions, ({ isOwn, text }) => (isOwn ? text.length + 1 : 0)) <= mostOwnCode)
    return regions;
  const stderr = Buffer.from(`${source.file} is too large to be checked.`);
  throw new Unchecked({ ...done, stdout: Buffer.of(), stderr });
}
