import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { buildId } from "../../host/build-id.ts";
import { readCache, writeCache } from "../../host/cache.ts";
import { statOf } from "../../host/paths.ts";
import { digestOf } from "../../support/digest.ts";
import { isOpenToAnyone } from "../account.ts";
import { findTool, isProgram, type Reach, type Tool } from "./find-tool.ts";

export interface Toolchain {
  tools: Tool[];
  /** The folders of the PATH that programs get. */
  path: string[];
}

export const knownTools = [
  ...["sh", "make", "cc", "gcc", "g++", "objcopy", "nm", "gcov", "addr2line", "valgrind"],
  ...["go", "python3", "node", "ruby", "java", "javac", "rustc", "cargo"],
];

const systemPath = ["/usr/local/bin", "/usr/bin", "/bin"];

/** Finds the real installs behind the user's PATH. Asking version managers is slow, so it is cached. */
export async function findToolchain(commands: readonly string[], reach: Reach): Promise<Toolchain> {
  const names = [...new Set([...knownTools, ...commands.filter(namesTool)])];
  const folders = searchedFolders();
  const settings = Object.entries(process.env).filter(([name]) => choosesVersion.test(name));
  const key = digestOf([names, folders, reach, settings, process.execPath]);
  const stamp = (toolchain: Toolchain): string =>
    [
      ...folders,
      ...names.filter(isAbsolute),
      ...versionFiles(),
      ...toolchain.tools.map((tool) => tool.path),
    ]
      .map((path) => `${statOf(path)?.ctimeMs}${reach === "anyone" && isOpenToAnyone(path)}`)
      .concat(buildId)
      .join();

  const cached = readCache<{ toolchain: Toolchain; stamp: string }>("toolchain", key);
  if (cached && cached.stamp === stamp(cached.toolchain)) return cached.toolchain;

  const found = await Promise.all(names.map((name) => findTool(name, folders, reach)));
  const tools = found.filter((tool) => tool !== undefined);
  const toolchain = {
    tools,
    path: pathFor(
      tools.filter(({ name }) => !isAbsolute(name)),
      folders,
    ),
  };
  writeCache("toolchain", key, { toolchain, stamp: stamp(toolchain) });
  return toolchain;
}

/** Where a program that calls `name` finds it. */
export function locate({ tools, path }: Toolchain, name: string): string | undefined {
  if (!namesTool(name)) return undefined;
  const system = path.filter((folder) => systemPath.includes(folder));
  const tool = tools.find((candidate) => candidate.name === name);
  const siblings = tools.flatMap(({ installs }) => installs.map((prefix) => join(prefix, "bin")));
  const folders = [...path.filter((folder) => siblings.includes(folder)), ...system];
  const places = folders
    .map((folder) => join(folder, basename(name)))
    .filter((place) => !isAbsolute(name) || place === name);
  return tool?.path ?? places.find(isProgram);
}

/** A relative path names a file of the submission. */
function namesTool(word: string): boolean {
  return isAbsolute(word) || !word.includes("/");
}

/** A program for the grader's own use, from the user's PATH. */
export function findProgram(name: string): string | undefined {
  return searchedFolders()
    .map((folder) => join(folder, name))
    .find(isProgram);
}

/** Not the current folder, nor what npm adds for a script: either may be a student's. */
function searchedFolders(): string[] {
  const usersPath = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !/\/node_modules\/.*bin\/?$/.test(folder))
    .map((folder) => join(folder, "."));
  return [...new Set([...usersPath, ...systemPath])];
}

/** Keeps the user's order, so that a name means inside what it means outside. */
function pathFor(tools: Tool[], folders: string[]): string[] {
  const foundIn = (folder: string | undefined): string[] =>
    tools.filter((tool) => tool.foundIn === folder).map((tool) => dirname(tool.path));
  const ordered = folders.flatMap((folder) =>
    systemPath.includes(folder) ? [...foundIn(folder), folder] : foundIn(folder),
  );
  // A shim that stands for the system's own tool must not pull the system's folder forward.
  const isEarly = (folder: string, at: number): boolean =>
    systemPath.includes(folder) && ordered.lastIndexOf(folder) > at;
  return [...new Set([...ordered.filter((f, at) => !isEarly(f, at)), ...foundIn(undefined)])];
}

const choosesVersion = /^(\w+ENV_(VERSION|ROOT)|(ASDF|MISE|RUSTUP|VOLTA)_\w+|HOME)$/;

function versionFiles(): string[] {
  const { PYENV_ROOT, RBENV_ROOT, RUSTUP_HOME } = process.env;
  const atHome = (path: string): string => join(homedir(), path);
  return [
    join(PYENV_ROOT ?? atHome(".pyenv"), "version"),
    join(RBENV_ROOT ?? atHome(".rbenv"), "version"),
    join(RUSTUP_HOME ?? atHome(".rustup"), "settings.toml"),
    ...[".nodenv/version", ".goenv/version", ".jenv/version", ".tool-versions"].map(atHome),
    ...[".config/mise/config.toml", ".volta/tools/user/platform.json", "sdk"].map(atHome),
    "/usr/local/go",
  ];
}
