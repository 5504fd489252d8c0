import { existsSync } from "node:fs";
import { join } from "node:path";
import { statInputFile } from "../../host/read-input-file.ts";
import { UsageError } from "../../support/errors.ts";
import { readYamlText } from "../../yaml/read-yaml-text.ts";
import type { ListTests } from "../list-tests.ts";
import type { Notices, Suite } from "../suite.ts";
import { readAutogradingJson } from "./autograding-json.ts";
import { noteTestScripts } from "./test-scripts.ts";
import { readWorkflow } from "./workflow.ts";

const jsonPlaces = [
  ".github/classroom/autograding.json",
  "classroom/autograding.json",
  "autograding.json",
];
const workflowPlaces = [".github/workflows/", "workflows/", ""].flatMap((folder) =>
  ["classroom.yml", "classroom.yaml"].map((name) => folder + name),
);

/** A GitHub Classroom repository, or one of its two kinds of file. */
export async function readClassroom(
  path: string,
  notices: Notices,
  listTests: ListTests,
): Promise<Suite> {
  const file = statInputFile(path).isDirectory() ? mainFileIn(path) : path;
  const suite = /\.ya?ml$/i.test(file)
    ? await readWorkflow(file, notices, listTests)
    : readAutogradingJson(file, notices);
  noteTestScripts(suite, file, notices);
  return suite;
}

/** The older form has a workflow too, which only starts the tests of autograding.json. */
function mainFileIn(folder: string): string {
  const [json, workflow] = [jsonPlaces, workflowPlaces].map((places) =>
    places.map((place) => join(folder, place)).find(existsSync),
  );
  const hasGraders = workflow && /^[^#\n]*autograding-\w+-grader/m.test(readYamlText(workflow));
  const file = hasGraders ? workflow : (json ?? workflow);
  if (file) return file;
  throw new UsageError(`${folder} holds no ${workflowPlaces[0]} or ${jsonPlaces[0]}`, {
    hint: "Name the suite's folder or its main file, and check the format.",
  });
}
