// A program can read every file of its case. So a test is hidden only if its file is.
import type { Case } from "../../model/assignment.ts";
import { feedbackLevels } from "../../model/execution.ts";
import { contentsOf, filterTree } from "../../model/files.ts";
import type { TestsTask } from "./task.ts";

/** A file of this task that also holds the tests of a case of which students see less. */
export function fileWithHiddenTests(task: TestsTask, cases: readonly Case[]): string | undefined {
  const levelOf = ({ feedback }: Case): number => feedbackLevels.indexOf(feedback);
  const own = cases.find((each) => each.task === task);
  const hidden = cases
    .filter((each) => own && levelOf(each) > levelOf(own))
    .map(({ task }) => task);
  for (const other of hidden.filter((each): each is TestsTask => each.kind === "tests")) {
    const paths = other.testFiles;
    const texts = contentsOf(filterTree(other.files, (path) => paths.includes(path)));
    const shared = filterTree(
      task.files,
      (_, entry) => entry.kind === "file" && texts.some((text) => text.equals(entry.bytes)),
    );
    // A hidden case may well run all of the visible tests again, beside a file of its own.
    const givesAway = task.select || task.names || shared.size >= texts.length;
    if (givesAway && shared.size > 0) return [...shared.keys()][0];
  }
  return undefined;
}
