import { languageOf } from "../languages/languages.ts";
import type { Input } from "../model/assignment.ts";
import { bytesAt } from "../model/files.ts";
import type { Finding, SourceLine } from "../model/finding.ts";
import { KB } from "../model/limits.ts";
import type { ShownInput, Verdict } from "../model/report.ts";
import { cleanText, excerpt } from "../model/text.ts";
import type { PreparedFiles } from "./prepare-files.ts";
import { reproduceCommand } from "./reproduce.ts";
import type { Subject } from "./trial.ts";

const shownTextSize = 8 * KB;
const shownFrames = 5;

/** Adds to a finding what a student needs to act on it: where, on what input, and how to see it. */
export async function explainFailure(
  subject: Subject,
  input: Input,
  finding: Finding,
): Promise<Omit<Verdict, "status">> {
  const { prepared } = subject.context.builds;
  const trace = finding.trace ?? traceOf(finding, prepared);
  return {
    ...finding,
    trace:
      trace.length > 0
        ? trace.slice(0, shownFrames).map((line) => withText(line, prepared))
        : undefined,
    input: shownInput(input),
    reproduce: reproduceCommand(subject.task, subject.built, input),
  };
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

function withText(line: SourceLine, { files }: PreparedFiles): SourceLine {
  const source = bytesAt(files, line.file);
  const text = source && cleanText(source).toString().split("\n", line.line)[line.line - 1];
  return { ...line, text: text?.trim().slice(0, 200) };
}

function shownInput({ args, stdin, files }: Input): ShownInput {
  const texts = [...files].flatMap(([path, entry]) =>
    entry.kind === "file" ? [[path, excerpt(entry.bytes, shownTextSize)]] : [],
  );
  return {
    args: args.map((arg) => excerpt(Buffer.from(arg), shownTextSize)),
    stdin: excerpt(stdin, shownTextSize),
    files: texts.length > 0 ? Object.fromEntries(texts) : undefined,
  };
}
