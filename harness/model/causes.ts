// Which failures have one cause. Two bugs shown as one hide a bug, while one bug shown twice only
// costs some lines. So failures share a cause only on evidence.
import { getOrMake } from "../support/collections.ts";
import { firstLine } from "../support/text.ts";
import type { CaseResult, Verdict } from "./report.ts";

/** Equal for failures with the same cause. Absent where only a symptom is known. */
export function causeKey(verdict: Verdict): string | undefined {
  const evidence = verdict.status === "passed" ? undefined : evidenceIn(verdict);
  return evidence && JSON.stringify([verdict.status, ...evidence]);
}

/** Sets each case's `cause`, counting from 1 in the order of these cases. */
export function numberCauses(
  cases: readonly CaseResult[],
  keyOf: (result: CaseResult) => unknown,
): CaseResult[] {
  const numbers = new Map<unknown, number>();
  return cases.map((result) => {
    if (result.status === "passed") return result;
    const key = keyOf(result);
    const cause = key === undefined ? undefined : getOrMake(numbers, key, () => numbers.size + 1);
    return { ...result, diagnosis: undefined, cause };
  });
}

function evidenceIn(verdict: Verdict): unknown[] | undefined {
  const { status, kind, message = "", diagnosis, trace: [place] = [], stderr = "" } = verdict;
  if (diagnosis) return [diagnosis];
  if (kind === "build") return firstErrorIn(message) ?? [message];
  if (status !== "failed" || (kind === "rule" && !place)) return [kind, message];
  if (kind === "flaky") return [kind];
  const said = kind === "rule" ? message : shapeOf(firstLine(message));
  const lastWords = stderr.trimEnd().split("\n").at(-1) ?? "";
  if (place) {
    const errorName = /\b[A-Z]\w*(Error|Exception)\b/.exec(`${said}\n${lastWords}\n${stderr}`);
    return [kind, place.file, place.cell, place.line, errorName?.[0] ?? said];
  }
  // "Error" or "invalid input" may stand in many places of a program.
  const isTelling = (kind === "exit" || kind === "crash") && lastWords.split(/\s+/).length > 3;
  return isTelling ? [kind, firstLine(message), lastWords] : undefined;
}

const errorPlaces = [
  /^(\S+?):(\d+)\S* (?:fatal )?error\b/m,
  /^ {2}File "(.+)", line (\d+)$/m,
  /^(?:\.\/)?(\S+?\.\w+):(\d+)(?::\d+)?: (?!warning|note)/m,
];

/** Builds of one file with other flags stop at the same line, and so does a linter, in its own words. */
function firstErrorIn(message: string): string[] | undefined {
  return errorPlaces.map((place) => place.exec(message)?.slice(1)).find(Boolean);
}

/** A sentence without its amounts and quoted values, which differ from input to input. */
export function shapeOf(sentence: string): string {
  return sentence.replace(/"[^"]*"/g, '""').replace(/\d[\d,.]*( \w+?)?s?\b/g, "#$1");
}
