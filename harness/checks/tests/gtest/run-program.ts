import { posix } from "node:path";
import { outputPath } from "../../../languages/builds.ts";
import { sanitizerSettings } from "../../../languages/c/memory-check.ts";
import { ownLines } from "../../../languages/frames.ts";
import {
  type FileTree,
  fileEntry,
  filterTree,
  graderFolder,
  overlay,
} from "../../../model/files.ts";
import type { SourceLine } from "../../../model/finding.ts";
import { KB } from "../../../model/limits.ts";
import type { Round, Selection, SuiteSetup, TestEvent } from "../framework.ts";
import { runWithRunner } from "../runner-protocol.ts";
import { sanitizerFinding } from "../sanitizer-finding.ts";
import { withValues } from "./read-failure.ts";

const flagsPath = `${graderFolder}/tests-flags`;

export async function runProgram(
  setup: SuiteSetup,
  built: { program: Buffer; checks: number },
  selection: Selection,
): Promise<Round> {
  const { task, prepared } = setup;
  const filter = filterOf(selection);
  const program: FileTree = new Map([[outputPath, fileEntry(built.program, true)]]);
  const files = overlay(
    filterTree(
      prepared.files,
      (path) => !task.testFiles.includes(path) && !task.libraries.has(path),
    ),
    new Map([...program, [flagsPath, fileEntry(`--gtest_filter=${filter}\n`)]]),
  );
  const { ASAN_OPTIONS, UBSAN_OPTIONS = "" } = sanitizerSettings(true);
  const env = {
    // A death test may expect a signal, and our own handler finds the line.
    ASAN_OPTIONS: `${ASAN_OPTIONS}:handle_abort=0:handle_segv=0:handle_sigfpe=0:handle_sigill=0`,
    UBSAN_OPTIONS,
    CASEGRADE_CHECKS: String(built.checks),
    CASEGRADE_PATIENCE: String(Math.ceil(task.run.limits.time / 3)),
    GTEST_ALSO_RUN_DISABLED_TESTS: task.runDisabled ? "1" : "0",
    // For a `main` that does not pass its arguments on. A variable cannot be much longer.
    GTEST_FILTER: filter.length < 100 * KB ? filter : "*",
  };
  const command = [`./${outputPath}`, `--gtest_flagfile=${flagsPath}`];
  const { execution, events } = await runWithRunner(setup, files, { command, env }, selection);
  const last = events.at(-1);
  if (last?.event === "start") {
    const death = sanitizerFinding(setup, execution, last.stderr ?? execution.stderr);
    if (death)
      events.push({ ...last, event: "result", status: "failed", death, frames: death.trace });
    else last.frames = await linesOf(last.frames ?? [], program, setup);
  }
  return { execution, events: withoutOwnTests(events, setup).map(withValues) };
}

function filterOf({ mode, names }: Selection): string {
  const patterns = names.map((name) => name.replace(/[-:*\s]/g, "?"));
  return mode === "only"
    ? patterns.join(":")
    : `*-${patterns.flatMap((name) => [name, `${name}.*`]).join(":")}`;
}

/** A file of the student's may hold tests beside the code that is needed. */
function withoutOwnTests(events: TestEvent[], { prepared }: SuiteSetup): TestEvent[] {
  return events.filter((event, at) => {
    const start = events[at - 1];
    if (event.event !== "result" || event.death || start?.event !== "start") return true;
    const [place] = ownLines(
      (start.frames ?? []).map(({ file }) => ({ file })),
      (path) => prepared.files.has(path),
    );
    return !place || !prepared.own.has(place.file);
  });
}

/** The runner gives an address as a line without a file. */
async function linesOf(
  frames: SourceLine[],
  program: FileTree,
  { task, toolbox }: SuiteSetup,
): Promise<SourceLine[]> {
  const addresses = frames.filter(({ file }) => file === "").map(({ line }) => line.toString(16));
  if (addresses.length === 0) return frames;
  const command = ["addr2line", "-ifC", "-e", outputPath, ...addresses];
  const { stdout } = await toolbox.under(task.run.program.buildLimits).step(program, { command });
  // It prints a function, and then its place. The system's headers have absolute paths.
  const lines = [...`${stdout}`.matchAll(/^(.*)\n(\.\/.+?):([1-9]\d*).*$/gm)].map(
    ([, name = "", file = "", line]) => ({
      file: posix.normalize(file),
      line: Number(line),
      function: name.replace(/(?<!operator)\(.*/, "").slice(0, 200),
    }),
  );
  // The instructor's `main` says nothing about which test it was.
  return lines.filter((line) => line.function !== "main");
}
