import { type Execution, succeeded } from "../../../model/execution.ts";
import { graderFolder, overlay, treeOf, underFolder } from "../../../model/files.ts";
import type { BuildContext } from "../../../model/language.ts";
import { outputPath } from "../../builds.ts";
import type { Objects } from "../compile-object.ts";
import { type CompiledObject, filesOf, type ObjectSymbol, symbolsOf } from "../compile-object.ts";
import { runCompiler } from "../compiler.ts";
import { memoryCheckFlags } from "../memory-check.ts";
import { glueSource } from "./glue.ts";
import type { Redirections } from "./redirections.ts";
import { probeSources, witnessLinkFlag } from "./witness.ts";

// Every student object gets the same renames, the glue is compiled as C, and then all is linked.
const linkScript = `set -e; folder=${graderFolder}
for object in $1; do objcopy --redefine-syms=$folder/renames $(cat $folder/exposed) "$object"; done
"$2" -x c -w -c $folder/glue.c -o $folder/glue.o; shift; exec "$@"`;

/** Links the program to `outputPath`, with a stub for each function that only a driver calls. */
export async function linkObjects(
  compiler: string,
  context: BuildContext,
  objects: Objects,
  { renames, exposed, guards }: Redirections,
): Promise<Execution> {
  const all = [...objects.students, ...objects.drivers, ...objects.secrets, ...objects.probes];
  const renamed = objects.students.map(({ path }) => path).join(" ");
  const command = ["sh", "-c", linkScript, "sh", renamed, ...linkCommand(compiler, context, all)];
  const link = (missing: ObjectSymbol[]): Promise<Execution> => {
    const extras = treeOf({
      [`${graderFolder}/renames`]: renames.map((pair) => `${pair.join(" ")}\n`).join(""),
      [`${graderFolder}/glue.c`]: glueSource(guards, missing),
      [`${graderFolder}/exposed`]: exposed
        .map((symbol) => `--globalize-symbol=${symbol}\n`)
        .join(""),
    });
    const files = overlay(
      context.files,
      new Map([...filesOf(all), ...extras, ...underFolder(graderFolder, probeSources())]),
    );
    return runCompiler({ files, step: context.step }, command, [outputPath]);
  };
  const step = await link([]);
  const missing = succeeded(step) ? [] : unresolvedCalls(step, symbolsOf(objects.drivers));
  return missing.length > 0 ? link(missing) : step;
}

function linkCommand(
  compiler: string,
  { program }: BuildContext,
  objects: CompiledObject[],
): string[] {
  // At a fixed address, what the probe logs can be looked up, and old sanitizers start reliably.
  const options = [
    "-no-pie",
    "-Wl,--wrap=main",
    witnessLinkFlag,
    ...memoryCheckFlags(program.c.memoryCheck),
  ];
  if (program.c.covered) options.push("--coverage");
  const inputs = [...objects.map(({ path }) => path), `${graderFolder}/glue.o`];
  // The sanitizer cannot be linked statically.
  const flags = program.flags.filter(
    (flag) => flag !== "-static" || program.c.memoryCheck !== "sanitizer",
  );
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
