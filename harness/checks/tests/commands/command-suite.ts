// A suite that the case's own `build` and `run`, or its `program`, build and start.
import { lastLinesOf } from "../../../compare/evidence.ts";
import { Builds } from "../../../compile/builds.ts";
import { openCaseWorkspace } from "../../../compile/case-workspace.ts";
import { execute, withShellSignal } from "../../../compile/execute.ts";
import { lacksIn } from "../../../compile/lacks.ts";
import { requireTools } from "../../../compile/missing-tool.ts";
import { sanitizerSettings } from "../../../languages/c/memory-check.ts";
import type { Execution, RunRequest } from "../../../model/execution.ts";
import type { FileTree } from "../../../model/files.ts";
import type {
  Round,
  Suite,
  SuiteSetup,
  TestEvent,
  TestResult,
  UnbuiltSuite,
} from "../framework.ts";
import { sanitizerFinding } from "../sanitizer-finding.ts";
import { framesInText, longestFailure } from "./failure-text.ts";

export interface ReportFormat {
  collect?: RunRequest["collect"];
  /** The folder without the reports that are already in it. */
  withoutReports?(files: FileTree): FileTree;
  /** Standard error without what `read` takes from it for single tests. */
  withoutDiagnostics?(stderr: Buffer): Buffer;
  read(execution: Execution): ReadReport;
}

export interface ReadReport {
  results: TestResult[];
  /** Why tests may be missing from it, as a sentence. */
  flaw?: string;
}

export async function buildCommandSuite(
  setup: SuiteSetup,
  format: ReportFormat,
): Promise<Suite | UnbuiltSuite> {
  const { task, prepared, toolbox } = setup;
  // Not the submission's own builds: other cases must not find these tests in theirs.
  const builds = new Builds(toolbox, prepared);
  const built = await builds.get(task.run.program).finally(() => builds.close());
  if (built.status === "unbuilt")
    return { ...built, isPublic: task.files.size === 0 || built.finding.kind === "missing-file" };
  const cleared = format.withoutReports ?? ((files) => files);
  const files = cleared(built.files);
  const run = { ...task.run, input: { ...task.run.input, files: cleared(task.run.input.files) } };
  const env = { ...(built.c && sanitizerSettings(true)), ...run.env };
  return {
    status: "built",
    async run() {
      const workspace = openCaseWorkspace(toolbox.sandbox, files, prepared);
      try {
        const launch = { collect: format.collect, env };
        return await roundOf(await execute(run, { ...built, workspace }, launch), format, setup);
      } finally {
        workspace.close();
      }
    },
  };
}

async function roundOf(
  execution: Execution,
  format: ReportFormat,
  setup: SuiteSetup,
): Promise<Round> {
  const { ending } = withShellSignal(execution, undefined);
  const { run: command } = setup.task.run;
  if (ending.kind === "not-started" && command?.kind === "words") {
    const tools = command.words.slice(0, 1).filter((word) => !word.includes("/"));
    await requireTools(setup.toolbox.sandbox, tools);
  }
  const { results, flaw } = format.read(execution);
  const events: TestEvent[] = [...results];
  const all = { event: "result", name: "", isGroup: true, status: "failed" } as const;
  const death = sanitizerFinding(setup, execution, execution.stderr);
  if (death) {
    // Where no test is missing, nothing says which of them made the error.
    const failsAll = !flaw && results.every(({ status }) => status !== "failed");
    events.push({ ...all, failsAll, death, frames: death.trace });
  } else if (ending.kind !== "exited" || (flaw && lacksIn(execution))) {
    return { execution, events };
  } else if (flaw) {
    const message = `${flaw} The command exited with the code ${ending.code}.`;
    const errors = format.withoutDiagnostics?.(execution.stderr) ?? execution.stderr;
    const [stdout, stderr] = [lastLinesOf(execution.stdout), lastLinesOf(errors)];
    const frames = framesInText(errors.subarray(-longestFailure).toString());
    events.push({ ...all, frames, death: { kind: "exit", message, stdout, stderr } });
  }
  return { execution, events: [...events, { event: "end" }] };
}
