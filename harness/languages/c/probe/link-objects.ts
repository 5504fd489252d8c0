import { type Execution, succeeded } from "../../../model/execution.ts";
import { graderFolder, overlay, treeOf, underFolder } from "../../../model/files.ts";
import { outputPath } from "../../builds.ts";
import {
  type CompiledObject,
  filesOf,
  type ObjectSymbol,
  type Objects,
  symbolsOf,
} from "../compile-object.ts";
import { type CContext, runCompiler } from "../compiler.ts";
import { memoryCheckFlags } from "../memory-check.ts";
import { glueSource } from "./glue.ts";
import { probeSources, recorderLinkFlag } from "./recorder.ts";
import type { Redirections } from "./redirections.ts";

// Every student object gets the same renames, the glue is compiled as C, and then all is linked.
const linkScript = `set -e; folder=${graderFolder}
for object in $1; do objcopy --redefine-syms=$folder/renames $(cat $folder/exposed) "$object"; done
"$2" -x c -w -c $folder/glue.c -o $folder/glue.o; shift; exec "$@"`;

/** Links the program to `outputPath`, with a stub for each function that only a driver calls. */
export async function linkObjects(
  context: CContext,
  objects: Objects,
  { renames, exposed, guards }: Redirections,
): Promise<Execution> {
  const all = [...objects.students, ...objects.drivers, ...objects.secrets, ...objects.probes];
  const renamed = objects.students.map(({ path }) => path).join(" ");
  const command = ["sh", "-c", linkScript, "sh", renamed, ...linkCommand(context, all)];
  const link = (missing: ObjectSymbol[]): Promise<Execution> => {
    const extras = treeOf({
      renames: renames.map((pair) => `${pair.join(" ")}\n`).join(""),
      exposed: exposed.map((symbol) => `--globalize-symbol=${symbol}\n`).join(""),
      "glue.c": glueSource(guards, missing),
    });
    const ours = underFolder(graderFolder, overlay(extras, probeSources()));
    const files = overlay(context.files, overlay(filesOf(all), ours));
    return runCompiler({ files, step: context.step }, command, [outputPath]);
  };
  const step = await link([]);
  const missing = succeeded(step) ? [] : unresolvedCalls(step, symbolsOf(objects.drivers));
  return missing.length > 0 ? link(missing) : step;
}

function linkCommand({ compiler, program }: CContext, objects: CompiledObject[]): string[] {
  const { memoryCheck, covered } = program.c;
  // At a fixed address, what the probe logs can be looked up, and old sanitizers start reliably.
  const options = [
    "-no-pie",
    "-Wl,--wrap=main",
    recorderLinkFlag,
    ...memoryCheckFlags(memoryCheck),
  ];
  if (covered) options.push("--coverage");
  const inputs = [...objects.map(({ path }) => path), `${graderFolder}/glue.o`];
  // The sanitizer cannot be linked statically.
  const flags = program.flags.filter((flag) => flag !== "-static" || memoryCheck !== "sanitizer");
  return [compiler, ...options, "-o", outputPath, ...inputs, ...flags, "-lm", "-pthread"];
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
