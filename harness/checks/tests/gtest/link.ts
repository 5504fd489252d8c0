import { outputPath } from "../../../languages/builds.ts";
import { runCompiler } from "../../../languages/c/compiler.ts";
import type { Execution } from "../../../model/execution.ts";
import { filterTree, graderFolder, overlay, treeOf } from "../../../model/files.ts";
import type { Tools } from "../../../model/language.ts";
import type { TestsTask } from "../task.ts";
import { type Compiled, compilerFor } from "./compiler.ts";

const archivePath = `${graderFolder}/work.a`;

// From an archive, the linker takes only what is needed, and the first of two definitions.
const script = `ar qc ${archivePath} $WORK && exec "$@"`;

/** `whole` is linked as it is, and of `work` what the rest needs. */
export function link(
  { step }: Tools,
  task: TestsTask,
  objects: { whole: Compiled[]; work: Compiled[] },
  libraries: string[],
): Promise<Execution> {
  const named = (label: string, all: Compiled[]): [string, Buffer][] =>
    all.flatMap(({ object }, at) => (object ? [[`${graderFolder}/${label}-${at}.o`, object]] : []));
  const [whole, work] = [named("tests", objects.whole), named("work", objects.work)];
  const archives = filterTree(task.libraries, (path) => path.endsWith(".a"));
  const paths = (pairs: [string, Buffer][]): string[] => pairs.map(([path]) => path);
  // Fixed addresses are what lets a crash be traced to its line.
  const ours = ["-no-pie", "-o", outputPath, ...paths(whole), archivePath, ...archives.keys()];
  const command = [...compilerFor(".cc", task, ours), ...libraries];
  return runCompiler(
    { files: overlay(archives, treeOf(Object.fromEntries([...whole, ...work]))), step },
    ["env", `WORK=${paths(work).join(" ")}`, "sh", "-c", script, "sh", ...command],
    [outputPath],
  );
}
