// A check passes only on proof that it ran.

import { posix } from "node:path";
import type { Built } from "../../compile/builds.ts";
import type { Command } from "../../model/assignment.ts";
import { watchesCalls } from "../../model/c-checks.ts";
import { namedCodes } from "../../model/exit.ts";
import { bytesAt, plainFiles } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import { getOrMake } from "../../support/collections.ts";
import { processesIn, type WatchedProcess } from "./probe-log.ts";
import { holdsC, type WatchedRun } from "./watched-run.ts";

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
export function missingProof(run: WatchedRun): Finding | undefined {
  const { task, memoryCheck, probed } = run;
  const needsEvents = watchesCalls({ ...task.program.c, ...task.c });
  if (!needsEvents && !checksMemory(run)) return undefined;
  const programs = programsOf(run);
  const started = task.run
    ? startedBy(task.run).filter((path) => programs.has(path))
    : [...programs.keys()];
  const binaries = (started.length > 0 ? started : [...programs.keys()])
    .flatMap((path) => programs.get(path) ?? [])
    .filter(({ isBinary }) => isBinary);
  const isBypassed = binaries.length > 0 && !binaries.some(({ isSanitized }) => isSanitized);
  if (memoryCheck === "sanitizer" && !probed && isBypassed) return unsanitized;
  if (started.length === 0) return undefined;
  const processes = processesIn(run.events);
  const isDirect = task.run?.kind !== "script" && binaries.length > 0;
  if (memoryCheck === "valgrind") {
    const log = run.valgrindLogs[isDirect ? 0 : 1];
    if (!log?.includes("Memcheck")) return unwatched;
    // Valgrind makes its own checks, however the program was built and however it exits.
    if (isDirect && !needsEvents && log.includes("ERROR SUMMARY")) return undefined;
  }
  if (processes.length === 0) return unwatched;
  const mayBeStopped =
    run.execution.ending.kind === "waiting" ||
    (task.run?.kind === "script" &&
      (stopsPrograms.test(task.run.script) ||
        namedCodes(task.expect?.exit).some((code) => code > 128)));
  const hasLastCheck = memoryCheck !== "off" || task.c.closeFiles;
  const own = isDirect ? processes.slice(0, 1) : outermost(processes);
  return hasLastCheck &&
    !mayBeStopped &&
    !run.wasStopped &&
    own.some(({ wasChecked }) => !wasChecked)
    ? cutShort
    : undefined;
}

// A memory check is ignored where the student wrote no C, or where nothing builds it.
function checksMemory(run: WatchedRun): boolean {
  const { program } = run.task;
  const buildsC = run.probed || (program.kind === "command" && program.build && holdsC(run));
  return run.memoryCheck !== "off" && Boolean(buildsC);
}

type Programs = Map<string, { isBinary: boolean; isSanitized: boolean }>;

const programsByBuild = new WeakMap<Built, Programs>();

/** The programs that the build made. */
function programsOf({ built, context, probed }: WatchedRun): Programs {
  if (probed) return new Map([[probed.binary, { isBinary: true, isSanitized: true }]]);
  const { sources } = context.builds.prepared;
  return getOrMake(
    programsByBuild,
    built,
    () =>
      new Map(
        plainFiles(built.files)
          .filter(([path, { executable, bytes }]) => executable && bytesAt(sources, path) !== bytes)
          .map(([path, { bytes }]) => {
            const isBinary = bytes.toString("latin1", 0, 4) === "\x7fELF";
            return [path, { isBinary, isSanitized: bytes.includes("__asan_version_mismatch") }];
          }),
      ),
  );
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
