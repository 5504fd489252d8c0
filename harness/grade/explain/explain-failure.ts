import type { Dialect } from "../../languages/calls/dialect.ts";
import { dialectOf } from "../../languages/calls/dialects.ts";
import { writeCall } from "../../languages/calls/write-call.ts";
import { languageOf } from "../../languages/languages.ts";
import type { Input } from "../../model/assignment.ts";
import { bytesAt } from "../../model/files.ts";
import type { Finding, SourceLine } from "../../model/finding.ts";
import { formatLimit, KB } from "../../model/limits.ts";
import type { ShownInput, Verdict } from "../../model/report.ts";
import { cleanText, excerpt } from "../../model/text.ts";
import type { Subject } from "../judge/trial.ts";
import type { PreparedFiles } from "../prepare-files.ts";
import { locateCrash } from "./locate-crash.ts";
import { reproduceCommand } from "./reproduce.ts";

const shownTextSize = 8 * KB;
// The last ones, which are the case's own and not its group's.
const shownFiles = 10;
const shownFrames = 5;

/** Adds to a finding what a student needs to act on it: where, on what input, and how to see it. */
export async function explainFailure(
  subject: Subject,
  input: Input,
  found: Finding,
): Promise<Omit<Verdict, "status">> {
  const { prepared } = subject.context.builds;
  const trace = found.trace?.length ? found.trace : traceOf(found, prepared);
  const isUnplaced = found.kind === "crash" && trace.length === 0;
  const finding = isUnplaced
    ? await locateCrash(subject, input, found)
    : { ...withExhaustedMemory(found, subject), trace };
  return {
    ...finding,
    trace: shownTrace(finding.trace ?? [], prepared),
    input: shownInput(input, dialectOf(subject.built.language)),
    reproduce: input.call ? found.reproduce : reproduceCommand(subject.task, subject.built, input),
  };
}

/** The first few lines of a trace, each with its text. */
export function shownTrace(trace: SourceLine[], prepared: PreparedFiles): SourceLine[] | undefined {
  // Runaway recursion repeats one line hundreds of times.
  const distinct = trace.filter(
    ({ file, line }, at) => file !== trace[at - 1]?.file || line !== trace[at - 1]?.line,
  );
  const shown = distinct.slice(0, shownFrames);
  return shown.length > 0
    ? shown.map((line) => ({ ...line, text: sourceText(line, prepared) }))
    : undefined;
}

export function sourceText(
  { file, line }: SourceLine,
  { files }: PreparedFiles,
): string | undefined {
  const source = bytesAt(files, file);
  const text = source && cleanText(source).toString().split("\n", line)[line - 1];
  return text?.trim().slice(0, 200);
}

// A runtime that is refused memory reports that itself, before the sandbox can see it in use.
function withExhaustedMemory(finding: Finding, { task, built }: Subject): Finding {
  const { kind, stderr = "" } = finding;
  if ((kind !== "exit" && kind !== "crash") || !built.language?.ranOutOfMemory?.(stderr))
    return finding;
  const message = `Your program ran out of memory. The limit is ${formatLimit(task.limits, "memory")}.`;
  return { kind: "memory", message, stderr };
}

// With `run`, nothing says which language the program is in. The student's files do.
function traceOf({ stderr }: Finding, { own }: PreparedFiles): SourceLine[] {
  if (!stderr) return [];
  const candidates = new Set([...own].map(languageOf));
  const traces = [...candidates].map(
    (language) => language?.readTrace(stderr, (file) => own.has(file)) ?? [],
  );
  return traces.find((trace) => trace.length > 0) ?? [];
}

export function shownInput({ args, stdin, files, call }: Input, dialect?: Dialect): ShownInput {
  const lines = call && dialect && writeCall(call, dialect, "rows");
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
