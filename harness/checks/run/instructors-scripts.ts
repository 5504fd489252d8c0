import { languageOf } from "../../languages/languages.ts";
import type { Command, Input } from "../../model/assignment.ts";
import type { Execution } from "../../model/execution.ts";
import { bytesAt, type FileTree, isScript } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import { asTreePath, simpleCommandsOf } from "../../model/shell-script.ts";

/**
 * The instructor's code that a `run` starts after something else has run, with its content. A
 * program that ran before could have replaced it.
 */
export function laterScripts(
  run: Command | undefined,
  input: Input,
  built: FileTree,
  provided: FileTree,
): Map<string, Buffer> {
  const scripts = new Map<string, Buffer>();
  if (run?.kind !== "script" || provided.size + input.files.size === 0) return scripts;
  const commands = simpleCommandsOf(run);
  const edited = commands.flatMap(({ program, args, writes }) =>
    /^(rm|mv|cp|sed|patch)$/.test(program) ? [...args, ...writes] : writes,
  );
  for (const { program, args } of commands.slice(1)) {
    for (const path of [program, ...args].map(asTreePath)) {
      const bytes =
        bytesAt(input.files, path) ?? (provided.has(path) ? bytesAt(built, path) : undefined);
      const isCode = bytes && (isScript(bytes) || languageOf(path) || path.endsWith(".sh"));
      if (isCode && !edited.map(asTreePath).includes(path)) scripts.set(path, bytes);
    }
  }
  return scripts;
}

/** `execution` has collected the scripts by name, or else all its changes. */
export function changedScript(
  scripts: ReadonlyMap<string, Buffer>,
  { files, removed }: Execution,
  hasChangesOnly: boolean,
): Finding | undefined {
  for (const [path, bytes] of scripts) {
    const isUntouched = hasChangesOnly && !files.has(path) && !removed?.includes(path);
    if (isUntouched || bytesAt(files, path)?.equals(bytes)) continue;
    return {
      kind: "rule",
      message: `Your program changed the instructor's ${path}, which it must not.`,
    };
  }
  return undefined;
}
