// A check passes only on proof that it ran.
import { posix } from "node:path";
import type { Built } from "../../compile/builds.ts";
import { languageOf } from "../../languages/languages.ts";
import type { Command } from "../../model/assignment.ts";
import type { Execution } from "../../model/execution.ts";
import { bytesAt, plainFiles } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import type { Subject } from "../run/subject.ts";
import { eventsOf, valgrindLogsOf } from "./inspect-run.ts";
import { processesIn, type WatchedProcess } from "./probe-log.ts";

/** What is wrong where a run left no sign that it was watched. */
export const unwatched: Finding = {
  kind: "rule",
  message: "Your program could not be checked: the grader's record of its run is missing.",
  hint: "Leave the .casegrade folder alone. If you wrote the build, let it make the program with gcc or g++.",
};

const cutShort: Finding = {
  kind: "rule",
  message: "Your program ended before the checks at its end were done.",
  hint: "Return from main, or call exit. If you do, a check found an error whose report was lost: leave standard error open to see it.",
};

const unsanitized: Finding = {
  kind: "build",
  message: "Your program was built without the memory check.",
  hint: "Call the compiler by its plain name, such as gcc or g++, and leave PATH as it is.",
};

// With these, a script may end a right program early.
const stopsPrograms = /\b(p?kill|timeout|head|grep)\b/;
const commandWord =
  /(?:^|[;\n(]|&&|(?<!\|)\|)\s*(?:exec\s+|\w+=\S*\s+)*([\w.-]*\/[\w./-]+)(?=[\s;|&<>)]|$)/g;

/** Why a run does not show that the checks which it needs were made, if it does not. */
export function missingProof(subject: Subject, execution: Execution): Finding | undefined {
  const { task, built } = subject;
  if (!needsProof(subject)) return undefined;
  const programs = programsOf(subject);
  const started = task.run
    ? startedBy(task.run).filter((path) => programs.has(path))
    : [...programs.keys()];
  const binaries = (started.length > 0 ? started : [...programs.keys()])
    .flatMap((path) => programs.get(path) ?? [])
    .filter(({ isBinary }) => isBinary);
  const isBypassed = binaries.length > 0 && !binaries.some(({ isSanitized }) => isSanitized);
  if (built.memoryCheck === "sanitizer" && !built.probed && isBypassed) return unsanitized;
  if (started.length === 0) return undefined;
  const processes = processesIn(eventsOf(execution));
  const isDirect = task.run?.kind !== "script" && binaries.length > 0;
  if (built.memoryCheck === "valgrind") {
    const log = valgrindLogsOf(execution)[isDirect ? 0 : 1];
    if (!log?.includes("Memcheck")) return unwatched;
    // Valgrind makes its own checks, however the program was built and however it exits.
    if (isDirect && !watchesCalls(subject) && log.includes("ERROR SUMMARY")) return undefined;
  }
  if (processes.length === 0) return unwatched;
  const mayBeStopped =
    task.run?.kind === "script" &&
    (stopsPrograms.test(task.run.script) || (task.expect?.exit ?? 0) > 128);
  const hasLastCheck = built.memoryCheck !== "off" || task.closeFiles;
  const own = isDirect ? processes.slice(0, 1) : outermost(processes);
  return hasLastCheck && !mayBeStopped && own.some(({ wasChecked }) => !wasChecked)
    ? cutShort
    : undefined;
}

function watchesCalls({ task }: Subject): boolean {
  const forbids =
    task.program.kind === "preset" && Object.keys(task.program.forbidCalls).length > 0;
  return forbids || task.closeFiles || task.fault !== undefined;
}

// A memory check is ignored where the student wrote no C, or where nothing builds it.
function needsProof(subject: Subject): boolean {
  const { task, built, context } = subject;
  if (built.probed) return built.memoryCheck !== "off" || watchesCalls(subject);
  if (built.memoryCheck === "off" || task.program.kind !== "command" || !task.program.build)
    return false;
  return [...context.builds.prepared.own].some((path) => languageOf(path)?.compiler);
}

type Programs = Map<string, { isBinary: boolean; isSanitized: boolean }>;

const programsByBuild = new WeakMap<Built, Programs>();

/** The programs that the build made. */
function programsOf({ built, context }: Subject): Programs {
  if (built.probed) return new Map([[built.probed.binary, { isBinary: true, isSanitized: true }]]);
  const { sources } = context.builds.prepared;
  const programs: Programs =
    programsByBuild.get(built) ??
    new Map(
      plainFiles(built.files)
        .filter(([path, { executable, bytes }]) => executable && bytesAt(sources, path) !== bytes)
        .map(([path, { bytes }]) => {
          const isBinary = bytes.toString("latin1", 0, 4) === "\x7fELF";
          return [path, { isBinary, isSanitized: bytes.includes("__asan_version_mismatch") }];
        }),
    );
  programsByBuild.set(built, programs);
  return programs;
}

function startedBy(run: Command): string[] {
  const words =
    run.kind === "words"
      ? run.words.slice(0, 1)
      : [...run.script.matchAll(commandWord)].map(([, word = ""]) => word);
  return words.filter((word) => word.includes("/")).map((word) => posix.normalize(word));
}

// A program may stop the helpers that it starts.
function outermost(processes: WatchedProcess[]): WatchedProcess[] {
  const ids = new Set(processes.map(({ id }) => id));
  return processes.filter(({ parent }) => !ids.has(parent));
}
