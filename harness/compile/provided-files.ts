// A build may run the student's Makefile or script, which must not change the instructor's files.
import { posix } from "node:path";
import type { Command } from "../model/assignment.ts";
import {
  bytesAt,
  type Entry,
  type FileTree,
  filterTree,
  modeOf,
  overlay,
  parentsOf,
} from "../model/files.ts";
import { asTreePath, type SimpleCommand, simpleCommandsOf } from "../model/shell-script.ts";
import { matcherFor } from "../submission/patterns.ts";

export interface Restored {
  files: FileTree;
  /** The provided files whose content was changed or removed, and is back. */
  putBack: string[];
  /** One of them that the build's own command reads. Putting it back comes too late for that. */
  changedInput?: string;
}

/** The folder after a build, with the provided files as they were, or as `build` itself left them. */
export function restoreProvided(after: FileTree, provided: FileTree, build: Command): Restored {
  const commands = simpleCommandsOf(build);
  const named = (pick: (command: SimpleCommand) => string[]): ((path: string) => boolean) =>
    matcherFor(commands.flatMap(pick).map(asTreePath).filter(Boolean));
  const isEdited = named(editedBy);
  const isModeSet = named(({ program, args }) => (program === "chmod" ? args : []));
  const restored = new Map<string, Entry>();
  const putBack: string[] = [];
  for (const [path, entry] of provided) {
    if (entry.kind !== "file" || isEdited(path)) continue;
    const now = after.get(path);
    const isSame = bytesAt(after, path)?.equals(entry.bytes) === true;
    if (!isSame) putBack.push(path);
    // Any build may make a script executable. Only the instructor's may take a permission away.
    const keepsMode =
      now?.kind === "file" && (isModeSet(path) || (~modeOf(now) & modeOf(entry)) === 0);
    if (!isSame || !keepsMode)
      restored.set(path, keepsMode ? { ...now, bytes: entry.bytes } : entry);
  }
  const folders = new Set([...provided.keys()].flatMap(parentsOf));
  const open = filterTree(after, (path) => !folders.has(path) || isModeSet(path) || isEdited(path));
  const read = new Set(
    commands
      .flatMap(({ program, args }) => (program === "chmod" ? [] : [program, ...args]))
      .map(asTreePath),
  );
  const changedInput = putBack.find((path) => read.has(path) && after.has(path));
  return { files: overlay(open, restored), putBack, changedInput };
}

function editedBy({ program, args, writes }: SimpleCommand): string[] {
  const paths = args.filter((arg) => !arg.startsWith("-"));
  const tool = posix.basename(program);
  const editsAll =
    /^(rm|mv|tee|patch|strip|ranlib|dos2unix|(g|b|x)(un)?z(ip2?)?)$/.test(tool) ||
    (/^(sed|perl)$/.test(tool) && args.some((arg) => /^(-\w*i|--in-place)/.test(arg)));
  // A folder that is moved or copied into, such as ".", is not itself changed.
  const targets = editsAll ? paths : /^(cp|ln|install)$/.test(tool) ? paths.slice(-1) : [];
  return [...writes, ...targets.filter((path) => path !== ".")];
}
