import { isAbsolute, join } from "node:path";
import { namesIn, statOf } from "../host/paths.ts";
import { stampOfFile, stampOfFolders } from "../host/stamp-files.ts";
import type { Assignment } from "../model/assignment.ts";
import { commandWords } from "../model/commands.ts";
import type { Isolation } from "../model/execution.ts";
import { digestOf } from "../support/digest.ts";
import { toolLocations } from "./open-sandbox.ts";
import { installOf } from "./toolchain/install.ts";

/** What an assignment takes from the machine, beyond the tools that every assignment may use. */
export interface MachineNeeds {
  readable: string[];
  commands: string[];
}

// These change whenever the system's own packages do, so nothing else in /usr needs a look.
const packageLists = [
  ...["/var/lib/dpkg/status", "/lib/apk/db/installed", "/var/lib/pacman/local"],
  ...["/var/lib/rpm/rpmdb.sqlite", "/var/lib/rpm/Packages", "/etc/alternatives"],
];
/** Where headers and libraries are put by hand, or by pip, npm and gem, below an install. */
const libraryPlaces = [
  ...["bin", "include/*", "lib/*", "lib/node_modules/*", "lib/ruby/gems/*/gems"],
  ...["lib/python*/site-packages/*", "lib/python*/dist-packages/*"],
];

export function needsOf(assignment: Assignment): MachineNeeds {
  return { readable: assignment.readable, commands: commandWords(assignment) };
}

/** Of all on this machine that can decide a verdict. Programs do not see what is `hidden`. */
export async function machineDigest(
  { readable, commands }: MachineNeeds,
  isolation: Isolation,
  hidden: readonly string[] = [],
  signal?: AbortSignal,
): Promise<string> {
  const tools = [...(await toolLocations(isolation, commands)).values()].flatMap((path) =>
    path && statOf(path) ? path : [],
  );
  const installs = new Set(["/usr/local", ...tools.flatMap((path) => installOf(path).installs)]);
  installs.delete("/usr");
  const paths = [
    ...tools,
    ...commands.filter((word) => isAbsolute(word) && statOf(word)?.isFile()),
    ...packageLists,
    ...["/usr/bin", "/usr/include", "/usr/lib", "/usr/share/java", "/etc/ld.so.cache"],
    ...expand("/usr/local", "include/*/*"),
    ...expand("/var/lib/gems", "*/gems"),
    ...[...installs].flatMap((prefix) => libraryPlaces.flatMap((place) => expand(prefix, place))),
  ];
  const stamps = paths.map((path) => `${path}\0${stampOfFile(path)}`).join("\0");
  return digestOf([isolation, stamps, await stampOfFolders(readable, hidden, signal)]);
}

/** The paths below `folder` that `pattern` names. A part of it may end in `*`. */
function expand(folder: string, pattern: string): string[] {
  const below = (parent: string, part: string): string[] =>
    (part.endsWith("*") ? namesIn(parent) : [part])
      .filter((name) => name.startsWith(part.replace("*", "")) && name !== "__pycache__")
      .map((name) => join(parent, name));
  return pattern
    .split("/")
    .reduce((parents, part) => parents.flatMap((parent) => below(parent, part)), [folder]);
}
