// Loads a student's file, plays a call's steps and writes a CallReport. See compile/execute-call.ts.
import { closeSync, createReadStream, openSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { runInThisContext } from "node:vm";
import { loadedMark } from "../../../calls/loaded-mark.ts";
import { Abort } from "./encode.ts";
import { loadEntry } from "./load.ts";
import { play, type Step } from "./play.ts";

const [runner = "", entry = ""] = process.argv.splice(1).map((path) => resolve(path));
const beside = (name: string): string => join(dirname(runner), name);
const steps: Step[] = runInThisContext(readFileSync(beside("steps"), "utf8"));
const report = openSync(beside("report.json"), "w");
const exit = process.exit.bind(process);
const { stringify } = JSON;

void main();

async function main(): Promise<void> {
  const writers = [process.stdout, process.stderr].map((stream) => stream.write.bind(stream));
  process.argv.push(runner);
  process.exit = (code): never => {
    throw new Abort(`a call of process.exit(${code ?? ""})`);
  };
  readStdinFrom("/dev/null");
  const loaded = await loadEntry(entry);
  for (const write of writers) write(loadedMark);
  readStdinFrom(beside("stdin"));
  const played = await play(loaded, steps);
  const { error: loadError, exportedOnly } = loaded;
  writeFileSync(report, stringify({ ...played, loadError, exportedOnly }));
  // The student's timers, servers and exit handlers are no part of the call.
  process.removeAllListeners("exit");
  exit(0);
}

function readStdinFrom(path: string): void {
  // A file is opened under the lowest free number.
  closeSync(0);
  openSync(path, "r");
  let stream: unknown;
  const get = (): unknown => {
    stream ??= createReadStream(path, { fd: openSync(path, "r") });
    return stream;
  };
  Object.defineProperty(process, "stdin", { configurable: true, get });
}
