import type { Finding, SourceLine } from "../../model/finding.ts";
import { firstLine } from "../../support/text.ts";
import { at, boundedLog, ownFrames } from "./frames.ts";
import { leakFinding, memoryErrors, otherMemoryError } from "./memory-errors.ts";

const reportStart = /==\d+==ERROR: (?:Address|Leak)Sanitizer|^.*:\d+(?::\d+)?: runtime error: /m;
const frameLine = /^\s*#\d+ 0x[\da-f]+ in (.+?(?:\([^)]*\)[ \w&]*?)?) (\S.*?):(\d+)(?::\d+)?$/g;

const signalNames: Record<string, string> = {
  SEGV: "SIGSEGV",
  "stack-overflow": "SIGSEGV",
  BUS: "SIGBUS",
  FPE: "SIGFPE",
  ILL: "SIGILL",
  ABRT: "SIGABRT",
};

const crashCauses: Record<string, [cause: string, hint: string]> = {
  "stack-overflow": [
    "it ran out of stack",
    "Look for recursion that never ends, or a very large local array.",
  ],
  ABRT: ["it aborted", "Look for a failed assertion or an uncaught exception."],
  FPE: ["an arithmetic error", "Look for an integer division, or a remainder, by zero."],
};
const nullPointer = [
  "it used a NULL pointer",
  "Check the pointers on that line for NULL before you use them.",
];
const badAddress = [
  "it used an address that is not valid",
  "Look for a pointer that was never set, or an index far out of range.",
];

/** What the sanitizer reported on standard error, in the student's terms. */
export function readSanitizerReport(stderr: string, own: ReadonlySet<string>): Finding | undefined {
  const start = stderr.search(reportStart);
  if (start === -1) return undefined;
  const report = boundedLog(stderr.slice(start));
  const before = stderr
    .slice(0, start)
    .replace(/^(=+|AddressSanitizer:DEADLYSIGNAL)$/gm, "")
    .trim();
  const finding = describe(report, stacksOf(report, own));
  return before ? { ...finding, stderr: `${before.slice(-2000)}\n` } : finding;
}

interface Stack {
  /** The line that introduces it. */
  heading: string;
  frames: SourceLine[];
}

function describe(report: string, stacks: Stack[]): Finding {
  const headed = (pattern: RegExp): SourceLine[] =>
    stacks.find(({ heading }) => pattern.test(heading))?.frames ?? [];
  const headline = firstLine(report);
  if (headline.includes("LeakSanitizer")) return describeLeaks(report, stacks);
  const frames = stacks[0]?.frames ?? [];
  const undefinedAct = /runtime error: (.*)/.exec(headline)?.[1];
  if (undefinedAct) {
    const act = undefinedAct.replace(/ ?0x[\da-f]+/g, "");
    const hint =
      "C leaves the result of this open, so it can work on one machine and fail on the next.";
    return {
      kind: "memory-error",
      message: `Undefined behaviour${at(frames)}: ${act}.`,
      hint,
      trace: frames,
    };
  }
  const type = /Sanitizer: (?:attempting )?([\w-]+)/.exec(headline)?.[1] ?? "";
  if (signalNames[type]) return describeCrash(type, report, frames);
  const [allocated, freed] = [headed(/allocated by/), headed(/^freed by/)];
  const { what, hint } = memoryErrors[type] ?? otherMemoryError(type);
  const verb = /^WRITE of size/m.test(report) ? "wrote" : "read";
  const subject = frames.length > 0 ? "Your code" : "The code that called yours";
  const size = /\b(\d+)-byte region/.exec(report)?.[1];
  const lines = [
    `${subject} ${what.replace("used", verb)}${at(frames)}.`,
    ...(allocated.length > 0
      ? [`The block${size ? `, of ${size} bytes,` : ""} was allocated${at(allocated)}.`]
      : []),
    ...(freed.length > 0 ? [`It was freed${at(freed)}.`] : []),
  ];
  const trace = [frames, freed, allocated].find((each) => each.length > 0);
  return { kind: "memory-error", message: lines.join("\n"), hint, trace };
}

function describeCrash(type: string, report: string, trace: SourceLine[]): Finding {
  const isNull =
    /address points to the zero page/.test(report) && !/high value address/.test(report);
  const [cause, hint] = crashCauses[type] ?? (isNull ? nullPointer : badAddress);
  const message = `Your program crashed with ${signalNames[type]}${at(trace)}: ${cause}.`;
  return { kind: "crash", message, hint, trace };
}

function describeLeaks(report: string, stacks: Stack[]): Finding {
  const [, bytes, blocks] = /\b(\d+) byte\(s\) leaked in (\d+) allocation/.exec(report) ?? [];
  const sites = stacks.map(({ frames }) => frames);
  return leakFinding(Number(bytes ?? 0), Number(blocks ?? 0), sites);
}

function stacksOf(report: string, own: ReadonlySet<string>): Stack[] {
  const stacks: Stack[] = [];
  let heading = "";
  for (const line of report.split("\n")) {
    if (/^\s*#0 /.test(line)) stacks.push({ heading, frames: [] });
    if (/:\d+$/.test(line)) stacks.at(-1)?.frames.push(...ownFrames(line, frameLine, own));
    if (!/^\s*#\d/.test(line)) heading = line;
  }
  return stacks;
}
