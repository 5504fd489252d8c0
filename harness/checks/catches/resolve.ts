import { resolveCRun } from "../../assignment/c-settings.ts";
import { resolveRun } from "../../assignment/run.ts";
import type { Settings } from "../../assignment/settings.ts";
import { type ComparedRun, type Comparison, exactly } from "../../model/assignment.ts";
import type { Located } from "../../yaml/located.ts";
import { resolveExpectation } from "../run/resolve-expectation.ts";
import { readVersions, type Versions } from "./read-versions.ts";
import type { WrittenCatches } from "./schema.ts";

export interface CatchesTask extends Versions {
  kind: "catches";
  /** What starts the student's tests, and how it ends when they pass. */
  test: ComparedRun;
}

export function resolveCatches(item: Located<WrittenCatches>, settings: Settings): CatchesTask {
  const { folder, repeat } = settings;
  const written = item.required("catches");
  const versions = readVersions(written, folder);
  const given = [...versions.right.keys()].find((path) => settings.files.has(path));
  if (given) {
    const hint = "Remove it from `files`, or it is the same in every version.";
    throw written.required("replace").error(`${given} is also one of this case's \`files\``, hint);
  }
  const compare = comparisonOf(item, settings.compare);
  const expect = item.get("expect");
  const run = resolveRun(item, settings);
  const test: ComparedRun = {
    ...run,
    expect: expect
      ? resolveExpectation(expect, folder, compare, run.program)
      : { exit: 0, files: {} },
    compare,
    repeat,
    c: resolveCRun(settings.program.c, item),
  };
  if (expect && (test.expect?.results || test.expect?.arguments)) {
    const hint = "Expect an exit code or output of the student's tests.";
    throw expect.error("a case with `catches` calls no function", hint);
  }
  return { kind: "catches", test, ...versions };
}

// An inherited checker is meant for the other cases, as long as this one has no text to compare.
function comparisonOf(item: Located<WrittenCatches>, compare: Comparison): Comparison {
  if (compare.mode !== "checker") return compare;
  const { stdout, stderr, files } = item.value.expect ?? {};
  if ((stdout ?? stderr ?? files) === undefined && !("compare" in item.value)) return exactly;
  throw item.error("a checker cannot judge `catches`", "Give this case another `compare`.");
}
