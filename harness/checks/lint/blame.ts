// Whose fault it is when a linter gives no list of findings.
import { notInstalled } from "../../compile/missing-tool.ts";
import { commandLine } from "../../model/commands.ts";
import type { Sandbox } from "../../model/execution.ts";
import { fileEntry, overlay } from "../../model/files.ts";
import { formatLimit, KB } from "../../model/limits.ts";
import type { Verdict } from "../../model/report.ts";
import { simpleCommandsOf } from "../../model/shell-script.ts";
import { GraderError } from "../../support/errors.ts";
import { excerpt } from "../../support/text.ts";
import type { LintFolder } from "./folder.ts";
import { goVet, linterNamed } from "./linters.ts";
import { outcomeOf } from "./outcome.ts";
import { linterCalls } from "./read-command.ts";
import { type LinterRun, runLinter } from "./run-linter.ts";
import type { LintFinding, LintTask } from "./task.ts";

export interface Attempt {
  task: LintTask;
  folder: LintFolder;
  sandbox: Sandbox;
  run: LinterRun;
}

/** A limit is the student's doing if the linter ends by itself once their files are empty. */
export async function limitVerdict({
  task,
  folder,
  sandbox,
  run,
}: Attempt): Promise<Verdict | undefined> {
  if (run.ending.kind !== "limit") return undefined;
  const { limit } = run.ending;
  // A busy or slow machine can use up a time limit that small files would not.
  const entries = [...folder.origins.keys()].map((path) => folder.files.get(path));
  const isLarge = entries.some((entry) => entry?.kind === "file" && entry.bytes.length > 64 * KB);
  if (!isLarge && limit !== "output") return undefined;
  const emptied = new Map([...folder.origins.keys()].map((path) => [path, fileEntry("")]));
  const trial = await runLinter(
    task,
    { ...folder, files: overlay(folder.files, emptied) },
    sandbox,
  );
  if (trial.ending.kind !== "exited") return undefined;
  return {
    status: "failed",
    kind: "style",
    message: `On your code, the linter reached its ${limit} limit of ${formatLimit(task.limits, limit)}.`,
    hint: "Look for very long files or lines, such as data that is pasted into the code.",
  };
}

const goRefusal =
  /^.*(?:found packages \w+ |build constraints exclude all|import cycle not allowed|matched no packages|source files not allowed when|case-insensitive \w+ (?:name )?collision).*/m;

/**
 * `go` prints a package that it cannot load or compile just as vet prints a finding. A dry run
 * loads the packages and checks nothing, so what it reports too is no finding.
 */
export async function goError(
  { task, folder, sandbox, run }: Attempt,
  findings: readonly LintFinding[],
  isChecked: (file: string) => boolean,
): Promise<LintFinding | undefined> {
  const [first] = findings;
  if (!first) {
    const text = goRefusal.exec(run.stderr)?.[0].replaceAll(run.root, ".");
    return text ? { file: "go", text } : undefined;
  }
  const inDependency = findings.find(({ file }) => file.endsWith(".go") && !isChecked(file));
  if (inDependency) return inDependency;
  const call = linterCalls(simpleCommandsOf(task.run)).find(({ args }) => args[0] === "vet");
  const script = `go vet -n ${call?.args.slice(1).join(" ") ?? "./..."}`;
  const dry = await runLinter({ ...task, run: { kind: "script", script } }, folder, sandbox);
  return outcomeOf(dry, folder, [goVet]).findings.find(({ file, text }) =>
    findings.some((each) => each.file === file && each.text === text),
  );
}

export function linterError({ task, run }: Attempt, failure: string): GraderError {
  const output = `${run.stdout}${run.stderr}`.replaceAll(`${run.root}/`, "");
  const [, module] = /^\S*python[\d.]*: No module named (\S+)$/m.exec(output) ?? [];
  if (module) return notInstalled(`Python's module ${module}`, linterNamed(module)?.debianPackage);
  // The frames of a Java stack trace would crowd out its causes.
  const said = excerpt(Buffer.from(output.replace(/^\t(at |\.\.\. ).*\n/gm, "")), 2 * KB);
  return new GraderError(`The linter ${failure}.\n$ ${commandLine(task.run)}\n${said}`.trimEnd(), {
    hint: "Try the command on this submission. It must print each finding as FILE:LINE: TEXT, its settings must be under `provide`, and it must know this version of the language.",
  });
}
