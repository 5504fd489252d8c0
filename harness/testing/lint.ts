import { grade } from "./grade.ts";

/** Grades with a `lint` case for each command, in which a finding costs a tenth. */
export function lintAll(runs, submission, { provided = {}, keys = {}, top = {} } = {}) {
  const cases = runs.map((run) => ({ name: run, lint: { run, each: 0.1, ...keys } }));
  const names = Object.keys(provided);
  const yaml = JSON.stringify({ ...top, ...(names.length > 0 && { provide: names }), cases });
  return grade({ ...provided, "assignment.yaml": yaml }, submission);
}

/** For each case, the share that it earns, or "error". */
export function shares(report) {
  return report.cases.map(
    ({ status, credit = 0 }) => ({ passed: 1, error: "error" })[status] ?? credit,
  );
}

/** The file and line of each finding that a case shows. */
export function places({ message = "" }) {
  return message.match(/^[^\s:]+:\d+/gm) ?? [];
}
