import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { packAssignment } from "../../grade/packed/pack-assignment.ts";
import {
  type Assignment,
  type ComparedRun,
  casesOf,
  comparedRunsOf,
} from "../../model/assignment.ts";
import { type Entry, fileEntry, underFolder } from "../../model/files.ts";
import type { ReferenceDescription } from "../../model/reference.ts";
import type { Answers } from "../../reference/answers.ts";
import { describeInFull } from "../../reference/describe-in-full.ts";
import { answeredTasks, withAnswers } from "../../reference/with-answers.ts";
import { ownFiles } from "../own-files.ts";
import { requireCases } from "../require-cases.ts";
import { type MachineNeeds, machineNeeds } from "./machine-needs.ts";
import { runScript, setupScript } from "./scripts.ts";

/** A Gradescope autograder that grades this assignment with this very casegrade. */
export async function exportGradescope(
  assignment: Assignment,
): Promise<{ zip: Buffer; needs: MachineNeeds }> {
  requireCases(assignment, "It needs no autograder. Use Gradescope's own manual grading.");
  const { read, answered } = await withAnswers(assignment, (answers) =>
    describe(assignment, answers),
  );
  const { files, yamlPath } = packAssignment(assignment, read);
  const needs = machineNeeds(
    assignment,
    assignment.reference?.kind === "program" ? read?.files : [],
    answered,
  );
  const zip = await zipOf([
    ["setup.sh", fileEntry(setupScript(needs), true)],
    ["run_autograder", fileEntry(runScript(`assignment/${yamlPath}`), true)],
    ...underFolder("assignment", files),
    ...underFolder(
      "casegrade",
      ownFiles("dist/autograder.js", { loadsModules: true, cases: casesOf(assignment) }),
    ),
  ]);
  return { zip, needs };
}

// A reference that cannot answer is better found now than after the upload.
async function describe(
  assignment: Assignment,
  answers: Answers,
): Promise<{ read?: ReferenceDescription; answered: ComparedRun[] }> {
  const answered: ComparedRun[][] = [];
  for (const task of comparedRunsOf(casesOf(assignment))) {
    // A checker may do without an answer.
    if (task.compare.mode !== "checker") answered.push(await answeredTasks(task, answers));
    else if (task.generate) {
      const samples = await answers.samplesOf(task, task.generate);
      answered.push(samples.map(({ input }) => ({ ...task, input })));
    }
  }
  return { read: await describeInFull(assignment, answers), answered: answered.flat() };
}

function zipOf(entries: readonly [string, Entry][]): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [path, entry] of entries) {
    if (entry.kind !== "file") zip.addEmptyDirectory(path);
    else zip.addBuffer(entry.bytes, path, { mode: entry.executable ? 0o100755 : 0o100644 });
  }
  zip.end();
  return buffer(zip.outputStream);
}
