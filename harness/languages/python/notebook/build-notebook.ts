import { posix } from "node:path";
import type { Execution } from "../../../model/execution.ts";
import { bytesAt, graderFolder, noFiles, overlay, treeOf } from "../../../model/files.ts";
import type { Build, BuildContext } from "../../../model/language.ts";
import { scriptBuild } from "../../builds.ts";
import { notebookSource } from "./notebook-source.ts";

/** A cell's syntax is not checked here: as in Jupyter, a mistake shows when its cell is run. */
export function buildNotebook(context: BuildContext, env: Record<string, string>): Build {
  const { entry, files, program } = context;
  const notebook = notebookSource(entry, bytesAt(files, entry) ?? Buffer.alloc(0));
  if ("problem" in notebook) {
    const advice =
      "Open it in Jupyter with a Python kernel, save it, and hand in that .ipynb file.";
    return { status: "failed", step: complaint(`${entry} ${notebook.problem}.\n${advice}`) };
  }
  const script = `${graderFolder}/notebook/${posix.parse(entry).name}.py`;
  return scriptBuild(context, {
    files: overlay(files, treeOf({ [script]: notebook.module })),
    command: ["python3", ...program.flags, script],
    env,
    traceVariable: "CASEGRADE_TRACE",
  });
}

function complaint(text: string): Execution {
  return {
    ending: { kind: "exited", code: 1 },
    stdout: Buffer.alloc(0),
    stderr: Buffer.from(text),
    files: noFiles,
    reached: [],
    cpuMs: 0,
    wallMs: 0,
    peakMemoryBytes: 0,
  };
}
