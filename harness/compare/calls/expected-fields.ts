// A student's class may keep more than the assignment asks for, such as a size or a cached hash.
import { type Value, valuesIn } from "../../model/call.ts";
import type { CallReport } from "../../model/call-report.ts";

/** The report, in which an object that has all the keys of an expected map has only those. */
export function withExpectedFields(report: CallReport, expected: readonly Value[]): CallReport {
  const { outcome, arguments: left = [] } = report;
  const given = outcome.kind === "returned" ? [outcome.value, ...left] : left;
  if (!given.some(holdsObject)) return report;
  const distinct = new Map(expected.flatMap(keyListsIn).map((keys) => [`${keys}`, keys]));
  const keyLists = [...distinct.values()].sort((a, b) => b.length - a.length);
  const trim = (value: Value): Value => {
    if (value.type === "list") return { ...value, items: value.items.map(trim) };
    if (value.type !== "map") return value;
    const own = value.entries.map(([key]) => nameOf(key));
    const wanted =
      value.isObject && keyLists.find((keys) => keys.every((key) => own.includes(key)));
    const kept = value.entries.filter(([key]) => !wanted || wanted.includes(nameOf(key)));
    return { ...value, entries: kept.map(([key, item]) => [trim(key), trim(item)]) };
  };
  return {
    ...report,
    outcome: outcome.kind === "returned" ? { ...outcome, value: trim(outcome.value) } : outcome,
    arguments: report.arguments?.map(trim),
  };
}

// Every result of every language comes here, so this copies nothing.
function holdsObject(value: Value): boolean {
  if (value.type === "list") return value.items.some(holdsObject);
  if (value.type !== "map") return false;
  return value.isObject === true || value.entries.some((entry) => entry.some(holdsObject));
}

/** An empty map is left out, because any object has all its keys. */
function keyListsIn(value: Value): string[][] {
  return valuesIn(value).flatMap((each) =>
    each.type === "map" && each.entries.length > 0
      ? [each.entries.map(([key]) => nameOf(key))]
      : [],
  );
}

/** "" for a key that no field can have. */
function nameOf(key: Value): string {
  return key.type === "string" ? key.value : "";
}
