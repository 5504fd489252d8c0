// The tests are compiled against the right solution once. Most submissions can use those classes.
import type { Toolbox } from "../../../compile/toolbox.ts";
import { readCache, writeCache } from "../../../host/cache.ts";
import { stampOfFile } from "../../../host/stamp-files.ts";
import type { Execution, Sandbox } from "../../../model/execution.ts";
import type { PreparedFiles } from "../../../prepare/prepare-files.ts";
import { toolLocations } from "../../../sandbox/open-sandbox.ts";
import { remember } from "../../../support/collections.ts";
import { digestOf } from "../../../support/digest.ts";
import type { SuiteSetup } from "../framework.ts";
import { type Compiled, type Compiler, compile, type RightBuild } from "./compile.ts";

const rightBuilds = new Map<string, Promise<RightBuild | undefined>>();

export async function compileSubmission(
  compiler: Compiler,
  { prepared, right, toolbox }: SuiteSetup,
): Promise<{ compiled: Compiled | Execution; known?: RightBuild }> {
  if (!right) return { compiled: await compile(compiler, prepared, toolbox, undefined) };
  const key = await keyOf(compiler, right, toolbox.sandbox);
  let itself: Compiled | Execution | undefined;
  const known = await remember(rightBuilds, key, async () => {
    const stored = readCache<RightBuild>("junit", key);
    if (stored) return stored;
    itself = await compileRight(compiler, right, toolbox);
    if ("ending" in itself || itself.failures.length > 0) return undefined;
    const { declared, needed, signatures, testClasses } = itself;
    const build = { declared, needed, signatures, testClasses };
    writeCache("junit", key, build);
    return build;
  });
  // The machine may be fixed, or less busy, by the time that the next student asks.
  if (!known) rightBuilds.delete(key);
  if (itself && prepared.handedIn === right.handedIn) return { compiled: itself };
  return { compiled: await compile(compiler, prepared, toolbox, known), known };
}

function compileRight(
  compiler: Compiler,
  right: PreparedFiles,
  toolbox: Toolbox,
): Promise<Compiled | Execution> {
  return compile(compiler, right, toolbox.inSecret(), "itself");
}

async function keyOf(
  { task, jars, tools }: Compiler,
  right: PreparedFiles,
  { isolation }: Sandbox,
): Promise<string> {
  const java = (await toolLocations(isolation)).get("java");
  const machine = [jars.paths, jars.stamp, java && stampOfFile(java)];
  return digestOf([right.sources, [...task.files.keys()], task.flags, tools, machine]);
}
