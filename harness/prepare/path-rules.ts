import { type Assignment, casesOf, comparedRunsOf, runsOf } from "../model/assignment.ts";
import { commandsOf, wordsOf } from "../model/commands.ts";
import { expectedTextsOf } from "../model/expectations.ts";
import { asTreePath, simpleCommandsOf } from "../model/shell-script.ts";
import { getOrMake } from "../support/collections.ts";
import { expectedFiles } from "./expected-files.ts";
import { outputFilesOf } from "./output-files.ts";
import { shadowingNamesOf } from "./shadowing-names.ts";

/** What an assignment says about paths. It is the same for every submission. */
interface PathRules {
  /** Asked for by name: under `submit`, as an entry, or as a source in a command. */
  asked: Set<string>;
  /** Expected output never enters the sandbox, even when the student wrote it. */
  expectedTexts: Set<string>;
  outputs: Set<string>;
  /** The outputs whose names a student may be told. */
  shownOutputs: Set<string>;
  /** For a path that would be taken in place of a provided file, that file. */
  shadowing: Map<string, string>;
  /** What the commands start directly. */
  started: Set<string>;
  /** What a `run` names in the way that a program is named. */
  programs: Set<string>;
}

const knownRules = new WeakMap<Assignment, PathRules>();

export function pathRulesOf(assignment: Assignment): PathRules {
  return getOrMake(knownRules, assignment, () => {
    const cases = casesOf(assignment);
    const shown = cases.filter(({ feedback }) => feedback === "full");
    const commands = commandsOf(runsOf(cases));
    const runs = [...new Set(runsOf(cases).flatMap(({ run }) => run ?? []))];
    const texts = comparedRunsOf(cases).flatMap(expectedTextsOf);
    return {
      asked: new Set(expectedFiles(assignment)),
      expectedTexts: new Set(texts.flatMap((text) => (text.kind === "submitted" ? text.path : []))),
      outputs: outputFilesOf(cases, assignment),
      shownOutputs: outputFilesOf(shown, assignment),
      shadowing: new Map(
        [...assignment.provided.keys()].flatMap((path) =>
          shadowingNamesOf(path).map((name) => [name, path] as const),
        ),
      ),
      started: new Set(
        commands
          .flatMap(simpleCommandsOf)
          .flatMap(({ program }) => (program.includes("/") ? asTreePath(program) : [])),
      ),
      programs: new Set(
        runs
          .flatMap(wordsOf)
          .filter((word) => /^\.\/|\.jar$/.test(word))
          .map(asTreePath),
      ),
    };
  });
}
