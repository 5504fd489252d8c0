// What one run of a linter shows: findings, code that it could not check, or its own failure.
import { hasExtension } from "../../languages/sources.ts";
import type { Ending } from "../../model/execution.ts";
import { bytesAt } from "../../model/files.ts";
import { getOrMake } from "../../support/collections.ts";
import type { LintFolder } from "./folder.ts";
import { checkstyle, type Linter } from "./linters.ts";
import { isClangFormats, perStatement } from "./output/clang-format.ts";
import { mayHideFindings, showsCrash } from "./output/other-lines.ts";
import { readOutput, unformattedFile } from "./output/read-output.ts";
import { isSettingsFile } from "./read-command.ts";
import type { LinterRun } from "./run-linter.ts";
import type { LintFinding } from "./task.ts";

export interface Outcome {
  /** In the student's files, by their paths in the submission. Each is there once. */
  findings: LintFinding[];
  /** Why it could not check the code. */
  stop?: LintFinding;
  /** How it failed, in words that follow "The linter". */
  failure?: string;
}

/** `isDirect`: whether the exit code is that of `linters`, and not of a script around them. */
export function outcomeOf(
  run: LinterRun,
  folder: LintFolder,
  linters: readonly Linter[],
  isDirect = true,
): Outcome {
  const { files, origins } = folder;
  const listsFiles = linters.length === 0 || linters.some((each) => each.listsFiles);
  const read = (text: string): ReturnType<typeof readOutput> =>
    readOutput(text, { files, root: run.root, listsFiles });
  const [stdout, stderr] = [read(run.stdout), read(run.stderr)];
  // A complaint about the instructor's settings says nothing about the code.
  const all = [...stdout.findings, ...stderr.findings].filter(
    ({ file }) => origins.has(file) || !isSettingsFile(file),
  );
  const stop = all.find(({ file, text }) =>
    linters.some(
      (each) =>
        hasExtension(file, each.extensions) &&
        each.stop?.test(text) &&
        (each.readsWholeProgram || origins.has(file)),
    ),
  );
  const rest = { stdout: stdout.rest, stderr: stderr.rest };
  const isPylintCrash = all.some(({ text }) => /^\[?F0002\b/.test(text));
  const failure =
    isPylintCrash ||
    showsCrash([...rest.stdout, ...rest.stderr], all.length > 0 ? folder : undefined)
      ? "failed"
      : (badEnding(run.ending, all.length > 0, isDirect ? linters : []) ??
        (all.length === 0 && mayHideFindings(rest, [...origins.keys()])
          ? "printed something that cannot be read as findings"
          : undefined));
  return {
    findings: studentsFindings(all, folder),
    stop: stop && { ...stop, file: origins.get(stop.file) ?? stop.file },
    failure,
  };
}

function badEnding(
  ending: Ending,
  hasFindings: boolean,
  linters: readonly Linter[],
): string | undefined {
  if (ending.kind === "signalled") return `died of ${ending.signal}`;
  if (ending.kind === "limit") return `reached its ${ending.limit} limit`;
  if (ending.kind !== "exited") return "could not be started";
  const { code } = ending;
  if (!hasFindings)
    return code === 0 ? undefined : `exited with ${code}, and gave no finding that can be read`;
  // Checkstyle exits with the number of its findings, and xargs with 123. Above, a shell tells of a crash.
  const limits = linters.map((each) => (each === checkstyle ? 255 : (each.highestExit ?? 125)));
  const highest = limits.length > 0 ? Math.max(...limits) : 125;
  return code > highest && code !== 123 ? `failed with the exit code ${code}` : undefined;
}

function studentsFindings(
  all: readonly LintFinding[],
  { files, origins }: LintFolder,
): LintFinding[] {
  const sources = new Map<string, string[]>();
  const linesOf = (file: string): string[] =>
    getOrMake(sources, file, () => bytesAt(files, file)?.toString("latin1").split("\n") ?? []);
  const distinct = new Map<string, LintFinding>();
  for (const each of all) {
    const file = origins.get(each.file);
    if (!file) continue;
    const { line, column, text } = isClangFormats(each)
      ? perStatement(each, linesOf(each.file))
      : each;
    distinct.set(JSON.stringify([file, line, column, text]), { file, line, column, text });
  }
  // black both names a file and prints its diff.
  const findings = [...distinct.values()];
  const withLines = new Set(findings.flatMap(({ file, line }) => (line ? file : [])));
  return findings.filter(({ file, text }) => text !== unformattedFile || !withLines.has(file));
}
