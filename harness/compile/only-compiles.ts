import type { Command } from "../model/assignment.ts";
import { commandLine } from "../model/commands.ts";
import { type Execution, succeeded } from "../model/execution.ts";
import { graderFolder, plainFiles } from "../model/files.ts";
import { simpleCommandsOf } from "../model/shell-script.ts";

const buildTool =
  /^((\/usr)?\/bin\/)?((gcc|g\+\+|clang|clang\+\+)(-[\d.]+)?|cc|c\+\+|g?make|javac|jar|rustc|go|ar|cd|mkdir|rm|mv|chmod)$/;

// How programs and objects, archives, Java's classes and jars begin.
const compiledStarts = ["\x7fELF", "!<arch>", "\xca\xfe\xba\xbe", "PK\x03\x04"];

/**
 * Whether a `build` command has done nothing but compile. Any other may be meant to give something
 * new each time, such as random data, which a Makefile can do too.
 */
export function onlyCompiles(build: Command, step: Execution): boolean {
  const made = plainFiles(step.files).filter(([path]) => !path.startsWith(`${graderFolder}/`));
  return (
    succeeded(step) &&
    !/[$`]/.test(commandLine(build)) &&
    simpleCommandsOf(build).every(({ program }) => buildTool.test(program)) &&
    made.length > 0 &&
    made.every(([path, { bytes }]) => path.endsWith(".d") || isCompiled(bytes))
  );
}

function isCompiled(bytes: Buffer): boolean {
  return compiledStarts.some((start) => bytes.toString("latin1", 0, start.length) === start);
}
