import type { Assignment, Group } from "../../model/assignment.ts";
import { type FileTree, fileEntry, underFolder } from "../../model/files.ts";
import { KB } from "../../model/limits.ts";
import { documentYaml, type Mapping } from "../../yaml/document-yaml.ts";
import { maxYamlSize } from "../../yaml/read-yaml-text.ts";
import { type CaseKeys, caseKeys, type TaskWriter } from "./case-keys.ts";
import { DataFiles } from "./data-files.ts";
import { defaultSettings, hoist, type InheritedKeys } from "./hoist.ts";
import { allWritten, filled } from "./task-keys.ts";

/**
 * An assignment that is whole in itself: it has no reference and no sample solutions. The paths in
 * `checkerFiles` are relative, and the caller puts those files there.
 */
export type WritableAssignment = Omit<
  Assignment,
  "file" | "reference" | "seed" | "starter" | "solutions" | "dataFiles" | "writtenPaths"
>;

/** A folder that loads as this assignment: `assignment.yaml`, and the files that it names. */
export function writeAssignment(assignment: WritableAssignment, writeTask: TaskWriter): FileTree {
  let data = new DataFiles(2 * KB);
  let yaml = documentYaml(assignmentKeys(assignment, data, writeTask));
  if (Buffer.byteLength(yaml) > maxYamlSize) {
    data = new DataFiles(40);
    yaml = documentYaml(assignmentKeys(assignment, data, writeTask));
  }
  return new Map([
    ["assignment.yaml", fileEntry(yaml)],
    ...data.files,
    ...underFolder("provided", assignment.provided),
  ]);
}

function assignmentKeys(
  assignment: WritableAssignment,
  data: DataFiles,
  writeTask: TaskWriter,
): Mapping {
  const { name, checkerFiles, submit, provided, readable, flat, groups, ...rest } = assignment;
  allWritten(rest);
  const written = groups.map((group) => ({
    group,
    cases: group.cases.map((each) =>
      caseKeys(each, writeTask(each.task, { groups, data, checkerFiles }), flat),
    ),
  }));
  const allCases = written.flatMap(({ cases }) => cases);
  const [shared, settings] = hoist(allCases, defaultSettings);
  return {
    name,
    submit,
    provide: provided.size > 0 ? { file: "provided", as: ".", raw: true } : undefined,
    readable: filled(readable),
    ...shared,
    ...(flat
      ? { cases: casesValue(allCases, settings) }
      : { groups: written.map(({ group, cases }) => groupKeys(group, cases, settings)) }),
  };
}

function groupKeys(group: Group, written: readonly CaseKeys[], outer: InheritedKeys): Mapping {
  const {
    name,
    place,
    points,
    scoring,
    bonus,
    restsOn,
    requires,
    cases,
    rubric,
    feedback,
    ...rest
  } = group;
  allWritten(rest);
  if (rubric) {
    return {
      name,
      points,
      bonus: bonus || undefined,
      feedback: feedback === outer.get("feedback") ? undefined : feedback,
      rubric: rubric.map((item) => ({ name: item.name, points: item.points })),
    };
  }
  const [shared, settings] = hoist(written, outer);
  return {
    name,
    points,
    scoring: scoring === "each" ? undefined : scoring,
    bonus: bonus || undefined,
    restsOn: filled(restsOn),
    requires: filled(requires),
    ...shared,
    cases: casesValue(written, settings),
  };
}

function casesValue(cases: readonly CaseKeys[], outer: InheritedKeys): Mapping[] {
  return cases.map((each) => ({ name: each.own.name, ...hoist([each], outer)[0], ...each.own }));
}
