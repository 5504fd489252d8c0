import { succeeded } from "../../model/execution.ts";
import { type FileTree, graderFolder } from "../../model/files.ts";
import { shellLine } from "../builds.ts";
import { type Compiled, compileObject, faithfulFlags, sourceArgument } from "./compile-object.ts";
import { makesErrors, type Place, runCompiler } from "./compiler.ts";

export interface Compilation {
  compiler: string;
  /** The assignment's. */
  flags: readonly string[];
  /** Ours, which follow them. */
  added: string[];
  /** Functions whose calls must stay calls. */
  watched: string[];
  /** The files to compile, where they differ from those that decide whether the code compiles. */
  altered?: FileTree;
}

/** Compiles with our flags added. The assignment's flags alone decide whether the code compiles. */
export async function compileWatched(
  place: Place,
  { compiler, flags, added, watched, altered = place.files }: Compilation,
  source: string,
  label: string,
): Promise<Compiled> {
  const lenient = flags.filter((flag) => !makesErrors(flag));
  const compileWith = (more: string[]): Promise<Compiled> =>
    compileObject(
      { ...place, files: altered },
      [compiler, "-g", ...faithfulFlags, ...lenient, ...added, ...more],
      source,
      label,
    );
  const first = await compileWith([]);
  if (first.status === "failed" || lenient.length < flags.length) {
    const line = [...flags, "-c", sourceArgument(source)];
    const output = ["-o", `${graderFolder}/as-written.o`];
    const step = await runCompiler(place, [compiler, "-iquote", ".", ...line, ...output]);
    if (!succeeded(step)) return { status: "failed", step, byHand: shellLine([compiler, ...line]) };
  }
  // Only with its built-ins does the compiler take sqrt(2) for a constant.
  if (first.status === "failed") return compileWith(["-w", ...builtInsExcept(watched)]);
  // A program that calls malloc and forgets <stdlib.h> works, because the compiler knows malloc's
  // type. Without its built-ins it would cut the pointer down to an int.
  const warned = first.warnings.toString().matchAll(/implicit declaration of function \W(\w+)/g);
  const undeclared = new Set([...warned].map(([, name]) => name));
  if (undeclared.size === 0) return first;
  const declared = first.symbols.filter(
    ({ kind, name }) => kind === "undefined" && !undeclared.has(name),
  );
  return compileWith(["-w", ...builtInsExcept(declared.map(({ name }) => name))]);
}

// A command line has a limit, and no built-in has a long name.
function builtInsExcept(names: string[]): string[] {
  const kept = names.filter((name) => /^\w{1,30}$/.test(name)).slice(0, 2000);
  return ["-fbuiltin", ...kept.map((name) => `-fno-builtin-${name}`)];
}
