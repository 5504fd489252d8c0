import { type Execution, succeeded } from "../../model/execution.ts";
import { treeOf } from "../../model/files.ts";
import type { Tools } from "../../model/language.ts";
import { KB } from "../../model/limits.ts";
import { excerpt } from "../../support/text.ts";
import { machineError } from "../builds.ts";
import { runCompiler } from "./compiler.ts";

const emptyProgram = "#include <stdio.h>\nint main(void) { return 0; }\n";

// What gcc says when a part of it, a header of the C library, a library or an option is lacking.
const soundsLikeMachine = /cannot (execute|find)|fatal error: .*No such file|unrecognized/;
const refusedFlag = /cannot find (-l[^\s:]+)|unrecognized command.line option [‘'](\S+?)[’']/g;

/**
 * Throws if a failed build would have failed for everyone. A student's code can make the compiler
 * say anything, so the proof is an empty program, built with the instructor's flags that it refused.
 */
export async function blameCompiler(
  { sharedStep }: Tools,
  compiler: string,
  flags: readonly string[],
  { stdout, stderr }: Execution,
): Promise<void> {
  const log = `${excerpt(stdout, 64 * KB)}${excerpt(stderr, 64 * KB)}`;
  if (!soundsLikeMachine.test(log)) return;
  const refused = [...log.matchAll(refusedFlag)].map(([, library, option]) => library ?? option);
  // With a folder of libraries among the submitted files, the library may be the student's to make.
  const mayBeTheirs = flags.some((flag) => /^-L(?!\/)/.test(flag));
  const suspects = flags.filter(
    // Where a library is missing, its header is too, and the build stops before it gets to link.
    (flag) => (flag.startsWith("-l") ? !mayBeTheirs : refused.includes(flag)),
  );
  const place = { files: treeOf({ "empty.c": emptyProgram }), step: sharedStep };
  const proof = await runCompiler(place, [compiler, "empty.c", ...suspects]);
  if (succeeded(proof)) return;
  const hint = "Install what it lacks, or change the assignment's flags.";
  throw machineError(`${compiler} cannot build even an empty program`, proof, hint);
}
