import { stripVTControlCharacters } from "node:util";
import { runStep } from "../../compile/build-step.ts";
import { goCachePath, offlineEnv } from "../../languages/go/toolchain.ts";
import { fewThreads } from "../../languages/java/runtime.ts";
import { pythonEnv } from "../../languages/python/python.ts";
import { runtimeSettings, runtimesOfCommand } from "../../languages/runtimes.ts";
import type { Command } from "../../model/assignment.ts";
import { argvOf, tokensIn } from "../../model/commands.ts";
import type { Ending, Sandbox } from "../../model/execution.ts";
import { type FileTree, noFiles, overlay, treeOf } from "../../model/files.ts";
import { isGlob, matcherFor } from "../../submission/patterns.ts";
import type { LintFolder } from "./folder.ts";
import { pythonGuard } from "./python-guard.ts";
import { pathsChecked } from "./read-command.ts";
import type { LintTask } from "./task.ts";

export interface LinterRun {
  ending: Ending;
  /** The absolute path of the folder in which it ran. */
  root: string;
  stdout: string;
  stderr: string;
}

// Only the shell knows the folder, and that of the tools, which comes first on the PATH.
const start = `
  pwd -P
  export PYTHONPATH="\${PATH%%:*}\${PYTHONPATH:+:$PYTHONPATH}"
  export GOCACHE="$PWD/${goCachePath}" GOPATH="$TMPDIR/go"
  exec "$@"`;

const linterEnv = {
  ...pythonEnv,
  ...offlineEnv,
  NO_COLOR: "1",
  // Python's own warnings about a file have the form of a finding.
  PYTHONWARNINGS: "ignore",
  TERM: "dumb",
  // Debian's scripts, such as checkstyle, start Java by its full path and with these options.
  JAVA_ARGS: [...fewThreads, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xss32m"].join(" "),
};

/** Never from the cache, which cannot tell a linter's findings from its crash. */
export async function runLinter(
  { run, limits, env }: LintTask,
  { files, origins }: LintFolder,
  sandbox: Sandbox,
): Promise<LinterRun> {
  const runtime = runtimeSettings(runtimesOfCommand(tokensIn(run), files), limits);
  const guard = treeOf({ "sitecustomize.py": pythonGuard([...origins.keys()]) });
  const { ending, stdout, stderr } = await runStep(sandbox, files, {
    command: ["sh", "-c", start, "sh", ...argvOf(withoutEmptyGlobs(run, files))],
    limits,
    env: { ...runtime.env, ...linterEnv, ...env },
    tools: overlay(runtime.tools ?? noFiles, guard),
  });
  const [root = "", ...lines] = plain(stdout).split("\n");
  return { ending, root, stdout: lines.join("\n"), stderr: plain(stderr) };
}

function plain(output: Buffer): string {
  return stripVTControlCharacters(output.toString());
}

/** With `*.c *.h` and no header, the shell would pass "*.h" on, and the linter would fail. */
function withoutEmptyGlobs(run: Command, files: FileTree): Command {
  if (run.kind === "words") return run;
  const empty = pathsChecked(run).filter(
    (path) => isGlob(path) && ![...files.keys()].some(matcherFor([path])),
  );
  const script = run.script.replace(/[^\s;&|()<>]+/g, (word) =>
    empty.includes(word.replace(/^\.\//, "")) ? "" : word,
  );
  return { kind: "script", script };
}
