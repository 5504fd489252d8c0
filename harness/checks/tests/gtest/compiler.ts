// Compiles one source. What is the same for a whole class is compiled once, and kept on disk.
import { readCache, writeCache } from "../../../host/cache.ts";
import { makesErrors, runCompiler } from "../../../languages/c/compiler.ts";
import { memoryCheckFlags } from "../../../languages/c/memory-check.ts";
import { asArgument } from "../../../languages/sources.ts";
import { type Execution, succeeded } from "../../../model/execution.ts";
import { bytesAt, graderFolder, noFiles } from "../../../model/files.ts";
import type { Tools } from "../../../model/language.ts";
import { remember } from "../../../support/collections.ts";
import { digestOf } from "../../../support/digest.ts";
import type { TestsTask } from "../task.ts";
import type { Included } from "./includes.ts";

/** A source, with all that it is compiled among. */
export interface Unit extends Included {
  source: string;
}

export type Compiled = { unit: Unit } & ({ object: Buffer } | { object?: never; step: Execution });

const objectPath = `${graderFolder}/object.o`;
const underWay = new Map<string, Promise<Compiled>>();

// GoogleTest's library changes whenever its headers do.
const describeMachine = `g++ --version; gcc --version; g++ -dumpmachine
cksum "$(g++ -print-file-name=libgtest.a)" /usr/local/include/gtest/gtest.h /usr/include/gtest/gtest.h`;

/** The compiler with the case's flags, which come after `ours` and so win over them. */
export function compilerFor(source: string, { flags, run }: TestsTask, ours: string[]): string[] {
  const isC = source.endsWith(".c");
  const fits = (flag: string): boolean => !flag.startsWith("-std=") || flag.includes("++") !== isC;
  const checks = memoryCheckFlags(run.program.c.memoryCheck);
  return [isC ? "gcc" : "g++", "-g1", "-pthread", ...checks, ...ours, ...flags.filter(fits)];
}

/** For the sake of the time limit, unless that could add errors, or hide some from the sanitizer. */
export function optimising({ flags, run }: TestsTask): string[] {
  return flags.some(makesErrors) || run.program.c.memoryCheck !== "off" ? [] : ["-O1"];
}

export async function compile({ step }: Tools, unit: Unit, compiler: string[]): Promise<Compiled> {
  const command = [...compiler, ...unit.flags, "-c", asArgument(unit.source), "-o", objectPath];
  const done = await runCompiler({ files: unit.files, step }, command, [objectPath]);
  const object = bytesAt(done.files, objectPath);
  return succeeded(done) && object ? { unit, object } : { unit, step: done };
}

export async function compileOnce(tools: Tools, unit: Unit, compiler: string[]): Promise<Compiled> {
  const machine = await tools.sharedStep(noFiles, { command: ["sh", "-c", describeMachine] });
  const key = digestOf([machine.stdout, unit, compiler]);
  const compiled = await remember(underWay, key, async () => {
    const stored = readCache<Buffer>("gtest", key);
    if (stored) return { unit, object: stored };
    const made = await compile(tools, unit, compiler);
    if (made.object) writeCache("gtest", key, made.object);
    return made;
  });
  // The machine may be fixed by the time that the next student asks.
  if (!compiled.object) underWay.delete(key);
  return compiled;
}
