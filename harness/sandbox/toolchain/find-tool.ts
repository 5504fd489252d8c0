import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { namesIn, realPathOf, statOf } from "../../host/paths.ts";
import { isOpenToAnyone } from "../account.ts";
import { type Install, installOf } from "./install.ts";
import { behindShim } from "./shims.ts";

export interface Tool extends Install {
  name: string;
  /** The program itself, never a version manager's shim. */
  path: string;
  /** The folder of the user's PATH that led to it, if one did. */
  foundIn: string | undefined;
}

/** Who must be able to reach a tool by its path: this user, or any user. */
export type Reach = "user" | "anyone";

export async function findTool(
  name: string,
  folders: readonly string[],
  reach: Reach,
): Promise<Tool | undefined> {
  if (isAbsolute(name)) {
    const isUsable = isProgram(name) && isInReach(name, reach);
    return isUsable ? { name, path: name, foundIn: undefined, ...installOf(name) } : undefined;
  }
  const candidates = [
    ...folders.map((folder) => ({ file: join(folder, name), foundIn: folder })),
    ...usualPlaces(name).map((file) => ({ file, foundIn: undefined })),
  ];
  for (const { file, foundIn } of candidates) {
    const program = isProgram(file) ? await behindShim(file, folders) : undefined;
    if (program === undefined || !isProgram(program)) continue;
    // A link to a folder, such as sdkman's "current", is not there inside the sandbox.
    const folder = dirname(program);
    const path = folder === "/bin" ? program : join(realPathOf(folder), basename(program));
    if (isInReach(path, reach)) return { name, path, foundIn, ...installOf(path) };
  }
  return undefined;
}

export function isProgram(path: string): boolean {
  const stats = statOf(path);
  return stats?.isFile() === true && (stats.mode & 0o111) !== 0;
}

function isInReach(path: string, reach: Reach): boolean {
  return reach === "user" || [path, realPathOf(path)].every(isOpenToAnyone);
}

function usualPlaces(name: string): string[] {
  if (name === "node") return [process.execPath];
  if (name !== "go") return [];
  const sdk = join(homedir(), "sdk");
  const newestFirst = namesIn(sdk)
    .filter((version) => version.startsWith("go"))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  return ["/usr/local/go/bin/go", ...newestFirst.map((version) => join(sdk, version, "bin/go"))];
}
