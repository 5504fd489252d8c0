import { judgeOutput } from "../compare/judge-output.ts";
import { defaultLimits } from "../model/limits.ts";
import { totalsOf } from "../model/scoring.ts";

/** A program that exited with 0 and printed nothing, apart from what is given. */
export function executionOf({ stdout = "", stderr = "", code = 0, ...rest } = {}) {
  return {
    ending: { kind: "exited", code },
    stdout: Buffer.from(stdout),
    stderr: Buffer.from(stderr),
    files: new Map(),
    reached: [],
    cpuMs: 1,
    wallMs: 1,
    peakMemoryBytes: 1,
    ...rest,
  };
}

export function equalTo(text) {
  return { kind: "equals", bytes: Buffer.from(text) };
}

/** The finding for a program that printed `actual`. `expected` is text, bytes or an ExpectedText. */
export function findingFor(expected, actual, comparison = {}) {
  return judgeOutput(
    executionOf({ stdout: actual }),
    { stdout: expected.kind ? expected : equalTo(expected), exit: 0, files: {} },
    { mode: "exact", ignoreCase: false, ...comparison },
    defaultLimits,
  );
}

/** A staff report. A group is `{ name, cases }`, and a case passes unless it says otherwise. */
export function reportOf(groups, rest = {}) {
  const scored = groups.map(({ name = "cases", bonus = false, feedback = "full", ...group }) => ({
    name,
    bonus,
    scoring: "each",
    ...(group.rubric && { feedback }),
    ...group,
    cases: group.cases.map((result, index) => ({
      name: `case ${index + 1}`,
      group: name,
      status: result.kind ? "failed" : "passed",
      bonus,
      feedback,
      points: 1,
      ...result,
    })),
  }));
  return {
    format: 1,
    assignment: "sum",
    view: "staff",
    isolation: "sandbox",
    seed: 42,
    programs: [],
    notices: [],
    ...totalsOf(scored),
    cases: scored.flatMap(({ cases }) => cases),
    ...rest,
  };
}

/** A report with this text in every place that holds one. */
export function hostileReport(text) {
  const line = { number: 1, text, mark: [1, 2], note: text };
  const rows = [
    { kind: "changed", expected: line, actual: line },
    { kind: "fold", note: text },
  ];
  const named = { name: text, message: text, hint: text, tip: text };
  const failure = {
    ...named,
    kind: "output",
    right: [text],
    credit: 0.5,
    parts: [{ name: text, status: "failed", message: text }],
    stderr: text,
    diffs: [{ subject: text, rows }],
    trace: [{ file: text, line: 1, function: text, text }],
    input: { args: [text], stdin: text, call: text, files: { [text]: text } },
  };
  const cases = [
    { ...failure, reproduce: text },
    failure,
    { name: text },
    { ...named, kind: "exit" },
  ];
  const programs = [{ entry: text, language: text }];
  return reportOf([{ name: text, cases }], { assignment: text, notices: [text], programs });
}
