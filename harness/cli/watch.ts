import { once } from "node:events";
import { statSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { watch as watchFiles } from "chokidar";
import { statInputFile } from "../host/read-input-file.ts";
import { type Assignment, type Case, casesOf } from "../model/assignment.ts";
import type { Verdict } from "../model/report.ts";
import { isJunk } from "../submission/junk.ts";
import { messageOf } from "../support/errors.ts";
import { reportFailure } from "./exit.ts";
import { notify, warn } from "./terminal.ts";
import { type Observer, type TestOptions, testOnce } from "./test-once.ts";

// An editor saves in several steps, and often several files at once.
const settleMs = 100;
const shownEarly = 10;

/** Tests again whenever the submission, the assignment or its reference changes, until Ctrl-C. */
export async function watch(
  assignmentPath: string,
  submissionPath: string,
  options: TestOptions,
): Promise<never> {
  const roots = [assignmentPath, submissionPath].map((path) => resolve(path));
  for (const path of [assignmentPath, submissionPath]) statInputFile(path);
  const out = options.out && resolve(options.out);
  const ignored = (path: string): boolean =>
    path === out || (!roots.includes(path) && isNoise(path));
  const watcher = watchFiles(roots, { ignoreInitial: true, followSymlinks: false, ignored });
  watcher.on("error", (error) => warn(`Some files cannot be watched: ${messageOf(error)}`));
  await new Promise<void>((ready) => watcher.once("ready", ready));
  let changed: string | undefined;
  watcher.on("all", (_, path) => {
    changed = path;
  });
  const watched = new Set(roots);
  const alsoWatch = (paths: string[]): void => {
    const fresh = paths.filter(
      (path) => !watched.has(path) && statSync(path, { throwIfNoEntry: false })?.isFile(),
    );
    for (const path of fresh) watched.add(path);
    watcher.add(fresh);
  };
  const failures = new Failures();
  for (;;) {
    await testOnce(assignmentPath, submissionPath, options, (grader) => {
      alsoWatch(grader.secrets);
      return failures.observe(grader.assignment, options.view);
    }).catch(reportFailure);
    notify("\nWatching for changes. Ctrl-C ends this.");
    if (changed === undefined) await once(watcher, "all").catch(() => {});
    await sleep(settleMs);
    if (process.stdout.isTTY) process.stdout.write("\x1b[H\x1b[2J");
    notify(`${relative(".", changed ?? ".")} changed.`);
    changed = undefined;
  }
}

function isNoise(path: string): boolean {
  return /\/(node_modules|\.casegrade-[^/]*\.tmp)$/.test(path) || isJunk(basename(path));
}

/** Remembers what failed, to run it first and to say at once how it went. */
class Failures {
  private readonly names = new Set<string>();

  observe(assignment: Assignment, view: TestOptions["view"]): Observer {
    const nameOf = new Map(
      assignment.groups.flatMap((group) =>
        group.cases.map((each): [Case, string] => [
          each,
          assignment.flat ? each.name : `${group.name} › ${each.name}`,
        ]),
      ),
    );
    const first = new Set(
      casesOf(assignment).filter((each) => this.names.has(nameOf.get(each) ?? "")),
    );
    const isEarly = new Set(
      [...first]
        .filter(({ feedback }) => view === "staff" || feedback === "full")
        .slice(0, shownEarly),
    );
    const onVerdict = (each: Case, { status }: Verdict): string | undefined => {
      const name = nameOf.get(each) ?? "";
      // A build that is broken for a moment must not make it forget what really failed.
      if (status === "passed") this.names.delete(name);
      else if (status === "failed") this.names.add(name);
      if (!isEarly.has(each) || (status !== "passed" && status !== "failed")) return undefined;
      return `${status === "passed" ? "Passes now" : "Still fails"}: ${name}`;
    };
    return { first, onVerdict };
  }
}
