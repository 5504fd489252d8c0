// Gives a compiler its precompiled file. This happens below the cache of builds, so a step is the same
// step with the file and without it.
import { readCache, writeCache } from "../host/cache.ts";
import { wantsPlainWay } from "../host/plain-way.ts";
import {
  hasPrecompiled,
  precompiledFolder,
  precompiledInside,
  storePrecompiled,
} from "../host/precompiled-files.ts";
import { runtimeSettings, runtimesOfCommand } from "../languages/runtimes.ts";
import { type Execution, type RunRequest, type Sandbox, succeeded } from "../model/execution.ts";
import { bytesAt, type FileTree } from "../model/files.ts";
import { defaultBuildLimits, GB, type Limits } from "../model/limits.ts";
import type { Precompiled, Recipe } from "../model/precompiled.ts";
import { machineDigest } from "../sandbox/machine-digest.ts";
import { digestOf } from "../support/digest.ts";
import { runStep } from "./build-step.ts";

/** Making a file costs about what it saves in this many steps. So a machine that builds once never pays. */
export const stepsBeforeMaking = 5;

/** How many more steps do without a file that someone has begun to make, or has failed to. */
const stepsBeforeRetry = 50;

const nameTopic = "precompiled-names";
const countTopic = "precompiled-counts";
const underWay = new Set<string>();

export async function runPrecompiledStep(
  sandbox: Sandbox,
  files: FileTree,
  request: RunRequest,
  { recipe, variable, isFinal }: Precompiled,
): Promise<Execution> {
  const runPlain = (): Promise<Execution> => runStep(sandbox, files, request);
  const applies = sandbox.isolation === "sandbox" && !wantsPlainWay() && isRoomy(request.limits);
  if (!applies || !precompiledFolder()) return runPlain();
  const key = digestOf([recipe, await machineDigest({ readable: [], commands: [] }, "sandbox")]);
  const name =
    readCache<string | undefined>(nameTopic, key) ?? (await makeIfDue(sandbox, recipe, key));
  if (!name) return runPlain();
  const env = { ...request.env, [variable]: `${precompiledInside}/${name}` };
  // Checking a large file takes a while, so the compiler does not wait for it.
  const [isIntact, step] = await Promise.all([
    hasPrecompiled(name, recipe.output),
    runStep(sandbox, files, { ...request, env }),
  ]);
  if (!isIntact) writeCache(nameTopic, key, undefined);
  return isIntact && (isFinal(step) || ranOutOfTime(step)) ? step : runPlain();
}

/** Under tight limits, the file could decide whether an ordinary program builds. */
function isRoomy({ time, wall, memory }: Limits): boolean {
  return Math.min(time, wall) >= 10_000 && memory >= GB;
}

// The plain way is slower still.
function ranOutOfTime({ ending }: Execution): boolean {
  return ending.kind === "limit" && (ending.limit === "time" || ending.limit === "wall");
}

/** The name of the file's folder. Only the step that makes the file waits for it. */
async function makeIfDue(
  sandbox: Sandbox,
  recipe: Recipe,
  key: string,
): Promise<string | undefined> {
  if (underWay.has(key)) return undefined;
  // A count that cannot be written is never due, as the file could not be kept either.
  const count = readCache<number>(countTopic, key) ?? 0;
  const isDue = count >= stepsBeforeMaking;
  writeCache(countTopic, key, isDue ? count - stepsBeforeRetry : count + 1);
  if (!isDue || readCache(countTopic, key) === count) return undefined;
  underWay.add(key);
  const name = await make(sandbox, recipe).finally(() => underWay.delete(key));
  if (name) {
    writeCache(nameTopic, key, name);
    writeCache(countTopic, key, 0);
  }
  return name;
}

async function make(sandbox: Sandbox, recipe: Recipe): Promise<string | undefined> {
  const { files, command, output } = recipe;
  const limits = defaultBuildLimits;
  const settings = runtimeSettings(runtimesOfCommand(command, files), limits);
  try {
    const step = await runStep(sandbox, files, { command, limits, collect: [output], ...settings });
    const bytes = bytesAt(step.files, output);
    return succeeded(step) && bytes ? storePrecompiled(output, bytes) : undefined;
  } catch {
    // A machine that is short of memory or disk may still manage the plain way.
    return undefined;
  }
}
