// Proof that a failure came from a header, library or module which this machine lacks: the
// instructor's own files ask for it, it is not the student's to write, and it does not load alone.

import { posix } from "node:path";
import { libraryKinds } from "../../languages/languages.ts";
import { succeeded } from "../../model/execution.ts";
import { treeOf } from "../../model/files.ts";
import { defaultBuildLimits } from "../../model/limits.ts";
import { expectedFiles } from "../../prepare/expected-files.ts";
import { matcherFor } from "../../submission/patterns.ts";
import { GraderError } from "../../support/errors.ts";
import { instructorsTexts, type Suspect } from "./suspect.ts";

// Where `submit` does not say what students write, only a name that everyone knows is surely not theirs.
const wellKnown =
  /^(pytest|nose2?|hypothesis|mock|coverage|pylint|flake8|mypy|pycodestyle|gradescope_utils|cs50|numpy|scipy|pandas|matplotlib|sympy|sklearn|networkx|torch|PIL|yaml|requests|flask|tkinter|rspec|minitest|test\/unit|jest|mocha|chai|vitest)(\/|$)/;

export async function missingLibrary(suspect: Suspect): Promise<GraderError | undefined> {
  const { assignment, toolbox, sandbox } = suspect.grader;
  const texts = instructorsTexts(suspect);
  const asked = [
    ...expectedFiles(assignment),
    ...assignment.provided.keys(),
    ...suspect.builds.prepared.handedIn.keys(),
  ];
  const mayBeSubmitted = matcherFor(assignment.submit ?? ["."]);
  for (const { kind, name } of suspect.lacks) {
    const library = libraryKinds.find(({ noun }) => noun === kind);
    if (!library) continue;
    const { noun, isOfSystem, isAskedFor, files, load } = library;
    const isNamed = (file: string): boolean =>
      asked.some((path) => `/${path}`.endsWith(`/${file}`) || posix.dirname(path) === name);
    const isSurelyOutside = isOfSystem || wellKnown.test(name);
    const mayBeTheirs = files(name).some(
      (file) => isNamed(file) || (!isSurelyOutside && mayBeSubmitted(file)),
    );
    if (mayBeTheirs || !texts.some((text) => isAskedFor(name, text))) continue;
    const command = load(name);
    if (!(await sandbox.hasTool(command[0] ?? ""))) continue;
    const folder = treeOf({ "empty.c": "int main(void) { return 0; }\n" });
    if (succeeded(await toolbox.under(defaultBuildLimits).sharedStep(folder, { command })))
      continue;
    return new GraderError(`The ${noun} ${name} is not installed on the machine that grades.`, {
      hint: "Install it, or hand it to programs with `provide` or `readable`. If students write it, name its file under `submit`.",
    });
  }
  return undefined;
}
