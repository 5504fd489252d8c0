// How casegrade talks to a runner of its own, which shares a process with the student's code.
//
// The request is a file of fields that each end in NUL: a token, "only" or "skip", and the names.
// The runner removes it before any code of the student's is loaded. For each event it appends the
// token and a JSON object to the report, as one line, and flushes it. Before a `start` it flushes
// both standard streams, and writes `startMark` to each. `{"event": "seen", "frames": …}` says where
// the test that is running has got to.
import { randomUUID } from "node:crypto";
import { runStep } from "../../compile/build-step.ts";
import { runtimeSettings, runtimesNamedBy } from "../../languages/runtimes.ts";
import { isCredit } from "../../model/credit.ts";
import type { Execution, RunRequest } from "../../model/execution.ts";
import { bytesAt, type FileTree, graderFolder, overlay, treeOf } from "../../model/files.ts";
import type { SourceLine } from "../../model/finding.ts";
import { KB } from "../../model/limits.ts";
import type { Round, Selection, SuiteSetup, TestEvent, TestStart } from "./framework.ts";

export const requestPath = `${graderFolder}/tests-request`;
export const reportPath = `${graderFolder}/tests-report`;
const startMark = "\0casegrade\0";

const mostFrames = 200;
const mostText = 256 * KB;

/** Runs `command` in a folder that holds `files`, under the case's limits and with its input. */
export function runInCase(
  { task: { run }, toolbox }: SuiteSetup,
  files: FileTree,
  request: Pick<RunRequest, "command" | "env" | "collect">,
): Promise<Execution> {
  const { limits, input } = run;
  const runtime = runtimeSettings(runtimesNamedBy(request.command), limits);
  return runStep(toolbox.sandbox, overlay(files, input.files), {
    ...request,
    limits,
    env: { ...runtime.env, ...request.env, ...run.env },
    tools: runtime.tools,
    stdin: input.stdin,
  });
}

export async function runWithRunner(
  setup: SuiteSetup,
  files: FileTree,
  request: Pick<RunRequest, "command" | "env">,
  { mode, names }: Selection,
): Promise<Round> {
  const token = randomUUID();
  const own = treeOf({
    [requestPath]: [token, mode, ...names].map((field) => `${field}\0`).join(""),
    [reportPath]: "",
  });
  const execution = await runInCase(setup, overlay(files, own), {
    ...request,
    collect: [reportPath],
  });
  return { execution, events: readEvents(execution, token) };
}

function readEvents({ files, stdout, stderr }: Execution, token: string): TestEvent[] {
  const [outputs, errors] = [afterMarks(stdout), afterMarks(stderr)];
  const events: TestEvent[] = [];
  let start: TestStart | undefined;
  for (const line of `${bytesAt(files, reportPath) ?? ""}`.split("\n")) {
    const said = line.startsWith(token) ? parsed(line.slice(token.length)) : {};
    const [name, frames] = [textOf(said.name, KB), framesOf(said.frames)];
    const [isGroup, failsAll] = [said.isGroup === true, said.failsAll === true];
    if (said.event === "end") events.push({ event: "end" });
    if (said.event === "seen" && start) start.frames = frames;
    if (name === undefined) continue;
    if (said.event === "start") {
      const streams = { stdout: outputs.next().value, stderr: errors.next().value };
      start = {
        event: "start",
        name,
        isGroup,
        failsAll,
        title: textOf(said.title, 200),
        ...streams,
      };
      events.push(start);
    } else if (said.event === "result") {
      events.push({
        ...(start?.name === name && {
          title: start.title,
          stdout: start.stdout,
          stderr: start.stderr,
        }),
        event: "result",
        name,
        isGroup,
        failsAll,
        status: said.status === "passed" || said.status === "skipped" ? said.status : "failed",
        credit: isCredit(said.credit) ? said.credit : undefined,
        message: textOf(said.message),
        subtest: textOf(said.subtest, 200),
        error: textOf(said.error, 200),
        expected: textOf(said.expected),
        actual: textOf(said.actual),
        statement: textOf(said.statement, KB),
        frames,
      });
    }
  }
  return events;
}

/** What lies between each mark and the next. */
function* afterMarks(stream: Buffer): Generator<Buffer, undefined> {
  for (let at = stream.indexOf(startMark); at !== -1; ) {
    const from = at + startMark.length;
    at = stream.indexOf(startMark, from);
    yield stream.subarray(from, at === -1 ? undefined : at);
  }
}

/** What a process wrote, as it would have without a runner. */
export function withoutMarks(stream: Buffer): Buffer {
  return Buffer.from(stream.toString("latin1").replaceAll(startMark, ""), "latin1");
}

// A process that is killed may leave half a line.
function parsed(json: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(json));
  } catch {
    return {};
  }
}

function textOf(value: unknown, most = mostText): string | undefined {
  return typeof value === "string" ? value.slice(0, most) : undefined;
}

function framesOf(value: unknown): SourceLine[] {
  return (Array.isArray(value) ? value.slice(0, mostFrames) : []).flatMap((frame) => {
    const { file, cell, line, function: name } = Object(frame);
    const isWhole = typeof file === "string" && Number.isInteger(line) && line > 0;
    if (!isWhole) return [];
    const inCell = Number.isInteger(cell) && cell > 0 ? cell : undefined;
    return { file: file.slice(0, KB), cell: inCell, line, function: textOf(name, 200) };
  });
}
