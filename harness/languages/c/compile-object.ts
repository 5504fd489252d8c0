import { posix } from "node:path";
import { succeeded } from "../../model/execution.ts";
import { bytesAt, type FileTree, graderFolder, noFiles } from "../../model/files.ts";
import type { SourceLine } from "../../model/finding.ts";
import type { FailedBuild } from "../../model/language.ts";
import { asArgument } from "../sources.ts";
import { type Place, runCompiler } from "./compiler.ts";
import { nameInSource } from "./symbol-names.ts";

export interface CompiledObject {
  status: "compiled";
  path: string;
  /** The object, and its coverage notes if it has any. */
  files: FileTree;
  symbols: ObjectSymbol[];
  warnings: Buffer;
}

/** A name in an object file. */
export interface ObjectSymbol {
  /** As the linker knows it. */
  symbol: string;
  /** As the source has it, without C++'s parameter types or the C library's aliases. */
  name: string;
  kind: "function" | "variable" | "undefined";
  global: boolean;
  /** Where it is defined, or used. */
  at?: SourceLine;
}

// Without these, the compiler turns printf into puts, and drops calls whose result it can foresee.
export const faithfulFlags = ["-O0", "-fno-builtin", "-U_FORTIFY_SOURCE", "-iquote", "."];

// Without a target, GNU nm loads every linker plugin. With LLVM's installed, it takes 14 times as long.
const nm = process.platform === "linux" ? "nm --target=default" : "nm";

// Code can ask for millions of symbols, and the listings are read on the grader's own thread.
const listSymbols = `object=$1; shift; "$@" && ulimit -f 32768 &&
${nm} -p "$object" > "$object.raw" && ${nm} -pCl "$object" > "$object.names"`;

export type Compiled = CompiledObject | FailedBuild;

/** In place of a source's path. No file has this name. */
export const standardInput = "";

export function sourceArgument(source: string): string {
  return source === standardInput ? "-" : asArgument(source);
}

/** A build that we stop ourselves, although the compiler would go on. */
export function refusal(reason: string): FailedBuild {
  const output = { stdout: Buffer.of(), stderr: Buffer.from(reason), files: noFiles };
  const usage = { reached: [], cpuMs: 0, wallMs: 0, peakMemoryBytes: 0 };
  return { status: "failed", step: { ending: { kind: "exited", code: 1 }, ...output, ...usage } };
}

/** `command` is the compiler and its flags. `label` names the object. */
export async function compileObject(
  place: Place,
  command: string[],
  source: string,
  label: string,
): Promise<Compiled> {
  const path = `${graderFolder}/${label}.o`;
  const [raw, names, notes] = [`${path}.raw`, `${path}.names`, `${graderFolder}/${label}.gcno`];
  // Under a course's -flto, the object would hold no machine code, and so no symbols.
  const compile = [...command, "-fno-lto", "-c", sourceArgument(source), "-o", path];
  const step = await runCompiler(
    place,
    ["sh", "-c", listSymbols, "sh", path, ...compile],
    [path, notes, raw, names],
  );
  if (!succeeded(step)) return { status: "failed", step };
  const linesOf = (file: string): string[] =>
    (bytesAt(step.files, file)?.toString() ?? "").split("\n");
  return {
    status: "compiled",
    path,
    files: new Map([...step.files].filter(([file]) => file === path || file === notes)),
    symbols: readSymbols(linesOf(raw), linesOf(names)),
    warnings: step.stderr,
  };
}

export function symbolsOf(objects: CompiledObject[]): ObjectSymbol[] {
  return objects.flatMap(({ symbols }) => symbols);
}

export function filesOf(objects: CompiledObject[]): FileTree {
  return new Map(objects.flatMap(({ files }) => [...files]));
}

// The two listings have the same symbols in the same order.
function readSymbols(raw: string[], readable: string[]): ObjectSymbol[] {
  return readable.flatMap((line, index): ObjectSymbol[] => {
    const [, type, full = "", file, number] =
      /^[\da-f ]+ (\w) ([^\t]+)(?:\t(.*):(\d+))?/.exec(line) ?? [];
    const symbol = raw[index]?.split(" ").at(-1);
    if (!type || !symbol) return [];
    const name = nameInSource(full);
    const kind = /[Uwv]/.test(type) ? "undefined" : /[TtW]/.test(type) ? "function" : "variable";
    const at = file ? { file: posix.normalize(file), line: Number(number) } : undefined;
    return [{ symbol, name, kind, global: type !== type.toLowerCase(), at }];
  });
}

export interface Objects {
  students: CompiledObject[];
  drivers: CompiledObject[];
  secrets: CompiledObject[];
  probes: CompiledObject[];
}
