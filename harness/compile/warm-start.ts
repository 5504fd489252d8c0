import { wantsPlainWay } from "../host/plain-way.ts";
import type { RunRequest, WarmStart } from "../model/execution.ts";
import { type FileTree, graderFolder } from "../model/files.ts";
import type { Runtime } from "../model/language.ts";
import { getOrMake } from "../support/collections.ts";
import { digestOf } from "../support/digest.ts";

// These can lead an interpreter to files in the program's folder, which a warm one does not have.
const unusualSetting = /^(LD_|XDG_|PATH$|HOME$)/;

const known = new WeakMap<FileTree, Map<string, WarmStart[]>>();

/** How `command`, which is the request's without the case's arguments, can be started more quickly. */
export function warmStartOf(
  command: readonly string[],
  { env = {}, limits, tools, files: caseFiles, conversation }: RunRequest,
  files: FileTree,
  runtimes: readonly Runtime[],
): WarmStart | undefined {
  const able = runtimes.filter(({ warmStart }) => warmStart);
  if (able.length === 0 || conversation || tools?.size || wantsPlainWay()) return undefined;
  const isCode = (path: string): boolean =>
    !path.startsWith(`${graderFolder}/`) && able.some(({ sign }) => sign.test(path));
  if ([...(caseFiles?.keys() ?? [])].some(isCode)) return undefined;
  const ofFiles = getOrMake(known, files, () => new Map());
  const [start] = getOrMake(ofFiles, JSON.stringify([command, env, limits.stack]), () =>
    Object.keys(env).some((name) => unusualSetting.test(name))
      ? []
      : able
          .flatMap(({ warmStart }) => warmStart?.(command, files, env) ?? [])
          .map((plan) => ({ ...plan, key: digestOf([plan, env, limits.stack]) })),
  );
  return start;
}
