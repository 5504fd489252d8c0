import { findEntry, startsItself } from "../../../compile/find-entry.ts";
import { writeCall } from "../../../languages/calls/write-call.ts";
import { languagesOf } from "../../../languages/languages.ts";
import { linesOfCell } from "../../../languages/python/notebook/read-cells.ts";
import type { Input } from "../../../model/assignment.ts";
import { typedBytes } from "../../../model/dialogue.ts";
import { bytesAt } from "../../../model/files.ts";
import type { Finding, SourceLine } from "../../../model/finding.ts";
import type { Dialect } from "../../../model/language.ts";
import { formatLimit, KB } from "../../../model/limits.ts";
import type { ShownInput, Verdict } from "../../../model/report.ts";
import type { PreparedFiles } from "../../../prepare/prepare-files.ts";
import { showName } from "../../../submission/entry-path.ts";
import { cleanText } from "../../../support/clean-text.ts";
import { excerpt } from "../../../support/text.ts";
import { hook } from "../../c/hook.ts";
import type { Subject, Trial } from "../subject.ts";
import { withBufferedOutput } from "./buffered-output.ts";
import { reproduceCommand } from "./reproduce.ts";
import { traceOfHang } from "./trace-of-hang.ts";

const shownTextSize = 8 * KB;
// The last ones, which are the case's own and not its group's.
const shownFiles = 10;
const shownFrames = 5;

/** Adds to a finding what a student needs to act on it: where, on what input, and how to see it. */
export async function explainFailure(
  subject: Subject,
  { input, shownCall, peakMemoryBytes }: Trial,
  found: Finding,
): Promise<Omit<Verdict, "status">> {
  const { prepared } = subject.context.builds;
  const trace = found.trace?.length
    ? found.trace
    : ((await traceOfHang(subject, input, found)) ?? traceOf(found, prepared));
  const named = withExhaustedMemory(found, subject, peakMemoryBytes);
  const isUnplaced = named.kind === "crash" && trace.length === 0;
  const finding = isUnplaced ? await hook.explainCrash(subject, input, found) : { ...named, trace };
  return {
    ...withSelfStart(await withBufferedOutput(subject, input, finding), subject),
    trace: shownTrace(finding.trace ?? [], prepared),
    input: shownInput(input, subject.built.language?.calls, shownCall),
    reproduce: input.call ? found.reproduce : reproduceCommand(subject.task, subject.built, input),
  };
}

/** The first few lines of a trace, each with its text. */
export function shownTrace(trace: SourceLine[], prepared: PreparedFiles): SourceLine[] | undefined {
  // Runaway recursion repeats one line hundreds of times.
  const distinct = trace.filter(
    ({ file, cell, line }, at) =>
      file !== trace[at - 1]?.file || cell !== trace[at - 1]?.cell || line !== trace[at - 1]?.line,
  );
  const shown = distinct.slice(0, shownFrames);
  return shown.length > 0
    ? shown.map((line) => ({ ...line, text: sourceText(line, prepared) }))
    : undefined;
}

export function sourceText(
  { file, cell, line }: SourceLine,
  { files }: PreparedFiles,
): string | undefined {
  const source = bytesAt(files, file);
  const lines =
    source && (cell ? linesOfCell(source, cell) : cleanText(source).toString().split("\n", line));
  return lines?.[line - 1]?.trim().slice(0, 200);
}

// A runtime that is refused memory reports that itself, before the sandbox can see it in use.
function withExhaustedMemory(
  finding: Finding,
  { task, built, context }: Subject,
  peak: number,
): Finding {
  const { kind, stderr = "" } = finding;
  if (kind !== "exit" && kind !== "crash") return finding;
  // With `run`, nothing says which language the program is in. The student's files do.
  const used = built.language ? [built.language] : languagesOf(context.builds.prepared.own);
  if (!used.some((language) => language.ranOutOfMemory?.(stderr))) return finding;
  // A heap ends a little short of the limit. Far below it, the cause is a flag or one huge request.
  const message =
    peak >= 0.75 * task.limits.memory
      ? `Your program ran out of memory. The limit is ${formatLimit(task.limits, "memory")}.`
      : "Your program ran out of memory: it asked for more than its runtime could give it.";
  return { kind: "memory", message, stderr, transcript: finding.transcript };
}

function withSelfStart(finding: Finding, { task: { program }, context }: Subject): Finding {
  const { prepared } = context.builds;
  if (program.kind !== "preset") return finding;
  const entry = findEntry(program, prepared);
  if (entry.status === "none" || !startsItself(entry.path, program, prepared)) return finding;
  return {
    ...finding,
    message: `${finding.message}\nThe program starts itself: ${showName(entry.path)} runs ./${program.name}, and is built under that name.`,
    hint: `If the work is done in another file, hand that in as ${program.entry[0]}.`,
  };
}

function traceOf({ stderr }: Finding, prepared: PreparedFiles): SourceLine[] {
  if (!stderr) return [];
  const traces = languagesOf(prepared.own).map((language) =>
    language.readTrace(stderr, (file) => prepared.own.has(file)),
  );
  return traces.find((trace) => trace.length > 0) ?? [];
}

export function shownInput(
  { args, stdin: given, files, call, dialogue }: Input,
  dialect?: Dialect,
  shownCall?: string,
): ShownInput {
  const stdin = dialogue ? typedBytes(dialogue) : given;
  const lines = shownCall ? [shownCall] : call && dialect && writeCall(call, dialect, "rows");
  const texts = [...files]
    .slice(-shownFiles)
    .flatMap(([path, entry]) =>
      entry.kind === "file" ? [[path, excerpt(entry.bytes, shownTextSize)]] : [],
    );
  return {
    args: args.map((arg) => excerpt(Buffer.from(arg), shownTextSize)),
    stdin: call && stdin.length === 0 ? undefined : excerpt(stdin, shownTextSize),
    call: lines && excerpt(Buffer.from(lines.join("\n")), shownTextSize),
    files: texts.length > 0 ? Object.fromEntries(texts) : undefined,
  };
}
