import { wantsPlainWay } from "../host/plain-way.ts";
import type { RunRequest, WarmStart } from "../model/execution.ts";
import { type FileTree, graderFolder } from "../model/files.ts";
import type { Runtime } from "../model/language.ts";
import { getOrMake } from "../support/collections.ts";
import { digestOf } from "../support/digest.ts";

// These can lead an interpreter to files in the program's folder, which a warm one does not have.
const unusualSetting = /^(LD_|XDG_|PATH$|HOME$)/;

const known = new WeakMap<FileTree, Map<string, WarmStart[]>>();

/** The request, with the quicker ways that its runtimes know. `command` lacks the case's arguments. */
export function withQuickStart(
  request: RunRequest,
  command: readonly string[],
  files: FileTree,
  runtimes: readonly Runtime[],
): RunRequest {
  if (runtimes.length === 0 || request.conversation || wantsPlainWay()) return request;
  const [short] = runtimes.flatMap(({ shortRun }) => shortRun?.(command, request.limits) ?? []);
  return { ...request, short, warm: warmStartOf(command, request, files, runtimes) };
}

function warmStartOf(
  command: readonly string[],
  { env = {}, limits, tools, files: caseFiles }: RunRequest,
  files: FileTree,
  runtimes: readonly Runtime[],
): WarmStart | undefined {
  const able = runtimes.filter(({ warmStart }) => warmStart);
  if (able.length === 0 || tools?.size) return undefined;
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
