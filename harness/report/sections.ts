import { flatGroupName } from "../model/assignment.ts";
import type { Diff, SourceLine } from "../model/finding.ts";
import type { CasePart, CaseResult, ShownInput } from "../model/report.ts";
import { count, listOf, shellQuote } from "../support/text.ts";

/** One part of the account of a failure. Text and HTML lay out the same parts, in the same order. */
export type Section =
  | { kind: "message"; headline: string; detail: string }
  | { kind: "remark"; label: string; text: string }
  | { kind: "listing"; label: string; text: string }
  /** To be pasted, so never wrapped or cut. */
  | { kind: "command"; label: string; text: string }
  | { kind: "parts"; label: string; parts: CasePart[] }
  | { kind: "diff"; diff: Diff };

export interface Circumstances {
  seed?: number;
  rerun?: string | undefined;
}

export function sectionsOf(result: CaseResult, { seed, rerun }: Circumstances): Section[] {
  const { message = "", hint, right, diffs = [], trace, stderr, input, generated } = result;
  const sections = [messageSection(message), ...partSections(result.parts)];
  const add = (kind: "remark" | "listing" | "command", label: string, text?: string): void => {
    if (text) sections.push({ kind, label, text });
  };
  add("listing", "Where", trace?.map(describeFrame).join("\n"));
  for (const diff of diffs) sections.push({ kind: "diff", diff });
  add("listing", "Its last output", result.stdout);
  add("listing", "Standard error", stderr);
  add("remark", "Hint", hint);
  add("remark", "Right", right && listOf(right));
  if (generated && input) {
    const which = generated.shrunk ? "the smallest failing input found" : "a failing input";
    const from = `${count(generated.count, "input")}${seed === undefined ? "" : `, seed ${seed}`}`;
    add("remark", "Generated", `this is ${which} (${from})`);
  }
  if (input) sections.push(...inputSections(input));
  const name = result.group === flatGroupName ? result.name : `${result.group}/${result.name}`;
  const only = rerun && result.status === "failed" && `${rerun} --only ${shellQuote(name)}`;
  add("command", "Reproduce", result.reproduce ?? (only || undefined));
  return sections;
}

export function messageSection(message: string): Section {
  const [headline = "", ...detail] = message.trimEnd().split("\n");
  return { kind: "message", headline, detail: detail.join("\n") };
}

/** The parts that did not pass come first. One part that says nothing of its own is left out. */
function partSections(all: readonly CasePart[] = []): Section[] {
  if (all.length <= 1 && !all[0]?.message) return [];
  const passed = all.filter(({ status }) => status === "passed");
  const parts = [...all.filter(({ status }) => status !== "passed"), ...passed];
  return [
    { kind: "parts", label: `${passed.length} of ${count(all.length, "part")} passed`, parts },
  ];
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

function describeFrame({ file, line, function: name, text }: SourceLine, depth: number): string {
  const place = `${depth > 0 ? "called from " : ""}${file}:${line}${name ? `, in ${name}` : ""}`;
  return text ? `${place}\n    ${text.trim()}` : place;
}
