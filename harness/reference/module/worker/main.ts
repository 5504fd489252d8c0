// The worker thread's entry point: loads one reference, then answers questions one at a time.

import { on } from "node:events";
import { writeFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { Progress } from "../progress.ts";
import { type Outcome, type Question, type Reply, repliesFd, type Setup } from "../protocol.ts";
import { failureOf } from "./failure.ts";
import { loadChecker, loadReference } from "./load-reference.ts";
import { Mistake } from "./mistake.ts";
import { type Responder, responderFor } from "./respond.ts";
import { takeNewReads, trackReads } from "./track-reads.ts";

if (!parentPort) throw new Error("This file runs only as the watchdog's worker thread.");
const lines = on(parentPort, "message");
const { reference }: Setup = JSON.parse((await lines.next()).value[0]);
const progress = new Progress(workerData);
const printLimit = 64 * 1024;
let printed = "";
let attemptedExit: Mistake | undefined;

// Deep enough to reach the reference's own line from inside a library.
Error.stackTraceLimit = 50;
process.stdout.write = process.stderr.write = keepPrinted;
process.exit = () => {
  attemptedExit = new Mistake("called process.exit()", "Return { exit: CODE } instead.");
  throw attemptedExit;
};
process.on("uncaughtException", (error) => reportBroken(error, "outside any answer"));
trackReads();
send({ kind: "started" });

try {
  const { path, checker, instrumented } = reference;
  const respond = instrumented
    ? (await import("./switch-mutants.ts")).mutantResponder(path, instrumented)
    : responderFor(await (checker ? loadChecker(path, checker) : loadReference(path)));
  send({ kind: "loaded" });
  for await (const [line] of lines) send(await outcomeOf(respond, JSON.parse(line)));
} catch (error) {
  reportBroken(error);
}

async function outcomeOf(respond: Responder, question: Question): Promise<Outcome> {
  attemptedExit = undefined;
  try {
    const result = await respond(question);
    // The reference may have caught it, and gone on where it meant to stop.
    if (attemptedExit) throw attemptedExit;
    return { kind: "result", json: JSON.stringify(result) };
  } catch (error) {
    return { kind: "failed", failure: failureOf(error, reference.path) };
  }
}

function reportBroken(error: unknown, when?: string): void {
  const failure = failureOf(error, reference.path);
  send({
    kind: "broken",
    failure: when ? { ...failure, what: `${failure.what} (${when})` } : failure,
  });
}

function send(outcome: Outcome): void {
  const reply: Reply = { ...outcome, read: takeNewReads(), printed };
  printed = "";
  // Written before the next question starts, so that no crash can take a finished reply with it.
  progress.reply(() => writeFileSync(repliesFd, `${JSON.stringify(reply)}\n`));
}

function keepPrinted(chunk: string | Uint8Array, ...rest: unknown[]): boolean {
  if (printed.length < printLimit) printed += Buffer.from(chunk).toString("utf8", 0, printLimit);
  const done = rest.at(-1);
  if (typeof done === "function") done();
  return true;
}
