import type { RunRequest, Sandbox, Workspace } from "../model/execution.ts";
import { bytesAt, type FileTree } from "../model/files.ts";
import { withoutFiles } from "../prepare/output-files.ts";
import type { PreparedFiles } from "../prepare/prepare-files.ts";
import { shadowingNamesOf } from "../prepare/shadowing-names.ts";
import { getOrMake } from "../support/collections.ts";

/**
 * The built folder, for runs. Only a run itself shows which files the reference expects of it, and
 * which the case brings. So this is where the student's old copies and stand-ins are left out.
 */
export function openCaseWorkspace(
  sandbox: Sandbox,
  built: FileTree,
  { unasked, files: taken }: PreparedFiles,
): Workspace {
  const whole = sandbox.open(built);
  if (unasked.size === 0) return whole;
  const smaller = new Map<string, Workspace>();
  const workspaceFor = ({ collect, files }: RunRequest): Workspace => {
    const outputs = collect === "changes" ? [] : (collect ?? []);
    const shadowing = [...(files?.keys() ?? [])].flatMap(shadowingNamesOf);
    // A file that the build wrote is the build's, even if it has the same content.
    const paths = [...outputs, ...shadowing].filter(
      (path) => unasked.has(path) && bytesAt(built, path) === bytesAt(taken, path),
    );
    if (paths.length === 0) return whole;
    return getOrMake(smaller, paths.join("\0"), () => sandbox.open(withoutFiles(built, paths)));
  };
  return {
    run: (request) => workspaceFor(request).run(request),
    close() {
      for (const each of [whole, ...smaller.values()]) each.close();
    },
  };
}
