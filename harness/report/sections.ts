import { flatGroupName } from "../model/assignment.ts";
import { type Diff, placeOfLine, type SourceLine, type TranscriptLine } from "../model/finding.ts";
import type { CasePart, CaseResult, ShownInput } from "../model/report.ts";
import { count, listOf, shellQuote } from "../support/text.ts";
import { showsAllTyped, typedList } from "./transcript.ts";

/** One part of the account of a failure. Text and HTML lay out the same parts, in the same order. */
export type Section =
  | { kind: "message"; headline: string; detail: string }
  | { kind: "remark"; label: string; text: string }
  | { kind: "listing"; label: string; text: string }
  /** To be pasted, so never wrapped or cut. */
  | { kind: "command"; label: string; text: string }
  /** `isBrief`: where room is short, a line for each failure is enough. */
  | { kind: "parts"; label: string; parts: CasePart[]; isBrief: boolean }
  | { kind: "transcript"; lines: TranscriptLine[]; isFull: boolean }
  | { kind: "diff"; diff: Diff };

export interface Circumstances {
  seed?: number;
  rerun?: string | undefined;
  /** Whether the reader has asked for everything, or has room for it. */
  full?: boolean | undefined;
}

export function sectionsOf(result: CaseResult, { seed, rerun, full }: Circumstances): Section[] {
  const { message = "", hint, right, diffs = [], trace, stderr, input, generated } = result;
  const { transcript } = result;
  const sections = [messageSection(message)];
  const add = (kind: "remark" | "listing" | "command", label: string, text?: string): void => {
    if (text) sections.push({ kind, label, text });
  };
  // The places at which source rules are broken are a list, and no chain of calls.
  const isChain = result.kind !== "rule" || input !== undefined;
  const frames = trace?.map((frame, depth) => describeFrame(frame, isChain ? depth : 0));
  add("listing", "Where", frames?.join("\n"));
  if (transcript) sections.push({ kind: "transcript", lines: transcript, isFull: full === true });
  for (const diff of diffs) sections.push({ kind: "diff", diff });
  // A terminal shows both streams.
  add("listing", "Its last output", transcript ? undefined : result.stdout);
  add("listing", "Standard error", transcript ? undefined : stderr);
  add("listing", "For staff", result.staffMessage);
  add("remark", "Hint", hint);
  sections.push(...partSections(result, full));
  add("remark", "Right", right && listOf(right));
  if (generated && input) {
    const which = generated.shrunk ? "the smallest failing input found" : "a failing input";
    const from = `${count(generated.count, "input")}${seed === undefined ? "" : `, seed ${seed}`}`;
    add("remark", "Generated", `this is ${which} (${from})`);
  }
  if (input) sections.push(...inputSections(transcript ? { ...input, stdin: "" } : input));
  if (transcript && !showsAllTyped(transcript)) add("remark", "Typed", typedList(input?.stdin));
  const name = result.group === flatGroupName ? result.name : `${result.group}/${result.name}`;
  const only = rerun && result.status === "failed" && `${rerun} --only ${shellQuote(name)}`;
  const label = transcript && result.reproduce ? "Run this, and type the same" : "Reproduce";
  add("command", label, result.reproduce ?? (only || undefined));
  return sections;
}

export function messageSection(message: string): Section {
  const [headline = "", ...detail] = message.trimEnd().split("\n");
  return { kind: "message", headline, detail: detail.join("\n") };
}

/** The parts that did not pass come first. They are left out where they add nothing to the message. */
function partSections({ parts: all = [], kind }: CaseResult, isFull = false): Section[] {
  // A suite's message is already the whole account of one of its tests.
  const isSuite = kind === "test";
  const isUnrun = kind === "build" || kind === "missing-file";
  if (isUnrun || (all.length <= 1 && (isSuite || !all[0]?.message))) return [];
  const passed = all.filter(({ status }) => status === "passed");
  // Steps make sense only in their order.
  const areSteps = all.every(({ name }, at) => name.startsWith(`step ${at + 1}: `));
  const parts = areSteps ? all : [...all.filter(({ status }) => status !== "passed"), ...passed];
  const noun = isSuite ? "test" : areSteps ? "step" : "part";
  const label = `${passed.length} of ${count(all.length, noun)} passed`;
  return [{ kind: "parts", label, parts, isBrief: isSuite && !isFull }];
}

export function inputSections({ call, args, stdin = "", files = {} }: ShownInput): Section[] {
  const parts = [
    { label: "Call", text: call ?? "" },
    { label: "Arguments", text: args.map(shellQuote).join(" ") },
    { label: "Input", text: stdin },
    ...Object.entries(files).map(([path, text]) => ({
      label: `File ${path}`,
      text: text || "(empty)",
    })),
  ];
  return parts.filter(({ text }) => text).map((part) => ({ kind: "listing", ...part }));
}

function describeFrame(frame: SourceLine, depth: number): string {
  const { function: name, text } = frame;
  const place = `${depth > 0 ? "called from " : ""}${placeOfLine(frame)}${name ? `, in ${name}` : ""}`;
  return text ? `${place}\n    ${text.trim()}` : place;
}
